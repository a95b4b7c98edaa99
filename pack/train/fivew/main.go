// Command fivew trains the model of package fivew, and scores it.
//
// Run it from the root of the repository:
//
//	go run ./pack/train/fivew -data DATA [-holdout | -score]
package main

import (
	"encoding/binary"
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"

	"quoth/core/fivew"
	"quoth/internal/lang/parse"
	"quoth/pack/train/internal/corpus"
)

const modelPath = "core/fivew/english/fivew.model"

var (
	data      = flag.String("data", "", "folder with fivew/{train,dev}.jsonl.gz and treebank/ewt-train.conllu.gz")
	wordNet   = flag.String("wordnet", "/usr/share/wordnet", "folder of the WordNet 3.0 database")
	cache     = flag.String("cache", "", "folder that keeps trained parsers between runs")
	scoreOnly = flag.Bool("score", false, "score the present model on dev without training")
	holdOut   = flag.Bool("holdout", false, "score on a third of train, with all that is learned taken from the rest, and write nothing")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	if *data == "" {
		flag.Usage()
		os.Exit(2)
	}
	run := train
	if *scoreOnly {
		run = score
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// fold is a part of train, with a model that has learned nothing from it.
type fold struct {
	sentences []corpus.Sentence
	model     fivew.Model
}

func train() error {
	sentences, err := corpus.Read(filepath.Join(*data, "fivew", "train.jsonl.gz"))
	if err != nil {
		return err
	}
	p, err := newParsers(filepath.Join(*data, "treebank"), *wordNet, *cache)
	if err != nil {
		return err
	}
	parts := make([]fold, folds)
	for number := range parts {
		parts[number].model = fivew.Model{Client: parse.MustLoad(p.client(number)), Speech: parse.MustLoad(p.speech(number))}
	}
	for _, s := range sentences {
		part := &parts[corpus.Fold(s.ID, folds)]
		part.sentences = append(part.sentences, s)
	}
	model, err := learnFrom(parts, *holdOut)
	if err != nil {
		return err
	}
	if *holdOut {
		return printTables(os.Stdout, &parts[0].model, parts[0].sentences)
	}
	return os.WriteFile(modelPath, encode(p.speech(allFolds), model), 0o600)
}

// learnFrom trains all but the parsers, and gives each fold's model the result. If
// the first fold is held out, its own model has learned nothing from it.
func learnFrom(parts []fold, isFirstHeldOut bool) (model *fivew.Model, err error) {
	model = &fivew.Model{}
	if model.Tags, err = trainTags(parts); err != nil {
		return nil, err
	}
	var cases [][]graded
	for number := range parts {
		if number > 0 || !isFirstHeldOut {
			graded, err := gradeAll(&parts[number].model, parts[number].sentences)
			if err != nil {
				return nil, err
			}
			cases = append(cases, graded)
		}
	}
	trainCombiners(model, cases)
	for number := range parts {
		own := &parts[number].model
		own.SystemSVMs, own.AnswerSVMs, own.SumSVMs = model.SystemSVMs, model.AnswerSVMs, model.SumSVMs
	}
	model.Finder = trainFinder(slices.Concat(cases...))
	parts[0].model.Finder = model.Finder
	return model, nil
}

// encode writes a model in the form that fivew.Load takes.
func encode(speech string, m *fivew.Model) []byte {
	encoded := []byte(fivew.Magic)
	for _, section := range [][]byte{[]byte(speech), []byte(m.Tags), []byte(m.SystemSVMs), []byte(m.AnswerSVMs), []byte(m.SumSVMs), []byte(m.Finder)} {
		encoded = append(binary.LittleEndian.AppendUint32(encoded, uint32(len(section))), section...)
	}
	return encoded
}

func score() error {
	sentences, err := corpus.Read(filepath.Join(*data, "fivew", "dev.jsonl.gz"))
	if err != nil {
		return err
	}
	encoded, err := os.ReadFile(modelPath)
	if err != nil {
		return err
	}
	model, err := fivew.Load(string(encoded))
	if err != nil {
		return err
	}
	return printTables(os.Stdout, model, sentences)
}

// allBut joins all parts but one.
func allBut[T any](parts [][]T, left int) []T {
	return slices.Concat(slices.Concat(parts[:left]...), slices.Concat(parts[left+1:]...))
}
