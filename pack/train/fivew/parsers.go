package main

import (
	"crypto/sha256"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/pack/internal/conllu"
	"quoth/pack/train/internal/corpus"
	"quoth/pack/train/internal/trainer"
)

const (
	// folds is the number of parts that train is cut into for parsing. Each is
	// parsed by models that learned only from the others.
	folds = 3
	// allFolds, as the fold to leave out, leaves none out.
	allFolds = -1

	clientPath = "internal/lang/english/client.model"
)

// speechOptions size the second parser so that the whole model stays under 450 kB gzipped.
func speechOptions() trainer.Options {
	return trainer.Options{
		Seed: 2, Epochs: 10, MinCount: 1,
		Tags:   trainer.Size{Rows: 18000, Features: 11000, Unit: 16},
		Retags: trainer.Size{Rows: 1500, Features: 800, Unit: 10},
		Moves:  trainer.Size{Rows: 88000, Features: 54000, Unit: 32},
		Rels:   trainer.Size{Rows: 8000, Features: 4500, Unit: 12},
	}
}

// parsers trains parsers on parts of the treebank.
type parsers struct {
	trees   []parse.Tree
	folds   []int
	wordNet trainer.WordNet
	// cache is a folder that keeps trained parsers between runs, or "".
	cache string
}

func newParsers(treebank, wordNet, cache string) (*parsers, error) {
	sentences, err := conllu.ReadFile(filepath.Join(treebank, "ewt-train.conllu.gz"))
	if err != nil {
		return nil, err
	}
	p := &parsers{trees: conllu.Trees(sentences), folds: make([]int, len(sentences))}
	for i, sentence := range sentences {
		for _, comment := range sentence.Comments {
			if id, ok := strings.CutPrefix(comment, "# sent_id = "); ok {
				p.folds[i] = corpus.Fold(id, folds)
			}
		}
	}
	if p.wordNet, err = trainer.ReadWordNet(wordNet); err != nil || cache == "" {
		return p, err
	}
	// A new client model is the sign that the parser's features have changed.
	client, err := os.ReadFile(clientPath)
	if err != nil {
		return nil, err
	}
	p.cache = filepath.Join(cache, fmt.Sprintf("%.6x", sha256.Sum256(client)))
	return p, os.MkdirAll(p.cache, 0o750)
}

func (p *parsers) without(fold int) []parse.Tree {
	var trees []parse.Tree
	for i, tree := range p.trees {
		if p.folds[i] != fold {
			trees = append(trees, tree)
		}
	}
	return trees
}

// client returns a stand-in for the client's parser that has not seen a fold.
func (p *parsers) client(fold int) string {
	options := trainer.Client()
	options.Epochs, options.MaxRules = 8, 0
	options.Statements, options.Questions = options.Statements/4, options.Questions/4
	return p.train(fmt.Sprint("client", fold), p.without(fold), options)
}

// speech returns a parser that has seen each sentence outside a fold twice: as
// written, and in lower case without punctuation.
func (p *parsers) speech(fold int) string {
	written, options := p.without(fold), speechOptions()
	trees := slices.Clone(written)
	for _, tree := range written {
		trees = append(trees, trainer.AsSpeech(tree))
	}
	if fold != allFolds {
		options.Epochs = 6
	}
	return p.train(fmt.Sprint("speech", fold), trees, options)
}

func (p *parsers) train(name string, trees []parse.Tree, options trainer.Options) string {
	path := filepath.Join(p.cache, fmt.Sprintf("%s-%.4x", name, sha256.Sum256(fmt.Append(nil, options))))
	if p.cache != "" {
		if model, err := os.ReadFile(path); err == nil {
			return string(model)
		}
	}
	log.Printf("training the parser %s on %d sentences", name, len(trees))
	model := trainer.Train(trees, p.wordNet, options)
	if p.cache != "" {
		if err := os.WriteFile(path, []byte(model), 0o600); err != nil {
			log.Print(err) // the next run trains it again
		}
	}
	return model
}
