// Command export writes each manual's passages and questions as JSON Lines, for
// the encoder's trainer.
//
//	go run ./pack/train/export -manuals MANUALS -data DATA/qa -o FOLDER [MANUAL...]
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"

	"quoth/core"
	"quoth/core/bundle"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/local"
	"quoth/pack/train/internal/manuals"
)

// question is a line of MANUAL.questions.jsonl. Passages are named by their
// lines in MANUAL.passages.jsonl, from 0.
type question struct {
	Set      string `json:"set"`
	IsDev    bool   `json:"dev"`
	Fold     int    `json:"fold"`
	Question string `json:"question"`
	// IsAnswerable may be set with no Gold, where the manual's text has changed.
	IsAnswerable bool  `json:"answerable"`
	Gold         []int `json:"gold"`
	// Ranked are the passages that the engine returns, with their Confidences.
	Ranked      []int     `json:"ranked"`
	Confidences []float64 `json:"confidences"`
}

func main() {
	folder := flag.String("manuals", "", "the folder that holds the manuals")
	data := flag.String("data", "", "the folder that holds the public question sets")
	output := flag.String("o", "", "the folder to write")
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = slices.Concat(manuals.Folds...)
	}
	for _, manual := range names {
		if err := export(*folder, *data, manual, filepath.Join(*output, manual)); err != nil {
			log.Fatalf("%s: %v", manual, err)
		}
	}
}

func export(folder, data, manual, stem string) error {
	documents, err := manuals.Read(folder, manual)
	if err != nil {
		return err
	}
	built, err := index.Build(documents, index.Options{})
	if err != nil {
		return err
	}
	built.Files[bundle.ManifestName] = built.Manifest
	engine, err := local.OpenFiles(built.Files)
	if err != nil {
		return err
	}
	site := manuals.NewSite(documents)
	var lines []question
	for _, set := range manuals.Sets(manual) {
		asked, err := set.Questions(documents, data)
		if err != nil {
			return err
		}
		for _, q := range asked {
			line := question{Set: set.Name, IsDev: set.IsDev, Fold: manuals.FoldOf(manual), Question: q.Question, IsAnswerable: len(q.Answers) > 0, Gold: site.Helpful(&q)}
			reply, err := engine.Ask(q.Question, core.Options{Limit: 3 * eval.Depth})
			if err != nil {
				return err
			}
			for _, result := range reply.Results {
				if passage := site.Find(result); passage >= 0 && !slices.Contains(line.Ranked, passage) {
					line.Ranked, line.Confidences = append(line.Ranked, passage), append(line.Confidences, result.Confidence)
				}
			}
			lines = append(lines, line)
		}
	}
	if err := writeLines(stem+".passages.jsonl", site.Passages); err != nil {
		return err
	}
	return writeLines(stem+".questions.jsonl", lines)
}

func writeLines[T any](path string, values []T) error {
	var lines bytes.Buffer
	encoder := json.NewEncoder(&lines)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		if err := encoder.Encode(value); err != nil {
			return err
		}
	}
	return os.WriteFile(path, lines.Bytes(), 0o644)
}
