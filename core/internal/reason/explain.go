package reason

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/question"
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

// Step is how the best proof meets one predicate of the question.
type Step struct {
	Goal mlf.Predicate
	Slot *question.Slot
	// Where is "sentence", "label", "heading" or "title"; empty when nothing matches.
	Where string
	// IsUnified is false for a word that is there but is not part of the proof.
	IsUnified bool
	// Fact and Relation describe a match in the sentence. The fact's Word is its key.
	Fact     mlf.Predicate
	Relation bundle.Relation
}

// Explanation says why a unit answers the question.
type Explanation struct {
	Stage Stage
	Marks []Mark
	Steps []Step
}

// Explain returns the details of a proof.
func (p *Proof) Explain(outline *bundle.Outline) Explanation {
	explanation, choice := Explanation{Marks: p.marks()}, p.choice
	var isPosed [question.MaxSlots]bool
	for i := range p.goals {
		g := &p.goals[i]
		isPosed[g.slot] = true
		explanation.Steps = append(explanation.Steps, p.step(outline, g, p.chosen(choice, i)))
	}
	explanation.Stage = p.stage(explanation.Steps)
	for number, slot := range p.query.Slots {
		if !isPosed[number] && slot.Kind == question.WholeWord && !slot.IsFraming {
			keyword := mlf.Predicate{Kind: mlf.Keyword, Word: p.query.Tree.Words[slot.First].Lemma}
			explanation.Steps = append(explanation.Steps, p.step(outline, &goal{Predicate: keyword, slot: number}, nil))
		}
	}
	return explanation
}

func (p *Proof) step(outline *bundle.Outline, g *goal, fact *prove.Fact) Step {
	step := Step{Goal: g.Predicate, Slot: &p.query.Slots[g.slot], IsUnified: fact != nil}
	index := -1
	if fact != nil && fact.ID >= 0 {
		index = int(fact.ID / 2)
	} else if fact == nil && g.Kind != mlf.Link {
		index = slices.IndexFunc(p.uses, func(u retrieve.Use) bool { return u.Slot == g.slot })
	}
	switch {
	case index >= 0:
		u := &p.uses[index]
		alternative := u.Alternative
		step.Where, step.Relation = "sentence", alternative.Relation
		step.Fact = mlf.Predicate{Kind: u.Row.Role.Kind(), Word: alternative.Key, Self: u.Row.Self(), Args: u.Row.Args()}
		if g.Kind == mlf.Link {
			governor, word := u.Row.Link()
			step.Fact = mlf.Predicate{Kind: mlf.Link, Word: word.String(), Args: [2]mlf.Var{governor, u.Row.Self()}}
			step.Relation = bundle.Exact
			if word != g.link {
				step.Relation = bundle.Similar
			}
		}
	case g.Kind == mlf.Link || p.context[g.slot].Strength() == 0:
	default:
		step.Where, step.Relation = p.contextOf(outline, g.slot)
	}
	if step.Relation == bundle.Exact && step.Slot.IsRespelled && g.Kind != mlf.Link {
		step.Relation = bundle.Spelling
	}
	return step
}

// contextOf says which part of the context matches a slot best, and how.
func (p *Proof) contextOf(outline *bundle.Outline, slot int) (string, bundle.Relation) {
	where := "title"
	switch context := p.context[slot]; context.Strength() {
	case context.Label:
		where = "label"
	case context.Heading:
		where = "heading"
	}
	for number := outline.ScopeOf[p.unit]; number != bundle.NoScope; number = outline.Scopes[number].Parent {
		if _, has := slices.BinarySearch(p.query.Slots[slot].Word.Units, outline.Scopes[number].Unit); has {
			return where, bundle.Exact
		}
	}
	return where, bundle.Similar
}

// stage names the loosest means that the proof needed.
func (p *Proof) stage(steps []Step) Stage {
	isPartial := len(steps) == 0 || slices.ContainsFunc(steps, func(step Step) bool { return !step.IsUnified })
	switch {
	case isPartial && p.JoinsMet > 0:
		return StageApproximate
	case isPartial || !slices.ContainsFunc(steps, func(step Step) bool { return step.Goal.Kind != mlf.Keyword }):
		return StageKeyword
	}
	stage := StageExact
	for _, step := range steps {
		stage = max(stage, [...]Stage{StageExact, StageSynonym, StageHyponym, StageApproximate, StageApproximate}[step.Relation])
	}
	return stage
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
