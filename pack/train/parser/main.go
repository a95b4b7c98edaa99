// Command parser trains the tagger and parser, and scores them on held-out treebanks.
//
// Run it from the root of the repository:
//
//	go run ./pack/train/parser -data DIR [-model full|client] [-score]
package main

import (
	"bytes"
	"compress/gzip"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"quoth/internal/lang/parse"
	"quoth/pack/train/internal/trainer"
)

var models = []struct {
	name, path string
	options    trainer.Options
}{
	{"full", "internal/lang/english/full/full.model", trainer.Full()},
	{"client", "internal/lang/english/client.model", trainer.Client()},
}

func main() {
	data := flag.String("data", "", "folder with ewt-train, ewt-dev and gum-dev, each as .conllu.gz")
	wordNet := flag.String("wordnet", "/usr/share/wordnet", "folder of the WordNet 3.0 database")
	only := flag.String("model", "", "full or client; both by default")
	scoreOnly := flag.Bool("score", false, "score the present models without training")
	flag.Parse()
	log.SetFlags(0)
	if *data == "" || !slices.Contains([]string{"", "full", "client"}, *only) {
		flag.Usage()
		os.Exit(2)
	}
	for _, model := range models {
		if *only != "" && *only != model.name {
			continue
		}
		if !*scoreOnly {
			if err := train(model.path, *data, *wordNet, model.options); err != nil {
				log.Fatal(err)
			}
		}
		if err := report(model.path, *data); err != nil {
			log.Fatal(err)
		}
	}
}

func train(path, data, wordNetDir string, options trainer.Options) error {
	treebank, err := trainer.ReadTrees(filepath.Join(data, "ewt-train.conllu.gz"))
	if err != nil {
		return err
	}
	wordNet, err := trainer.ReadWordNet(wordNetDir)
	if err != nil {
		return err
	}
	return os.WriteFile(path, []byte(trainer.Train(treebank, wordNet, options)), 0o600)
}

func report(path, data string) error {
	weights, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	model, err := parse.Load(string(weights))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	ewt, err := trainer.ReadTrees(filepath.Join(data, "ewt-dev.conllu.gz"))
	if err != nil {
		return err
	}
	gum, err := trainer.ReadTrees(filepath.Join(data, "gum-dev.conllu.gz"))
	if err != nil {
		return err
	}
	questions := slices.DeleteFunc(slices.Clone(ewt), func(t parse.Tree) bool { return !trainer.IsQuestion(t) })
	fmt.Printf("%s: %d bytes, %d gzipped\n", path, len(weights), gzippedSize(weights))
	printScores("ewt-dev", model, ewt)
	printScores("ewt-dev questions", model, questions)
	printScores("gum-dev", model, gum)
	return nil
}

func printScores(name string, model *parse.Model, treebank []parse.Tree) {
	s, before := trainer.Score(model, treebank), trainer.Score(model.WithoutRules(), treebank)
	fmt.Printf("  %-17s %5d words: UPOS %v, lemma %v, UAS %v, LAS %v\n", name, s.UPOS.Of, s.UPOS, s.Lemma, s.UAS, s.LAS)
	fmt.Printf("  %17s %5d attachments: %v before the rules, %v after, %v with the second reading that %v%% keep\n",
		"", s.Attachment.Of, before.Attachment, s.Attachment, s.Either, s.Doubted)
}

func gzippedSize(data []byte) int {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // neither the level nor a buffer can fail
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Len()
}
