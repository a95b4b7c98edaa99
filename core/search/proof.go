package search

import (
	"quoth/core/bundle"
	"quoth/internal/lang/mlf"
	"quoth/internal/prove"
	"quoth/internal/rank"
)

// What is left of a goal's weight when its fact falls short in some way.
const (
	unstatedShare  = 0.6 // the fact says nothing about an argument that the goal names
	otherKindShare = 0.4 // a verb for a noun, or a keyword for either
	otherLinkShare = 0.6
	contextShare   = 0.7
)

// Facts are numbered by their use, twice each because a row can hold a link
// too. A fact from the context has a negative number.
func factID(useIndex int, isLink bool) int32 {
	if isLink {
		return int32(2*useIndex + 1)
	}
	return int32(2 * useIndex)
}

// poseFacts gives each goal the facts that the unit has for it. What the unit's
// context matches is a fact about the Topic.
func (s *Searcher) poseFacts(matches []rank.Match) {
	s.facts, s.posed = s.facts[:0], s.posed[:0]
	for i := range s.goals {
		g, first := &s.goals[i], len(s.facts)
		for index := range s.uses {
			if u := &s.uses[index]; u.slot == g.slot {
				if terms, share := g.factOf(u.row); share > 0 {
					s.facts = append(s.facts, prove.Fact{Terms: terms, Gain: g.weight * u.strength * share, ID: factID(index, g.Kind == mlf.Link)})
				}
			}
		}
		if strength := contextStrength(&matches[g.slot]); strength > 0 && g.Kind != mlf.Link {
			fact := prove.Fact{Gain: g.weight * strength * contextShare, ID: int32(-1 - i)}
			if g.Kind == mlf.Object {
				s.facts = append(s.facts, prove.Fact{Terms: prove.Terms{mlf.Topic}, Gain: fact.Gain, ID: fact.ID})
			}
			fact.Gain *= unstatedShare
			s.facts = append(s.facts, fact)
		}
		s.posed = append(s.posed, prove.Goal{Terms: prove.TermsOf(g.Predicate), Facts: s.facts[first:]})
	}
}

func contextStrength(m *rank.Match) float32 {
	labels, headings := larger(m[rank.MatchLabel], m[rank.MatchOuterLabel]), larger(m[rank.MatchHeading], m[rank.MatchOuterHeading])
	return larger(larger(labels, headings), m[rank.MatchTitle])
}

var linkTo, linkFrom = bundle.LinkWordOf("to"), bundle.LinkWordOf("from")

// factOf reads a row as a fact for the goal, and says how well it fits.
func (g *goal) factOf(row bundle.Row) (prove.Terms, float32) {
	kind := row.Role.Kind()
	if g.Kind == mlf.Link {
		governor, word := row.Link()
		terms := prove.Terms{mlf.None, governor, row.Self()}
		switch {
		case governor == mlf.None, word == linkTo && g.link == linkFrom, word == linkFrom && g.link == linkTo:
			return terms, 0
		case word != g.link:
			return terms, otherLinkShare
		}
		return terms, 1
	}
	switch {
	case kind == mlf.Link:
		return prove.Terms{}, 0
	case kind != g.Kind:
		return prove.Terms{row.Self()}, otherKindShare
	}
	args, share := row.Args(), float32(1)
	for i, isNamed := range g.isNamed {
		if isNamed && args[i] == mlf.None {
			share *= unstatedShare
		}
	}
	return prove.Terms{row.Self(), args[0], args[1]}, share
}

// chosen returns the fact that a proof has for a goal, or nil.
func (s *Searcher) chosen(choice []int, goalIndex int) *prove.Fact {
	if choice[goalIndex] == prove.Unproved {
		return nil
	}
	return &s.posed[goalIndex].Facts[choice[goalIndex]]
}

// isMet reports whether the proof ties the two ends of a join together.
func (s *Searcher) isMet(choice []int, j join) bool {
	from, to := s.chosen(choice, j.from), s.chosen(choice, j.to)
	return from != nil && to != nil && to.Terms[0] != mlf.None && from.Terms[1+j.argument] == to.Terms[0]
}

// describeProof proves the question from the unit in hand, and adds what the
// proof shows to the evidence.
func (s *Searcher) describeProof(evidence *rank.Evidence) {
	s.poseFacts(evidence.Matches)
	proof := s.prover.Best(s.posed, prove.SearchBound)
	whole := &evidence.Whole
	var total float32
	isComplete, isExact := len(s.goals) > 0, true
	for i := range s.goals {
		g, fact := &s.goals[i], s.chosen(proof.Choice, i)
		total += g.weight
		if fact == nil {
			isComplete = false
			if len(s.posed[i].Facts) > 0 {
				evidence.Matches[g.slot][rank.MatchClashes] = 1
			}
			continue
		}
		if fact.ID >= 0 && g.Kind != mlf.Link {
			u := &s.uses[fact.ID/2]
			isExact = isExact && s.relationOf(u) == bundle.Exact
			evidence.Matches[g.slot][rank.MatchUnified] = fact.Gain / g.weight
			s.describeEvent(g, u, whole)
		}
	}
	if total > 0 {
		whole[rank.ProofShare] = proof.Gain / total
	}
	whole[rank.ProofComplete], whole[rank.ProofExact] = flag(isComplete), flag(isComplete && isExact)
	s.describeJoins(proof.Choice, evidence)
}

func (s *Searcher) relationOf(u *use) bundle.Relation {
	return s.query.Slots[u.slot].Alternatives[u.alternative].Relation
}

// describeEvent records whether a proved event holds, and whether it has the
// argument that the question asks for.
func (s *Searcher) describeEvent(g *goal, u *use, whole *rank.Whole) {
	if g.Kind != mlf.Event || u.row.Role.Kind() != mlf.Event {
		return
	}
	if u.row.Role.Has(bundle.Asserted) {
		whole[rank.EventHolds] = max(whole[rank.EventHolds], u.strength)
	} else {
		whole[rank.EventUnasserted] = max(whole[rank.EventUnasserted], u.strength)
	}
	for i, variable := range g.Args {
		if variable != mlf.None && variable == s.query.Question.Gap {
			isFilled := u.row.Args()[i] != mlf.None
			whole[rank.GapFilled], whole[rank.GapEmpty] = flag(isFilled), flag(!isFilled)
		}
	}
}

func (s *Searcher) describeJoins(choice []int, evidence *rank.Evidence) {
	whole := &evidence.Whole
	var total float32
	for _, j := range s.joins {
		total += j.weight
	}
	for _, j := range s.joins {
		from, to := &evidence.Matches[s.goals[j.from].slot], &evidence.Matches[s.goals[j.to].slot]
		switch {
		case s.isMet(choice, j):
			strength := min(s.chosen(choice, j.from).Gain/s.goals[j.from].weight, s.chosen(choice, j.to).Gain/s.goals[j.to].weight)
			whole[rank.JoinsMet] += float32(strength * (j.weight / total))
			whole[rank.JoinsCount] += strength / 2
			from[rank.MatchJoined], to[rank.MatchJoined] = max(from[rank.MatchJoined], strength), max(to[rank.MatchJoined], strength)
		case from[rank.MatchExact] > 0 && to[rank.MatchExact] > 0:
			whole[rank.JoinsBroken] += j.weight / total
			if s.isReversed(j) {
				whole[rank.RolesReversed] = 1
			}
		}
	}
}

// isReversed reports whether the unit has a join's two words in the opposite
// roles: the subject as the object, or the source as the target.
func (s *Searcher) isReversed(j join) bool {
	g := &s.goals[j.from]
	for _, from := range s.uses {
		for _, to := range s.uses {
			if from.slot != g.slot || to.slot != s.goals[j.to].slot || to.row.Self() == mlf.None {
				continue
			}
			if g.Kind == mlf.Event && from.row.Args()[1-j.argument] == to.row.Self() {
				return true
			}
			isDirected := g.Kind == mlf.Link && (g.link == linkTo || g.link == linkFrom)
			governor, word := from.row.Link()
			isOpposite := governor == to.row.Self() && word != g.link && (word == linkTo || word == linkFrom)
			if isDirected && (isOpposite || (to.row.Args()[1] == from.row.Self() && g.link == linkTo)) {
				return true
			}
		}
	}
	return false
}
