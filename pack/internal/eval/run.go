package eval

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"quoth/core"
)

// DefaultThreshold is the combined measure from which a sentence is close to an ideal answer.
const DefaultThreshold = 0.5

// Options adjust an evaluation.
type Options struct {
	// Threshold is the least combined measure of a sentence that is listed as close.
	Threshold float64
}

// Report is the result of an evaluation.
type Report struct {
	Scores
	Threshold float64 `json:"threshold"`
	// ByKind repeats the scores for each kind of question that the set names.
	ByKind   map[string]Scores `json:"byKind,omitempty"`
	Outcomes []Outcome         `json:"outcomes"`
	Pins     Pins              `json:"pins,omitempty"`
}

// Outcome is how one question fared.
type Outcome struct {
	ID       ID     `json:"id"`
	Question string `json:"question"`
	// Rank is the place of the first correct result, and PassageRank of the first that helps, or 0.
	Rank        int       `json:"rank"`
	PassageRank int       `json:"passageRank"`
	Verdict     string    `json:"verdict"`
	Answered    bool      `json:"answered"`
	First       *Sentence `json:"first,omitempty"`
	// Close lists the sentences that reach the threshold, closest first.
	Close []Sentence `json:"close,omitempty"`

	asked         *Question
	short         string
	passageLength int
}

// Sentence is a result, with its closeness if the question has an ideal answer.
type Sentence struct {
	Page string `json:"page"`
	Text string `json:"text"`
	*Closeness
}

// Asker answers a question with at least Depth results, if there are so many.
type Asker func(question string) (*core.Reply, error)

// Run asks every question and scores the replies.
func Run(questions []Question, ask Asker, options Options) (*Report, error) {
	report := &Report{Threshold: options.Threshold, ByKind: map[string]Scores{}}
	kinds := map[string][]Outcome{}
	for i := range questions {
		q := &questions[i]
		outcome, err := judge(q, ask, options.Threshold)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", q.Line, err)
		}
		report.Outcomes = append(report.Outcomes, outcome)
		if q.Kind != "" {
			kinds[q.Kind] = append(kinds[q.Kind], outcome)
		}
	}
	report.Scores = summarise(report.Outcomes)
	for kind, outcomes := range kinds {
		report.ByKind[kind] = summarise(outcomes)
	}
	return report, nil
}

func judge(q *Question, ask Asker, threshold float64) (Outcome, error) {
	reply, err := ask(q.Question)
	if err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{ID: q.ID, Question: q.Question, Rank: q.Rank(reply.Results), asked: q}
	outcome.Verdict, outcome.PassageRank = reply.Verdict, 1+slices.IndexFunc(reply.Results, q.Helps)
	if len(reply.Results) > 0 {
		first := reply.Results[0]
		outcome.passageLength = utf8.RuneCountInString(first.Passage)
		outcome.Answered, outcome.short = reply.Answered, first.Short
		outcome.First = &Sentence{Page: first.Page, Text: first.Text}
	}
	if q.Ideal == "" {
		return outcome, nil
	}
	// Asking the ideal answer itself finds close sentences that the question missed.
	candidates := slices.Clone(reply.Results)
	if Reduce(q.Ideal) != "" && utf8.RuneCountInString(q.Ideal) <= core.MaxQuestionLength {
		more, err := ask(q.Ideal)
		if err != nil {
			return Outcome{}, err
		}
		candidates = append(candidates, more.Results...)
	}
	outcome.compare(candidates, threshold)
	return outcome, nil
}

// compare measures the candidates, of which the first is the first result, against the ideal answer.
func (o *Outcome) compare(candidates []core.Result, threshold float64) {
	ideal := FormOf(o.asked.Ideal)
	for i, result := range candidates {
		closeness := Compare(ideal, FormOf(result.Text))
		if i == 0 && o.First != nil {
			o.First.Closeness = &closeness
		}
		isListed := slices.ContainsFunc(o.Close, func(s Sentence) bool { return s.Page == result.Page && s.Text == result.Text })
		if closeness.Combined >= threshold && !isListed {
			o.Close = append(o.Close, Sentence{result.Page, result.Text, &closeness})
		}
	}
	slices.SortStableFunc(o.Close, func(a, b Sentence) int { return cmp.Compare(b.Combined, a.Combined) })
}
