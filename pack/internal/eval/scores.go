package eval

import (
	"slices"

	"quoth/core"
)

// Scores are means over a set of questions. One is nil when no question counts towards it.
type Scores struct {
	Questions  int `json:"questions"`
	Answerable int `json:"answerable"`

	// These count the answerable questions where the first result, or one of the first three, helps.
	PassageTop1 *float64 `json:"passageTop1"`
	PassageTop3 *float64 `json:"passageTop3"`
	// CardPrecision is the share of replies marked answered whose first result helps.
	CardPrecision *float64 `json:"cardPrecision"`
	// These are the shares of answerable, and of unanswerable, questions with the verdict none.
	FalseNone *float64 `json:"falseNone"`
	TrueNone  *float64 `json:"trueNone"`
	// MedianPassage is the median length of a first result's passage, in characters.
	MedianPassage *float64 `json:"medianPassage"`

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
	var passage1, passage3, card, falseNone, trueNone mean
	var lengths []int
	for _, o := range outcomes {
		q := o.asked
		if o.First != nil {
			lengths = append(lengths, o.passageLength)
		}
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
			card.tally(o.PassageRank == 1)
		}
		if len(q.Answers) == 0 {
			declined.tally(!o.Answered)
			trueNone.tally(o.Verdict == core.VerdictNone)
			continue
		}
		passage1.tally(o.PassageRank == 1)
		passage3.tally(o.PassageRank >= 1 && o.PassageRank <= 3)
		falseNone.tally(o.Verdict == core.VerdictNone)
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
		PassageTop1: passage1.value(), PassageTop3: passage3.value(), CardPrecision: card.value(),
		FalseNone: falseNone.value(), TrueNone: trueNone.value(), MedianPassage: median(lengths),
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

func median(numbers []int) *float64 {
	if len(numbers) == 0 {
		return nil
	}
	slices.Sort(numbers)
	return new(float64(numbers[(len(numbers)-1)/2]+numbers[len(numbers)/2]) / 2)
}
