// Package eval measures how well a bundle answers a set of questions: by where
// the known answers rank, and by how close the first result's logical form is to
// that of an ideal answer.
package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"quoth/pack/internal/jsonl"
)

// Question is one line of a question set.
type Question struct {
	ID       ID     `json:"id"`
	Question string `json:"question"`
	Kind     string `json:"kind"`
	// Answers holds every known correct answer. It is empty when the documents
	// hold none, and nil when the line does not say.
	Answers []Answer `json:"answers"`
	// Spans are the accepted short answers.
	Spans []string `json:"spans"`
	// Ideal is one sentence that states the answer and nothing else.
	Ideal string `json:"ideal"`
	// Line is where the question stands in its file.
	Line int `json:"-"`
}

// Answer is a sentence of a page, or the telling part of one.
type Answer struct {
	Page string `json:"page"`
	Text string `json:"text"`
}

// ID names a question. In JSON it is a string or a number.
type ID string

// UnmarshalJSON accepts a number too, as spreadsheets export one.
func (id *ID) UnmarshalJSON(data []byte) error {
	var number json.Number
	if data[0] != '"' && json.Unmarshal(data, &number) == nil {
		*id = ID(number)
		return nil
	}
	if json.Unmarshal(data, (*string)(id)) != nil {
		return errors.New(`"id" must be a string or a number`)
	}
	return nil
}

// ReadQuestions reads a JSON Lines file of questions, which may be gzipped. A
// question without an id is named by its line number.
func ReadQuestions(path string) ([]Question, error) {
	lines, err := jsonl.Read(path)
	if err != nil {
		return nil, err
	}
	return decodeQuestions(path, lines)
}

func decodeQuestions(path string, lines []jsonl.Line) ([]Question, error) {
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s holds no questions", path)
	}
	questions := make([]Question, len(lines))
	for i, line := range lines {
		q := &questions[i]
		if err := line.Decode(q); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if q.Line = line.Number; q.ID == "" {
			q.ID = ID(fmt.Sprint(line.Number))
		}
		if strings.TrimSpace(q.Question) == "" {
			return nil, fmt.Errorf(`%s: line %d has no "question"`, path, line.Number)
		}
	}
	return questions, nil
}

// ReadSet is ReadQuestions for a set that is to be scored, in which every
// question has its own id and says what its answer is.
func ReadSet(path string) ([]Question, error) {
	questions, err := ReadQuestions(path)
	if err != nil {
		return nil, err
	}
	return checkSet(path, questions)
}

// ReadSetOrLog reads a set, or else a log: a plain list with a question a line.
func ReadSetOrLog(path string) (set []Question, log []string, err error) {
	lines, err := jsonl.Read(path)
	if err != nil {
		return nil, nil, err
	}
	isJSON := strings.HasPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")), ".json")
	if len(lines) == 0 || isJSON || lines[0].Data[0] == '{' && bytes.Contains(lines[0].Data, []byte(`":`)) {
		if set, err = decodeQuestions(path, lines); err == nil {
			set, err = checkSet(path, set)
		}
		return set, nil, err
	}
	for _, line := range lines {
		if err := line.CheckText(); err != nil {
			return nil, nil, fmt.Errorf("%s: %w", path, err)
		}
		log = append(log, string(line.Data))
	}
	return nil, log, nil
}

func checkSet(path string, questions []Question) ([]Question, error) {
	lineOf := map[ID]int{}
	for _, q := range questions {
		if first, isRepeat := lineOf[q.ID]; isRepeat {
			return nil, fmt.Errorf("%s: line %d repeats the id %q of line %d", path, q.Line, q.ID, first)
		}
		lineOf[q.ID] = q.Line
		if err := q.check(); err != nil {
			return nil, fmt.Errorf("%s: line %d %w", path, q.Line, err)
		}
	}
	return questions, nil
}

func (q *Question) check() error {
	if q.Answers == nil && q.Ideal == "" {
		return errors.New(`has no "answers"; write "answers": [] if the documents hold none`)
	}
	for _, answer := range q.Answers {
		if answer.Page == "" || Reduce(answer.Text) == "" {
			return errors.New(`has an answer without a "page", or without letters or digits in its "text"`)
		}
	}
	return nil
}
