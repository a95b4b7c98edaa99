package pipeline

import (
	"math"
	"slices"

	"quoth/internal/rank"
)

// screen keeps the best candidates by the evidence so far, with each text once.
func (r *Run) screen() {
	r.score(r.Candidates, r.model.Screen)
	sortByScore(r.Candidates)
	r.Candidates = withoutCopies(r.Candidates)
	r.Candidates = r.Candidates[:min(len(r.Candidates), max(r.Limit, rank.Finalists))]
}

func (r *Run) prove() {
	for i := range r.Candidates {
		r.collector.Prove(&r.Candidates[i])
	}
}

// judge sorts the candidates by the jury's mean score. Those past the finalists
// stay behind them, so that asking for more results leaves the first as they were.
func (r *Run) judge() {
	r.asked = r.score(r.Candidates, r.model.Jury...)
	finalists := min(len(r.Candidates), rank.Finalists)
	sortByScore(r.Candidates[:finalists])
	sortByScore(r.Candidates[finalists:])
}

// score gives each candidate the networks' mean score.
func (r *Run) score(candidates []Candidate, networks ...*rank.Network) []*rank.Asked {
	var inputs rank.Inputs
	var activations rank.Activations
	asked := make([]*rank.Asked, len(networks))
	for i, network := range networks {
		asked[i] = network.Ask(r.Words())
	}
	for i := range candidates {
		candidate, sum := &candidates[i], float32(0)
		networks[0].Read(candidate.Evidence, &inputs)
		for i, network := range networks {
			sum += network.Score(asked[i], &inputs, &activations)
		}
		candidate.Score = sum / float32(len(networks))
		if r.Outline.HasWeights() {
			// A weight multiplies the odds that a unit is the answer.
			candidate.Score += float32(math.Log(float64(max(r.Outline.Weight(candidate.Unit), 0.001))))
		}
	}
	return asked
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
