package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"quoth/core/fivew"
	"quoth/core/fivew/english"
	"quoth/internal/jsonout"
	"quoth/internal/lang/token"
)

type fivewCommand struct {
	Text   []string `arg:"" optional:"" help:"One or more sentences. The default is standard input."`
	File   string   `placeholder:"FILE" help:"Read the sentences of a text file."`
	Batch  string   `placeholder:"FILE" help:"Answer each {\"id\", \"text\"} line of FILE (- for standard input) with a line of JSON."`
	System string   `default:"answer-level" help:"The system: a, b, c, random, majority, system-level or answer-level."`
	JSON   bool     `help:"Print a line of JSON for each sentence."`

	system fivew.System
}

func (c *fivewCommand) Validate() (err error) {
	if c.File != "" && c.Batch != "" || c.File+c.Batch != "" && len(c.Text) > 0 {
		return errors.New("give only one of a text, --file and --batch")
	}
	c.system, err = fivew.SystemNamed(c.System)
	return err
}

func (c *fivewCommand) Run(out *output) error {
	model := english.Model()
	if c.Batch != "" {
		return runBatch(out, c.Batch, "text", func(text string) ([]byte, error) {
			answers, err := model.Extract(text, c.system)
			return answers.AppendJSON(nil), err
		})
	}
	text, err := c.read()
	if err != nil {
		return err
	}
	// A sentence that is refused does not stop those after it.
	var failure error
	for number, sentence := range sentencesOf(text) {
		answers, err := model.Extract(sentence, c.system)
		switch {
		case err != nil && failure == nil:
			failure = fmt.Errorf("sentence %d: %w", number+1, err)
		case err != nil:
		case c.JSON:
			out.rawJSON(withSentence(sentence, answers))
		default:
			printFiveW(out, sentence, answers, number > 0)
		}
	}
	if failure != nil && c.File != "" {
		return fmt.Errorf("%s: %w", c.File, failure)
	}
	return failure
}

func (c *fivewCommand) read() (string, error) {
	if c.File == "" || c.File == "-" {
		return textOrInput(c.Text)
	}
	file, err := os.Open(c.File)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := readText(file, c.File)
	if err == nil && strings.TrimSpace(text) == "" {
		err = fmt.Errorf("%s is empty", c.File)
	}
	return text, err
}

// sentencesOf splits a text at blank lines and at the ends of sentences.
func sentencesOf(text string) []string {
	var sentences []string
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n\n") {
		for _, span := range token.Sentences(paragraph, nil) {
			sentences = append(sentences, paragraph[span.Start:span.End])
		}
	}
	return sentences
}

// withSentence returns the answers' JSON with the sentence that their spans count in.
func withSentence(sentence string, answers fivew.Answers) []byte {
	w := &jsonout.Writer{}
	w.Open('{')
	w.Field("text").String(sentence)
	return append(append(w.Data, ','), answers.AppendJSON(nil)[1:]...)
}

func printFiveW(out *output, sentence string, answers fivew.Answers, isLater bool) {
	if isLater {
		out.line("")
	}
	out.line("%s", out.paint(bold, sentence))
	for field, answer := range answers.Fields {
		text := out.paint(faint, "-")
		if answer != nil {
			text = printable(answer.Text)
		}
		if fivew.Field(field) == fivew.What && answers.Negated {
			text += out.paint(faint, " (negated)")
		}
		out.line("  %s %s", out.paint(cyan, fmt.Sprintf("%-6s", fivew.Field(field))), text)
	}
}
