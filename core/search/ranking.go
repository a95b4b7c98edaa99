package search

import (
	"cmp"
	"math"
	"slices"

	"quoth/core/bundle"
	"quoth/core/rank"
)

// Screen sorts candidates by the evidence that Gather gave them, best first,
// with each text once.
func Screen(screen *rank.Network, outline *bundle.Outline, words []rank.Word, candidates []Candidate) []Candidate {
	addScores(screen, outline, words, candidates, 0)
	sortByScore(candidates)
	return withoutCopies(candidates)
}

// Judge sorts proved candidates by the jury's mean score. Those past the
// finalists stay behind them, so that asking for more results leaves the first
// as they were. Judge returns the gate of each of the question's words.
func Judge(jury []rank.Network, outline *bundle.Outline, words []rank.Word, candidates []Candidate) (gates []float32) {
	for juror := range jury {
		gates = addScores(&jury[juror], outline, words, candidates, juror)
	}
	finalists := min(len(candidates), rank.Finalists)
	sortByScore(candidates[:finalists])
	sortByScore(candidates[finalists:])
	return gates
}

// addScores makes each candidate's score the mean of a network's and of so many earlier ones.
func addScores(network *rank.Network, outline *bundle.Outline, words []rank.Word, candidates []Candidate, earlier int) []float32 {
	var activations rank.Activations
	asked := network.Ask(words)
	for i := range candidates {
		candidate := &candidates[i]
		score := network.Score(asked, candidate.Evidence, &activations)
		if outline.HasWeights() {
			// A weight multiplies the odds that a unit is the answer.
			score += float32(math.Log(float64(max(outline.Weight(candidate.Unit), 0.001))))
		}
		candidate.Score = (float32(candidate.Score*float32(earlier)) + score) / float32(earlier+1)
	}
	return asked.Gates
}

func sortByScore(candidates []Candidate) {
	slices.SortFunc(candidates, func(a, b Candidate) int { return cmp.Or(cmp.Compare(b.Score, a.Score), int(a.Unit-b.Unit)) })
}

func withoutCopies(candidates []Candidate) []Candidate {
	var shown []int32
	return slices.DeleteFunc(candidates, func(c Candidate) bool {
		if c.Copies <= 1 {
			return false
		}
		isShown := slices.Contains(shown, c.Text)
		shown = append(shown, c.Text)
		return isShown
	})
}

// Signals returns the evidence that one of the ranked candidates is right.
func Signals(outline *bundle.Outline, words []rank.Word, gates []float32, ranked []Candidate, which int) *[rank.Signals]float32 {
	rivals := make([]rank.Scored, min(len(ranked), max(rank.Finalists, which+1)))
	for i := range rivals {
		rivals[i] = ranked[i].Scored
	}
	return rank.SignalsOf(words, gates, rivals, which, len(outline.ScopeOf))
}

// Confidences returns the probability that each of the first ranked candidates
// is right. None is above the one before it.
func Confidences(calibrator *rank.Calibrator, outline *bundle.Outline, words []rank.Word, gates []float32, ranked []Candidate, count int) []float64 {
	confidences, ceiling := make([]float64, count), 1.0
	for i := range confidences {
		ceiling = min(ceiling, calibrator.Confidence(Signals(outline, words, gates, ranked, i)))
		confidences[i] = ceiling
	}
	return confidences
}
