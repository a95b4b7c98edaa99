package reason

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
	"quoth/internal/prove"
)

// Stage is how far the proof had to be relaxed for a unit.
type Stage uint8

const (
	StageExact Stage = iota
	StageSynonym
	StageHyponym
	StageApproximate
	StageKeyword
)

func (s Stage) String() string {
	return [...]string{"exact", "synonym", "hyponym", "approximate", "keyword"}[s]
}

// Mark is a word of a unit that matches the question.
type Mark struct {
	Key string
	// Self is the word's variable, or None if the index has no position for it.
	Self mlf.Var
	// Weight, in (0, 1], grows with the number of proofs that use the word.
	Weight float32
}

// Explanation says why a unit answers the question.
type Explanation struct {
	Stage Stage
	Marks []Mark
}

// Explain returns the details of a proof.
func (p *Proof) Explain(outline *bundle.Outline) Explanation {
	return Explanation{Stage: p.stage(outline), Marks: p.marks()}
}

// stage names the loosest means that the proof needed.
func (p *Proof) stage(outline *bundle.Outline) Stage {
	isPartial := len(p.goals) == 0 || slices.Contains(p.choice, prove.Unproved)
	switch {
	case isPartial && p.JoinsMet > 0:
		return StageApproximate
	case isPartial || !slices.ContainsFunc(p.goals, func(g goal) bool { return g.Kind != mlf.Keyword }):
		return StageKeyword
	}
	stage := StageExact
	for i := range p.goals {
		g := &p.goals[i]
		relation := p.relationOf(outline, g, p.chosen(p.choice, i))
		if relation == bundle.Exact && p.query.Slots[g.slot].IsRespelled && g.Kind != mlf.Link {
			relation = bundle.Spelling
		}
		stage = max(stage, [...]Stage{StageExact, StageSynonym, StageHyponym, StageApproximate, StageApproximate}[relation])
	}
	return stage
}

// relationOf says how the word of a fact stands for its goal's.
func (p *Proof) relationOf(outline *bundle.Outline, g *goal, fact *prove.Fact) bundle.Relation {
	if fact.ID >= 0 {
		u := &p.uses[fact.ID/2]
		if g.Kind != mlf.Link {
			return u.Alternative.Relation
		}
		if _, word := u.Row.Link(); word == g.link {
			return bundle.Exact
		}
		return bundle.Similar
	}
	for number := outline.ScopeOf[p.unit]; number != bundle.NoScope; number = outline.Scopes[number].Parent {
		if _, has := slices.BinarySearch(p.query.Slots[g.slot].Word.Units, outline.Scopes[number].Unit); has {
			return bundle.Exact
		}
	}
	return bundle.Similar
}

// keywordWeight is the weight of a matching word that no proof uses.
const keywordWeight = 0.3

// marks weighs the unit's matching words by the proofs that use them. A proof
// counts by the square of its gain, so that the many trivial ones add little.
func (p *Proof) marks() []Mark {
	counts := make([]float32, len(p.uses))
	var most float32
	p.prover.Each(p.posed, prove.SearchBound/2, func(choice []int, gain float32) {
		for i := range choice {
			if fact := p.chosen(choice, i); fact != nil && fact.ID >= 0 && fact.ID%2 == 0 {
				counts[fact.ID/2] += float32(gain * gain)
				most = max(most, counts[fact.ID/2])
			}
		}
	})
	var marks []Mark
	for i, u := range p.uses {
		isColumnHeading := u.Row.Role.Has(bundle.Borrowed) && u.Row.Role.Kind() == mlf.Keyword
		if u.Row.Role.Kind() == mlf.Link || isColumnHeading || (counts[i] == 0 && u.Alternative.Relation == bundle.Similar && u.Strength < 0.6) {
			continue
		}
		weight := keywordWeight * u.Strength
		if counts[i] > 0 {
			weight = keywordWeight + float32((1-keywordWeight)*(counts[i]/most))
		} else if len(p.goals) == 0 {
			weight = u.Strength
		}
		marks = append(marks, Mark{Key: u.Alternative.Key, Self: u.Row.Self(), Weight: weight})
	}
	return marks
}

// Mentions explains a unit that was found by its words alone.
func Mentions(uses []retrieve.Use) Explanation {
	explanation := Explanation{Stage: StageKeyword}
	for _, u := range uses {
		if u.Row.Role.Kind() != mlf.Link && !u.Row.Role.Has(bundle.Borrowed) && u.Alternative.Relation != bundle.Similar {
			explanation.Marks = append(explanation.Marks, Mark{Key: u.Alternative.Key, Self: u.Row.Self(), Weight: u.Strength})
		}
	}
	return explanation
}
