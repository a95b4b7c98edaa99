package search

import (
	"math"
	"slices"

	"quoth/core/bundle"
	"quoth/internal/rank"
)

// Screen sorts candidates by the evidence that Gather gave them, best first,
// with each text once.
func Screen(screen *rank.Network, outline *bundle.Outline, words []rank.Word, candidates []Candidate) []Candidate {
	score([]*rank.Network{screen}, outline, words, candidates)
	sortByScore(candidates)
	return withoutCopies(candidates)
}

// Judge sorts proved candidates by the jury's mean score. Those past the
// finalists stay behind them, so that asking for more results leaves the first
// as they were. Judge returns the gate of each of the question's words.
func Judge(jury []*rank.Network, outline *bundle.Outline, words []rank.Word, candidates []Candidate) (gates []float32) {
	gates = score(jury, outline, words, candidates)
	finalists := min(len(candidates), rank.Finalists)
	sortByScore(candidates[:finalists])
	sortByScore(candidates[finalists:])
	return gates
}

// score gives each candidate the networks' mean score, and returns the last one's gates.
func score(networks []*rank.Network, outline *bundle.Outline, words []rank.Word, candidates []Candidate) []float32 {
	var inputs rank.Inputs
	var activations rank.Activations
	asked := make([]*rank.Asked, len(networks))
	for i, network := range networks {
		asked[i] = network.Ask(words)
	}
	for i := range candidates {
		candidate, sum := &candidates[i], float32(0)
		networks[0].Read(candidate.Evidence, &inputs)
		for i, network := range networks {
			sum += network.Score(asked[i], &inputs, &activations)
		}
		candidate.Score = sum / float32(len(networks))
		if outline.HasWeights() {
			// A weight multiplies the odds that a unit is the answer.
			candidate.Score += float32(math.Log(float64(max(outline.Weight(candidate.Unit), 0.001))))
		}
	}
	return asked[len(asked)-1].Gates
}

func sortByScore(candidates []Candidate) {
	slices.SortFunc(candidates, func(a, b Candidate) int {
		switch {
		case a.Score > b.Score:
			return -1
		case a.Score < b.Score:
			return 1
		}
		return int(a.Unit - b.Unit)
	})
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
