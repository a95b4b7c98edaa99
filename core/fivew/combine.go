package fivew

import (
	"slices"

	"quoth/internal/linear"
)

// choose returns the extractor whose answers a system gives.
func (a *Analysis) choose(system System) int {
	var scores [ExtractorCount]int
	switch system {
	case A, B, C:
		return int(system - A)
	case Random:
		// The text is the seed, so that every host makes the same draw.
		return linear.Word(a.text).And(0).Slot(ExtractorCount)
	case Majority:
		scores = a.votes()
	case SystemLevel:
		features := a.AllFeatures()
		for extractor := range scores {
			scores[extractor] = a.model.SystemSVMs.ScoreAs(linear.Key(extractor), features)
		}
	case AnswerLevel:
		scores = a.model.scoreSums(a.Sums(a.model.AnswerSVMs))
	}
	return slices.Index(scores[:], slices.Max(scores[:]))
}

// votes gives each extractor a point for every answer that another shares.
func (a *Analysis) votes() (votes [ExtractorCount]int) {
	for extractor, f := range a.frames {
		for _, other := range a.frames {
			for field := range Field(FieldCount) {
				if f != other && f.compare(other, field) <= same {
					votes[extractor]++
				}
			}
		}
	}
	return votes
}

// AllFeatures joins the features of all three extractors, for the system-level SVMs.
func (a *Analysis) AllFeatures() linear.Features {
	var all linear.Features
	for extractor := range ExtractorCount {
		all = append(all, a.Features(extractor).As(100+linear.Key(extractor))...)
	}
	return all
}

// AnswerUnit is Unit for Model.AnswerSVMs, whose many small weights need finer steps.
const AnswerUnit = 4 * Unit

// Sums is the first stage of the answer-level combiner. Five SVMs, one a question,
// say how likely each answer is to be right, and each extractor's scores are added.
func (a *Analysis) Sums(answerSVMs linear.Weights) (sums [ExtractorCount]int) {
	for extractor := range sums {
		features := a.Features(extractor)
		for field := range linear.Key(FieldCount) {
			sums[extractor] += min(max(answerSVMs.ScoreAs(field, features), -AnswerUnit), AnswerUnit)
		}
	}
	return sums
}

// SumWeights is the size of Model.SumSVMs: for each extractor, a weight for each
// of SumInputs.
const SumWeights = ExtractorCount * (ExtractorCount + 1)

// SumInputs are the inputs of the second stage: each sum's lead over the mean of
// the three, and a constant for the bias.
func SumInputs(sums [ExtractorCount]int) (inputs [ExtractorCount + 1]int) {
	for i, sum := range sums {
		inputs[i] = ExtractorCount*sum - sums[0] - sums[1] - sums[2]
	}
	inputs[ExtractorCount] = AnswerUnit
	return inputs
}

func (m *Model) scoreSums(sums [ExtractorCount]int) (scores [ExtractorCount]int) {
	inputs := SumInputs(sums)
	for extractor := range scores {
		for i, input := range inputs {
			scores[extractor] += input * int(int8(m.SumSVMs[extractor*len(inputs)+i]))
		}
	}
	return scores
}
