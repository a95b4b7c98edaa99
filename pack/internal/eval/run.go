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
}

// Scores are means over a set of questions. One is nil when no question counts towards it.
type Scores struct {
	Questions  int `json:"questions"`
	Answerable int `json:"answerable"`

	Top1     *float64 `json:"top1"`
	Top3     *float64 `json:"top3"`
	MRR      *float64 `json:"mrr"`
	PageTop1 *float64 `json:"pageTop1"`
	// AnsweredPrecision is the share of replies marked answered whose first result is correct.
	AnsweredPrecision *float64 `json:"answeredPrecision"`
	// AnsweredShare is the share of answerable questions that are marked answered.
	AnsweredShare *float64 `json:"answeredShare"`
	// Declined is the share of unanswerable questions that are not.
	Declined *float64 `json:"declined"`
	// ShortAnswer is the share of correct first results whose short answer is an accepted span.
	ShortAnswer *float64 `json:"shortAnswer"`

	// These compare the first result with the ideal answer, where there is one.
	Correctness  *float64 `json:"correctness"`
	Succinctness *float64 `json:"succinctness"`
	Combined     *float64 `json:"combined"`
}

// Outcome is how one question fared.
type Outcome struct {
	ID       ID     `json:"id"`
	Question string `json:"question"`
	// Rank is the place of the first correct result, or 0.
	Rank     int       `json:"rank"`
	Answered bool      `json:"answered"`
	First    *Sentence `json:"first,omitempty"`
	// Close lists the sentences that reach the threshold, closest first.
	Close []Sentence `json:"close,omitempty"`

	asked *Question
	short string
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
	if len(reply.Results) > 0 {
		first := reply.Results[0]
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

type mean struct{ sum, count float64 }

func (m *mean) add(value float64) {
	m.sum += value
	m.count++
}

func (m *mean) tally(isSo bool) {
	if isSo {
		m.sum++
	}
	m.count++
}

func (m *mean) value() *float64 {
	if m.count == 0 {
		return nil
	}
	return new(m.sum / m.count)
}

func summarise(outcomes []Outcome) Scores {
	var top1, top3, mrr, page, precision, share, declined, short, correctness, succinctness, combined mean
	for _, o := range outcomes {
		q := o.asked
		if q.Ideal != "" {
			var closeness Closeness
			if o.First != nil {
				closeness = *o.First.Closeness
			}
			correctness.add(closeness.Correctness)
			succinctness.add(closeness.Succinctness)
			combined.add(closeness.Combined)
		}
		if q.Answers == nil {
			continue // it has only an ideal answer
		}
		if o.Answered {
			precision.tally(o.Rank == 1)
		}
		if len(q.Answers) == 0 {
			declined.tally(!o.Answered)
			continue
		}
		top1.tally(o.Rank == 1)
		top3.tally(o.Rank >= 1 && o.Rank <= 3)
		mrr.add(reciprocal(o.Rank))
		page.tally(o.First != nil && slices.ContainsFunc(q.Answers, func(a Answer) bool { return a.isOn(o.First.Page) }))
		share.tally(o.Answered)
		if o.Rank == 1 && len(q.Spans) > 0 {
			short.tally(q.AcceptsShort(o.short))
		}
	}
	return Scores{
		Questions: len(outcomes), Answerable: int(top1.count),
		Top1: top1.value(), Top3: top3.value(), MRR: mrr.value(), PageTop1: page.value(),
		AnsweredPrecision: precision.value(), AnsweredShare: share.value(), Declined: declined.value(),
		ShortAnswer: short.value(),
		Correctness: correctness.value(), Succinctness: succinctness.value(), Combined: combined.value(),
	}
}

func reciprocal(rank int) float64 {
	if rank == 0 {
		return 0
	}
	return 1 / float64(rank)
}
