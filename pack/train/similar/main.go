// Command similar writes the text that distil.py learns word similarity from: a
// JSON line for each distinct sentence of the given folders, with its words' keys.
//
//	go run ./pack/train/similar DOCS... > sentences.jsonl
//	python3 pack/train/similar/distil.py sentences.jsonl pack/internal/similar/table.bin
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"log"
	"os"

	"quoth/internal/lang/token"
	"quoth/pack/config"
	"quoth/pack/internal/index"
	"quoth/pack/internal/source"
	"quoth/pack/internal/thesaurus"
)

type line struct {
	// Source numbers the folder. It is -1 for a word of the thesaurus, which
	// stands for the words that readers know and manuals do not use.
	Source int      `json:"source"`
	Text   string   `json:"text"`
	Words  []string `json:"words"`
	Keys   []string `json:"keys"`
}

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: similar DOCS...")
	}
	if err := write(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func write(folders []string) error {
	var lines []line
	seen := map[string]bool{}
	for number, folder := range folders {
		cfg, err := config.Load(folder, "")
		if err != nil {
			return err
		}
		site, err := source.Read(context.Background(), folder, cfg, source.Options{})
		if err != nil {
			return err
		}
		for _, sentence := range index.Sentences(site.Documents) {
			if sentence.Kind != "code" && !seen[sentence.Text] {
				seen[sentence.Text] = true
				lines = append(lines, lineOf(number, sentence.Text))
			}
		}
	}
	thesaurus.Each(func(key, word string, _ []thesaurus.Relation) {
		lines = append(lines, line{Source: -1, Text: word, Words: []string{word}, Keys: []string{key}})
	})
	out := bufio.NewWriter(os.Stdout)
	encoder := json.NewEncoder(out)
	for _, l := range lines {
		if err := encoder.Encode(l); err != nil {
			return err
		}
	}
	return out.Flush()
}

func lineOf(source int, text string) line {
	l := line{Source: source, Text: text, Words: []string{}, Keys: []string{}}
	for _, t := range token.Tokenize(text, nil) {
		if key := token.Keys(t).Whole; key != "" && !token.IsStop(token.Fold(t.Text)) {
			l.Words, l.Keys = append(l.Words, token.Fold(t.Text)), append(l.Keys, key)
		}
	}
	return l
}
