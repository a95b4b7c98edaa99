package search

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/query"
	"quoth/internal/lang/mlf"
	"quoth/internal/prove"
	"quoth/internal/rank"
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
	Slot *query.Slot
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

// Explain proves the question again from one of the last Gather's candidates,
// and this time keeps the details.
func (s *Searcher) Explain(candidate Candidate) Explanation {
	s.collectUses(candidate.Unit)
	s.poseFacts(candidate.Evidence.Matches)
	explanation := Explanation{Marks: s.marks()}
	choice := s.prover.Best(s.posed, prove.SearchBound).Choice
	var isPosed [query.MaxSlots]bool
	for i := range s.goals {
		g := &s.goals[i]
		isPosed[g.slot] = true
		explanation.Steps = append(explanation.Steps, s.step(g, s.chosen(choice, i), candidate.Evidence))
	}
	explanation.Stage = s.stage(explanation.Steps, candidate.Evidence)
	for number, slot := range s.query.Slots {
		if !isPosed[number] && slot.Kind == query.WholeWord && !slot.IsFraming {
			keyword := mlf.Predicate{Kind: mlf.Keyword, Word: s.query.Tree.Words[slot.First].Lemma}
			explanation.Steps = append(explanation.Steps, s.step(&goal{Predicate: keyword, slot: number}, nil, candidate.Evidence))
		}
	}
	return explanation
}

func (s *Searcher) step(g *goal, fact *prove.Fact, evidence *rank.Evidence) Step {
	step := Step{Goal: g.Predicate, Slot: &s.query.Slots[g.slot], IsUnified: fact != nil}
	index := -1
	if fact != nil && fact.ID >= 0 {
		index = int(fact.ID / 2)
	} else if fact == nil && g.Kind != mlf.Link {
		index = slices.IndexFunc(s.uses, func(u use) bool { return u.slot == g.slot })
	}
	switch match := &evidence.Matches[g.slot]; {
	case index >= 0:
		u := &s.uses[index]
		alternative := &step.Slot.Alternatives[u.alternative]
		step.Where, step.Relation = "sentence", alternative.Relation
		step.Fact = mlf.Predicate{Kind: u.row.Role.Kind(), Word: alternative.Key, Self: u.row.Self(), Args: u.row.Args()}
		if g.Kind == mlf.Link {
			governor, word := u.row.Link()
			step.Fact = mlf.Predicate{Kind: mlf.Link, Word: word.String(), Args: [2]mlf.Var{governor, u.row.Self()}}
			step.Relation = bundle.Exact
			if word != g.link {
				step.Relation = bundle.Similar
			}
		}
	case g.Kind == mlf.Link || contextStrength(match) == 0:
	default:
		step.Where, step.Relation = s.contextOf(g.slot, match)
	}
	if step.Relation == bundle.Exact && step.Slot.IsRespelled && g.Kind != mlf.Link {
		step.Relation = bundle.Spelling
	}
	return step
}

// contextOf says which part of the context matches a slot best, and how.
func (s *Searcher) contextOf(slot int, match *rank.Match) (string, bundle.Relation) {
	where := "title"
	switch contextStrength(match) {
	case match[rank.MatchLabel], match[rank.MatchOuterLabel]:
		where = "label"
	case match[rank.MatchHeading], match[rank.MatchOuterHeading]:
		where = "heading"
	}
	for number := s.outline.ScopeOf[s.unit]; number != bundle.NoScope; number = s.outline.Scopes[number].Parent {
		if _, has := slices.BinarySearch(s.query.Slots[slot].Word.Units, s.outline.Scopes[number].Unit); has {
			return where, bundle.Exact
		}
	}
	return where, bundle.Similar
}

// stage names the loosest means that the proof needed.
func (s *Searcher) stage(steps []Step, evidence *rank.Evidence) Stage {
	isPartial := len(steps) == 0 || slices.ContainsFunc(steps, func(step Step) bool { return !step.IsUnified })
	switch {
	case isPartial && evidence.Whole[rank.JoinsMet] > 0:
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
func (s *Searcher) marks() []Mark {
	counts := make([]float32, len(s.uses))
	var most float32
	s.prover.Each(s.posed, prove.SearchBound/2, func(choice []int, gain float32) {
		for i := range choice {
			if fact := s.chosen(choice, i); fact != nil && fact.ID >= 0 && fact.ID%2 == 0 {
				counts[fact.ID/2] += float32(gain * gain)
				most = max(most, counts[fact.ID/2])
			}
		}
	})
	var marks []Mark
	for i, u := range s.uses {
		slot := &s.query.Slots[u.slot]
		isColumnHeading := u.row.Role.Has(bundle.Borrowed) && u.row.Role.Kind() == mlf.Keyword
		if u.row.Role.Kind() == mlf.Link || isColumnHeading || (counts[i] == 0 && s.relationOf(&u) == bundle.Similar && u.strength < 0.6) {
			continue
		}
		weight := keywordWeight * u.strength
		if counts[i] > 0 {
			weight = keywordWeight + float32((1-keywordWeight)*(counts[i]/most))
		} else if len(s.goals) == 0 {
			weight = u.strength
		}
		marks = append(marks, Mark{Key: slot.Alternatives[u.alternative].Key, Self: u.row.Self(), Weight: weight})
	}
	return marks
}
