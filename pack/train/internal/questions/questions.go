// Package questions holds our model-labelled training questions, a file for each
// set. MANUAL.jsonl has direct questions, and MANUAL-asked.jsonl questions as
// people ask them: symptoms, goals and pasted errors too. All but about 700
// were written before their answers were looked up.
//
// The manuals' sentences are not ours to copy, so an answer is stored as a
// fingerprint of its text, and found again in the manual.
package questions

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io/fs"
	"strings"

	"quoth/pack/internal/eval"
	"quoth/pack/internal/read"
)

//go:embed *.jsonl
var files embed.FS

// fingerprint identifies a text after eval.Reduce.
type fingerprint struct {
	Page   string `json:"page"`
	Starts string `json:"starts"`
	Bytes  int    `json:"bytes"`
	CRC32  uint32 `json:"crc32"`
}

// Sets returns the names of a manual's sets.
func Sets(manual string) []string {
	var names []string
	for _, name := range []string{manual, manual + Asked} {
		if _, err := fs.Stat(files, name+".jsonl"); err == nil {
			names = append(names, name)
		}
	}
	return names
}

// Asked ends the name of a set of questions as people ask them.
const Asked = "-asked"

// Load returns a set's questions with their answers' reduced texts. A question
// is left out if this edition of the manual has none of its answers.
func Load(set string, documents []*read.Document) ([]eval.Question, error) {
	data, err := files.ReadFile(set + ".jsonl")
	if err != nil {
		return nil, err
	}
	pages := map[string]string{}
	for _, document := range documents {
		var text strings.Builder
		for _, section := range document.Sections {
			for _, block := range section.Blocks {
				text.WriteString(eval.Reduce(block.Text))
			}
		}
		pages[document.Path] = text.String()
	}
	var questions []eval.Question
	for line := range bytes.Lines(data) {
		var stored struct {
			eval.Question
			Fingerprints []fingerprint `json:"fingerprints"`
		}
		if err := json.Unmarshal(line, &stored); err != nil {
			return nil, fmt.Errorf("%s.jsonl: %w", set, err)
		}
		for _, wanted := range stored.Fingerprints {
			if text := wanted.findIn(pages[wanted.Page]); text != "" {
				stored.Answers = append(stored.Answers, eval.Answer{Page: wanted.Page, Text: text})
			}
		}
		if len(stored.Answers) > 0 || len(stored.Fingerprints) == 0 {
			questions = append(questions, stored.Question)
		}
	}
	return questions, nil
}

func (f fingerprint) findIn(page string) string {
	for {
		at := strings.Index(page, f.Starts)
		if at < 0 || at+f.Bytes > len(page) {
			return ""
		}
		if text := page[at : at+f.Bytes]; crc32.ChecksumIEEE([]byte(text)) == f.CRC32 {
			return text
		}
		page = page[at+1:]
	}
}
