package manuals

import (
	"slices"
	"strings"

	"quoth/core"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/index"
	"quoth/pack/internal/read"
)

// Site is a manual's passages, numbered as its bundle numbers them.
type Site struct {
	Passages []index.Passage
	onPage   map[string][]int
	// reduced holds the letters and digits of passages and sentences, as they are needed.
	reduced map[string]string
}

// NewSite cuts documents into passages.
func NewSite(documents []*read.Document) *Site {
	s := &Site{Passages: index.Passages(documents), onPage: map[string][]int{}, reduced: map[string]string{}}
	for number, passage := range s.Passages {
		s.onPage[passage.Page] = append(s.onPage[passage.Page], number)
	}
	return s
}

func (s *Site) reduce(text string) string {
	if _, isKnown := s.reduced[text]; !isKnown {
		s.reduced[text] = eval.Reduce(text)
	}
	return s.reduced[text]
}

// Helpful returns the passages that hold one of a question's answers, or most of one.
func (s *Site) Helpful(q *eval.Question) []int {
	var helpful []int
	for _, answer := range q.Answers {
		gold := eval.Reduce(answer.Text)
		isMostOfIt := func(sentence string) bool {
			return 2*len(s.reduce(sentence)) >= len(gold) && strings.Contains(gold, s.reduce(sentence))
		}
		for _, number := range s.onPage[answer.Page] {
			passage := &s.Passages[number]
			holdsIt := strings.Contains(s.reduce(passage.Label+strings.Join(passage.Sentences, "")), gold)
			if (holdsIt || slices.ContainsFunc(passage.Sentences, isMostOfIt)) && !slices.Contains(helpful, number) {
				helpful = append(helpful, number)
			}
		}
	}
	return helpful
}

// Find returns the passage that a result comes from, or -1.
func (s *Site) Find(result core.Result) int {
	for _, number := range s.onPage[result.Page] {
		passage := &s.Passages[number]
		if passage.Label == result.Label && slices.Equal(passage.Headings, result.Headings) && slices.Contains(passage.Sentences, result.Text) {
			return number
		}
	}
	return -1
}
