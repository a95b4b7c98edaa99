// Package fivew extracts who, what, when, where and why from a sentence, after
// Yaman et al., "Classification-Based Strategies for Combining Multiple 5-W
// Question Answering Systems" (Interspeech 2009).
//
// Three systems of different design each answer all five questions for one
// top-level predicate, and support vector machines pick the set of answers that
// is most likely right. A finder then decides where and why, which they often
// miss. Package english holds the trained model.
package fivew

import (
	"errors"
	"strings"

	"quoth/internal/lang"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

// The limits on a sentence.
const (
	MaxTokens = 400
	MaxBytes  = 16 << 10
)

var (
	// ErrLongText is returned for a text of more than MaxTokens or MaxBytes.
	ErrLongText = errors.New("the sentence is too long: the limit is 400 words and marks, or 16 kB")
	// ErrBadModel is returned by Load for anything but a whole model of this version.
	ErrBadModel = errors.New("not a five-W model of this version")
)

// Model holds all that is learned. It is safe for concurrent use.
type Model struct {
	// Client parses written text. Speech has also learned from text without
	// capitals or punctuation, and its lexicon holds the WordNet classes.
	Client, Speech *parse.Model
	// Tags gives phrases their roles.
	Tags linear.Weights
	// SystemSVMs is the system-level combiner. AnswerSVMs and SumSVMs are the two
	// stages of the answer-level combiner.
	SystemSVMs, AnswerSVMs, SumSVMs linear.Weights
	// Finder chooses where and why after the answer-level combiner.
	Finder linear.Weights
}

// Magic begins a model. Six sections follow, each after its length in four
// bytes, low byte first: Speech, Tags, SystemSVMs, AnswerSVMs, SumSVMs and Finder.
const Magic = "quoth five-w 2\n"

// Load returns the model in data, which is used in place.
func Load(data string) (*Model, error) {
	rest, ok := strings.CutPrefix(data, Magic)
	var sections [6]string
	for i := range sections {
		if !ok || len(rest) < 4 {
			return nil, ErrBadModel
		}
		length := int64(rest[0]) | int64(rest[1])<<8 | int64(rest[2])<<16 | int64(rest[3])<<24
		if length == 0 || length > int64(len(rest)-4) {
			return nil, ErrBadModel
		}
		sections[i], rest = rest[4:4+length], rest[4+length:]
	}
	speech, err := parse.Load(sections[0])
	if err != nil || rest != "" || len(sections[4]) != SumWeights {
		return nil, ErrBadModel
	}
	return &Model{
		Client: lang.English().Parser, Speech: speech, Tags: linear.Weights(sections[1]),
		SystemSVMs: linear.Weights(sections[2]), AnswerSVMs: linear.Weights(sections[3]), SumSVMs: linear.Weights(sections[4]),
		Finder: linear.Weights(sections[5]),
	}, nil
}

// Extract answers the five questions about one sentence. A text without a verb
// has no answers, and that is no error.
func (m *Model) Extract(text string, system System) (Answers, error) {
	if system > C {
		return Answers{}, ErrUnknownSystem
	}
	analysis, err := m.Analyse(text)
	if err != nil {
		return Answers{}, err
	}
	return analysis.Answers(system), nil
}

// Analysis is a sentence with the answers of all three extractors.
type Analysis struct {
	*sentence
	frames [ExtractorCount]*frame
}

// Analyse runs the three extractors, for a caller that wants more than one system's answers.
func (m *Model) Analyse(text string) (*Analysis, error) {
	s, err := m.read(text)
	if err != nil {
		return nil, err
	}
	a := &Analysis{sentence: s, frames: [...]*frame{s.systemA(), s.systemB(), s.systemC()}}
	for _, f := range a.frames {
		f.mend()
		f.finish()
	}
	return a, nil
}

// Answers returns a system's answers, which are all for one extractor's predicate.
func (a *Analysis) Answers(system System) Answers {
	if system != AnswerLevel {
		return a.Chosen(system)
	}
	chosen := a.choose(system)
	return a.find(a.frames[chosen]).answers(chosen)
}

// Chosen returns the answers of the extractor that a system chooses, before the finder.
func (a *Analysis) Chosen(system System) Answers {
	chosen := a.choose(system)
	return a.frames[chosen].answers(chosen)
}

func (f *frame) answers(extractor int) Answers {
	answers := Answers{System: A + System(extractor), Negated: f.isNegated}
	for field, runs := range f.runs {
		answers.Fields[field] = f.answerOf(runs)
	}
	return answers
}

func (s *sentence) answerOf(runs []run) *Answer {
	spans := make([]token.Span, len(runs))
	for i, run := range runs {
		spans[i] = token.Span{Start: s.tokens[run.first].Start, End: s.tokens[run.last].End}
	}
	return newAnswer(s.text, spans)
}
