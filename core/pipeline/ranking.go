package pipeline

import (
	"slices"

	"quoth/internal/order"
	"quoth/internal/rank"
)

// screen keeps the finalists, with each text once, and as many more candidates
// as it takes to fill the list with different sections.
func (r *Run) screen() {
	r.score(r.Candidates, r.model.Screen)
	sortByScore(r.Candidates)
	r.Candidates = withoutCopies(r.Candidates)
	var sections []int32
	kept := 0
	for ; kept < len(r.Candidates) && (kept < rank.Finalists || len(sections) < max(r.Limit, checkedResults)); kept++ {
		if section := r.sectionOf(&r.Candidates[kept]); !slices.Contains(sections, section) {
			sections = append(sections, section)
		}
	}
	r.Candidates = r.Candidates[:kept]
}

// longSection is the number of units past which a text without headings is too
// long to stand for one topic.
const longSection = 100

// sectionOf returns a number that the passages of one section, entry or row share.
func (r *Run) sectionOf(candidate *Candidate) int32 {
	number := r.Outline.ScopeOf[candidate.Unit]
	scopes := r.Outline.Scopes
	if isLeaf := int(number)+1 == len(scopes) || scopes[number+1].Parent != number; isLeaf && scopes[number].End-scopes[number].Unit > longSection {
		return -1 - candidate.Passage
	}
	return number
}

// prove completes the evidence of every candidate.
func (r *Run) prove() {
	for i := range r.Candidates {
		r.collector.DescribeFinalist(&r.Candidates[i], r.Candidates)
		r.collector.Prove(&r.Candidates[i])
	}
}

// judge sorts the candidates by the jury's mean score, and lists the best of each
// section. Those past the finalists stay behind them, so that asking for more
// results leaves the first as they were.
func (r *Run) judge() {
	r.asked = r.score(r.Candidates, r.model.Jury...)
	r.finalists = r.Candidates[:min(len(r.Candidates), rank.Finalists)]
	sortByScore(r.finalists)
	var sections []int32
	for i := range r.Candidates {
		if section := r.sectionOf(&r.Candidates[i]); len(r.Results) < max(r.Limit, checkedResults) && !slices.Contains(sections, section) {
			sections, r.Results = append(sections, section), append(r.Results, Result{Candidate: r.Candidates[i]})
		}
	}
}

// Sentences returns a proved candidate as seen from each unit that may be its key sentence.
func (r *Run) Sentences(candidate *Candidate) []Candidate {
	sentences := r.collector.Sentences(candidate)
	for i := range sentences {
		sentences[i].Prior = r.keyPrior(&sentences[i])
	}
	return sentences
}

// chooseKeys picks the key sentence of each result.
func (r *Run) chooseKeys() {
	asked := r.model.Key.Ask(r.Words())
	for i := range r.Results {
		result := &r.Results[i]
		if result.Sentences = r.Sentences(&result.Candidate); len(result.Sentences) > 1 {
			r.scoreAsked(result.Sentences, []*rank.Network{r.model.Key}, []*rank.Asked{asked})
			sortByScore(result.Sentences)
		}
	}
}

// score gives each candidate the networks' mean score, on top of its prior.
func (r *Run) score(candidates []Candidate, networks ...*rank.Network) []*rank.Asked {
	asked := make([]*rank.Asked, len(networks))
	for i, network := range networks {
		asked[i] = network.Ask(r.Words())
	}
	r.scoreAsked(candidates, networks, asked)
	return asked
}

func (r *Run) scoreAsked(candidates []Candidate, networks []*rank.Network, asked []*rank.Asked) {
	for i := range candidates {
		candidate, sum := &candidates[i], float32(0)
		r.inputs.Read(r.model.Schema, candidate.Evidence)
		for i, network := range networks {
			sum += network.Score(asked[i], &r.inputs, &r.activations)
		}
		candidate.Score = sum/float32(len(networks)) + candidate.Prior
	}
}

func sortByScore(candidates []Candidate) {
	order.Sort(candidates, func(a, b *Candidate) int {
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
