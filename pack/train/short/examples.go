package main

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"quoth/core/fivew"
	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/internal/short"
	"quoth/pack/config"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
	"quoth/pack/train/internal/corpus"
	"quoth/pack/train/internal/manuals"
	"quoth/pack/train/internal/questions"
)

// example is a question with a sentence that answers it.
type example struct {
	question eval.Question
	sentence sentence
	// group is the article, manual or document. A group is held out whole.
	group string
}

type sentence struct {
	text string
	code []token.Span
}

// choices returns the phrases of the sentence among which the model chooses.
func (e *example) choices() []short.Choice {
	english := lang.English()
	asked, tokens := english.Parse(e.question.Question), token.Tokenize(e.sentence.text, e.sentence.code)
	question := english.Logic.Ask(asked, mlf.Options{})
	if len(tokens) > short.MaxTokens {
		return nil
	}
	tree := english.Phrases.Read(english.Parser.Parse(tokens, nil))
	return short.Choices(english, short.Asked{Tree: english.Phrases.Read(asked), Question: &question}, short.Sentence{Tree: tree})
}

// readSQuAD reads a set whose answers are whole sentences.
func readSQuAD(path string) ([]example, error) {
	set, err := eval.ReadSet(path)
	var examples []example
	for _, q := range set {
		if len(q.Answers) > 0 {
			examples = append(examples, example{q, sentence{text: q.Answers[0].Text}, q.Answers[0].Page})
		}
	}
	return examples, err
}

// readManuals pairs our training questions with the sentences that answer them.
func readManuals(folder, cache string) ([]example, error) {
	var examples []example
	for _, manual := range slices.Concat(manuals.Folds...) {
		if !slices.Contains(questions.Sets(manual), manual) {
			continue
		}
		options := source.Options{}
		if cache != "" {
			options.CacheDir = filepath.Join(cache, manual)
		}
		site, err := source.Read(context.Background(), filepath.Join(folder, manual), config.Config{}, options)
		if err != nil {
			return nil, err
		}
		set, err := questions.Load(manual, site.Documents)
		if err != nil {
			return nil, err
		}
		for _, q := range set {
			if len(q.Spans) == 0 {
				continue
			}
			for _, found := range answering(&q, site.Documents) {
				examples = append(examples, example{q, found, manual})
			}
		}
	}
	return examples, nil
}

// answering returns the first few sentences that are right answers to q.
func answering(q *eval.Question, documents []*read.Document) []sentence {
	const enough = 3
	var found []sentence
	for _, document := range documents {
		if !slices.ContainsFunc(q.Answers, func(a eval.Answer) bool { return a.Page == document.Path }) {
			continue
		}
		for _, section := range document.Sections {
			for _, block := range section.Blocks {
				for _, span := range token.Sentences(block.Text, block.Code) {
					if text := block.Text[span.Start:span.End]; len(found) < enough && q.IsCorrect(document.Path, text) {
						found = append(found, sentence{text, within(block.Code, span)})
					}
				}
			}
		}
	}
	return found
}

// within returns the spans that lie in outer, counted from its start.
func within(spans []token.Span, outer token.Span) []token.Span {
	var inside []token.Span
	for _, span := range spans {
		if span.Start >= outer.Start && span.End <= outer.End {
			inside = append(inside, token.Span{Start: span.Start - outer.Start, End: span.End - outer.Start})
		}
	}
	return inside
}

// readFiveW asks when, where and why of the labelled predicates that have an
// answer of several words. The other sets have few reasons, and few times that are clauses.
func readFiveW(path string) ([]example, error) {
	sentences, err := corpus.Read(path)
	var examples []example
	for _, s := range sentences {
		for _, frame := range s.Frames {
			for _, field := range [...]fivew.Field{fivew.When, fivew.Where, fivew.Why} {
				answer := textOf(s.Text, frame.Fields[field], short.MaxTokens)
				if s.IsSpoken || len(frame.Fields[field]) != 1 || strings.Count(answer, " ") < 2 {
					continue
				}
				who, what := textOf(s.Text, frame.Fields[fivew.Who], 4), textOf(s.Text, frame.Fields[fivew.What], 6)
				q := eval.Question{Question: field.String() + " did " + who + " " + what + "?", Spans: []string{answer}}
				examples = append(examples, example{q, sentence{text: s.Text}, s.ID})
			}
		}
	}
	return examples, err
}

// textOf returns the first words of spans.
func textOf(text string, spans corpus.Spans, limit int) string {
	var words []string
	for _, span := range spans {
		words = append(words, strings.Fields(string([]rune(text)[span[0]:span[1]]))...)
	}
	return strings.Join(words[:min(len(words), limit)], " ")
}
