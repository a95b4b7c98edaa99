package fivew

import (
	"strings"
	"unicode/utf8"

	"quoth/internal/jsonout"
	"quoth/internal/lang/token"
)

// Field is one of the five questions.
type Field uint8

// The fields, in the order of Answers.Fields.
const (
	Who Field = iota
	What
	When
	Where
	Why

	// FieldCount is the number of fields.
	FieldCount = iota
)

func (f Field) String() string { return [...]string{"who", "what", "when", "where", "why"}[f] }

// Answer is the part of a sentence that answers one question.
type Answer struct {
	// Text is the spans, joined by spaces.
	Text string
	// Spans are [start, end) ranges of Unicode code points, in order.
	Spans [][2]int
}

// Answers are the five Ws of one top-level predicate.
type Answers struct {
	// Fields is indexed by Field. A question without an answer has nil.
	Fields [FieldCount]*Answer
	// System is the extractor whose predicate the answers are for: A, B or C.
	System System
	// Negated is set when the sentence denies the predicate.
	Negated bool
}

// AppendJSON appends the answers as a JSON object.
func (a Answers) AppendJSON(data []byte) []byte {
	w := &jsonout.Writer{Data: data}
	w.Open('{')
	for field, answer := range a.Fields {
		if w.Field(Field(field).String()); answer == nil {
			w.Literal("null")
			continue
		}
		w.Open('{')
		w.Field("text").String(answer.Text)
		jsonout.List(w.Field("spans"), answer.Spans, func(span [2]int) { jsonout.List(w, span[:], w.Int) })
		w.Close('}')
	}
	w.Field("system").String(a.System.String())
	w.Field("negated").Bool(a.Negated)
	w.Close('}')
	return w.Data
}

// MarshalJSON gives encoding/json the same object as AppendJSON.
func (a Answers) MarshalJSON() ([]byte, error) { return a.AppendJSON(nil), nil }

// newAnswer returns the answer that is made of some ranges of bytes, or nil if there are none.
func newAnswer(text string, spans []token.Span) *Answer {
	if len(spans) == 0 {
		return nil
	}
	answer, parts := &Answer{}, make([]string, len(spans))
	for i, span := range spans {
		parts[i] = text[span.Start:span.End]
		start := utf8.RuneCountInString(text[:span.Start])
		answer.Spans = append(answer.Spans, [2]int{start, start + utf8.RuneCountInString(parts[i])})
	}
	answer.Text = strings.Join(parts, " ")
	return answer
}
