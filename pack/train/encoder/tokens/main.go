// Command tokens lets the encoder's trainer cut texts exactly as Quoth does. For
// each JSON line of input, a passage or just a text, it writes one with the word
// pieces and the keys.
//
//	tokens PIECES < texts.jsonl
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
	"slices"

	"quoth/internal/lang/token"
	"quoth/internal/meaning"
	"quoth/pack/internal/encode"
)

type passage struct {
	Title, Label, Text string
	Headings           []string
}

type line struct {
	Pieces []int32  `json:"pieces"`
	Keys   []string `json:"keys"`
	// Summed are the keys that make a quick vector. One in the context counts again.
	Summed []string `json:"summed"`
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: tokens PIECES")
	}
	if err := cut(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func cut(path string) error {
	pieces, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	vocabulary := encode.NewVocabulary(string(pieces))
	out := bufio.NewWriter(os.Stdout)
	for decoder, encoder := json.NewDecoder(os.Stdin), json.NewEncoder(out); decoder.More(); {
		var p passage
		if err := decoder.Decode(&p); err != nil {
			return err
		}
		context := encode.Context(p.Title, p.Headings, p.Label)
		l := line{Pieces: vocabulary.Pieces(string(encode.AppendContext(nil, context)) + p.Text), Keys: meaning.Keys(token.Tokenize(p.Text, nil))}
		l.Summed = slices.Clone(l.Keys)
		for _, part := range context {
			l.Summed = append(l.Summed, meaning.Keys(token.Tokenize(part, nil))...)
		}
		l.Summed = slices.DeleteFunc(l.Summed, meaning.IsCommon)
		if err := encoder.Encode(l); err != nil {
			return err
		}
	}
	return out.Flush()
}
