package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core/fivew"
	"quoth/internal/lang"
	"quoth/internal/lang/english"
	"quoth/pack/train/internal/corpus"
)

// labelled returns a sentence of four parts with its right answers.
func labelled(doer, verb, thing, place string) corpus.Sentence {
	text := doer + " " + verb + " " + thing + " " + place + "."
	at := func(words string) corpus.Spans {
		return corpus.Spans{{strings.Index(text, words), strings.Index(text, words) + len(words)}}
	}
	frame := corpus.Frame{Predicate: at(verb)}
	frame.Fields[fivew.Who], frame.Fields[fivew.What], frame.Fields[fivew.Where] = at(doer), at(verb+" "+thing), at(place)
	return corpus.Sentence{Genre: "sample", Text: text, Frames: []corpus.Frame{frame}}
}

func TestLearnsAModelThatLoadsAndFindsPlaces(t *testing.T) {
	parser := lang.English().Parser
	parts := make([]fold, folds)
	for number, doer := range []string{"The clerk", "My sister", "A student"} {
		parts[number].model = fivew.Model{Client: parser, Speech: parser}
		for _, verb := range []string{"sold", "bought", "painted", "found"} {
			for _, place := range []string{"at the fair", "in the garage", "near the bridge", "at the harbour"} {
				parts[number].sentences = append(parts[number].sentences, labelled(doer, verb, "a boat", place))
			}
		}
	}
	learned, err := learnFrom(parts, true)
	require.NoError(t, err)
	model, err := fivew.Load(string(encode(english.Parser, learned)))
	require.NoError(t, err)

	var tables strings.Builder
	require.NoError(t, printTables(&tables, model, parts[0].sentences))
	assert.Contains(t, tables.String(), "| With the finder | 0.0 | 0.0 |", "no error on the held-out fold")
}
