package config

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"quoth/core"
)

// maxPinnedQuestions bounds what every reader downloads with the manifest.
const maxPinnedQuestions = 2000

// Answer pins a sentence as the answer to some questions, and to rewordings of them.
type Answer struct {
	Questions []string `toml:"questions"`
	Page      string   `toml:"page"` // the document's path inside the docs folder
	Text      string   `toml:"text"` // part of the sentence
}

func checkAnswers(answers []Answer) error {
	numberOf := map[string]int{}
	for i, answer := range answers {
		if err := answer.validate(); err != nil {
			return fmt.Errorf("[[answers]] number %d: %w", i+1, err)
		}
		for _, question := range answer.Questions {
			key := strings.Join(strings.Fields(question), " ")
			if first := numberOf[key]; first != 0 && first != i+1 {
				return fmt.Errorf("[[answers]] number %d repeats the question %q of number %d", i+1, question, first)
			}
			numberOf[key] = i + 1
		}
	}
	if len(numberOf) > maxPinnedQuestions {
		return fmt.Errorf("[[answers]] has %d questions, and the limit is %d", len(numberOf), maxPinnedQuestions)
	}
	return nil
}

func (a Answer) validate() error {
	switch {
	case len(a.Questions) == 0:
		return errors.New(`"questions" is missing`)
	case a.Page == "":
		return errors.New(`"page" is missing`)
	case !strings.ContainsFunc(a.Text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }):
		return errors.New(`"text" must hold some words of the sentence`)
	}
	for _, question := range a.Questions {
		if err := core.CheckQuestion(question); err != nil {
			return err
		}
	}
	return nil
}
