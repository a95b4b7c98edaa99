package reason

import (
	"quoth/core/bundle"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
	"quoth/internal/prove"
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
func (p *Proof) poseFacts() {
	firstGoal := len(p.Reasoner.posed)
	for i := range p.goals {
		g, first := &p.goals[i], len(p.facts)
		for index := range p.uses {
			if u := &p.uses[index]; u.Slot == g.slot {
				if terms, share := g.factOf(u.Row); share > 0 {
					p.facts = append(p.facts, prove.Fact{Terms: terms, Gain: g.weight * u.Strength * share, ID: factID(index, g.Kind == mlf.Link)})
				}
			}
		}
		if strength := p.context[g.slot].Strength(); strength > 0 && g.Kind != mlf.Link {
			fact := prove.Fact{Gain: g.weight * strength * contextShare, ID: int32(-1 - i)}
			if g.Kind == mlf.Object {
				p.facts = append(p.facts, prove.Fact{Terms: prove.Terms{mlf.Topic}, Gain: fact.Gain, ID: fact.ID})
			}
			fact.Gain *= unstatedShare
			p.facts = append(p.facts, fact)
		}
		p.Reasoner.posed = append(p.Reasoner.posed, prove.Goal{Terms: prove.TermsOf(g.Predicate), Facts: p.facts[first:]})
	}
	p.posed = p.Reasoner.posed[firstGoal:]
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
func (p *Proof) chosen(choice []int, goalIndex int) *prove.Fact {
	if choice[goalIndex] == prove.Unproved {
		return nil
	}
	return &p.posed[goalIndex].Facts[choice[goalIndex]]
}

// isMet reports whether the proof ties the two ends of a join together.
func (p *Proof) isMet(choice []int, j join) bool {
	from, to := p.chosen(choice, j.from), p.chosen(choice, j.to)
	return from != nil && to != nil && to.Terms[0] != mlf.None && from.Terms[1+j.argument] == to.Terms[0]
}

// summarise says what the chosen facts show.
func (p *Proof) summarise(gain float32) {
	var total float32
	isComplete, isExact := len(p.goals) > 0, true
	for i := range p.goals {
		g, fact := &p.goals[i], p.chosen(p.choice, i)
		total += g.weight
		if fact == nil {
			isComplete = false
			if len(p.posed[i].Facts) > 0 {
				p.Slots[g.slot].Clashes = true
			}
			continue
		}
		if fact.ID >= 0 && g.Kind != mlf.Link {
			u := &p.uses[fact.ID/2]
			isExact = isExact && u.Alternative.Relation == bundle.Exact
			p.Slots[g.slot].Unified = fact.Gain / g.weight
			p.describeEvent(g, u)
		}
	}
	if total > 0 {
		p.Share = gain / total
	}
	p.IsComplete, p.IsExact = isComplete, isComplete && isExact
	p.describeJoins()
}

// describeEvent records whether a proved event holds, and whether it has the
// argument that the question asks for.
func (p *Proof) describeEvent(g *goal, u *retrieve.Use) {
	if g.Kind != mlf.Event || u.Row.Role.Kind() != mlf.Event {
		return
	}
	if u.Row.Role.Has(bundle.Asserted) {
		p.EventHolds = max(p.EventHolds, u.Strength)
	} else {
		p.EventUnasserted = max(p.EventUnasserted, u.Strength)
	}
	for i, variable := range g.Args {
		if variable != mlf.None && variable == p.query.Question.Gap {
			isFilled := u.Row.Args()[i] != mlf.None
			p.GapFilled, p.GapEmpty = isFilled, !isFilled
		}
	}
}

func (p *Proof) describeJoins() {
	choice := p.choice
	var total float32
	for _, j := range p.joins {
		total += j.weight
	}
	for _, j := range p.joins {
		from, to := &p.Slots[p.goals[j.from].slot], &p.Slots[p.goals[j.to].slot]
		switch {
		case p.isMet(choice, j):
			strength := min(p.chosen(choice, j.from).Gain/p.goals[j.from].weight, p.chosen(choice, j.to).Gain/p.goals[j.to].weight)
			p.JoinsMet += float32(strength * (j.weight / total))
			p.JoinsCount += strength / 2
			from.Joined, to.Joined = max(from.Joined, strength), max(to.Joined, strength)
		case p.context[p.goals[j.from].slot].IsExact && p.context[p.goals[j.to].slot].IsExact:
			p.JoinsBroken += j.weight / total
			if p.isReversed(j) {
				p.RolesReversed = true
			}
		}
	}
}

// isReversed reports whether the unit has a join's two words in the opposite
// roles: the subject as the object, or the source as the target.
func (p *Proof) isReversed(j join) bool {
	g := &p.goals[j.from]
	for _, from := range p.uses {
		for _, to := range p.uses {
			if from.Slot != g.slot || to.Slot != p.goals[j.to].slot || to.Row.Self() == mlf.None {
				continue
			}
			if g.Kind == mlf.Event && from.Row.Args()[1-j.argument] == to.Row.Self() {
				return true
			}
			isDirected := g.Kind == mlf.Link && (g.link == linkTo || g.link == linkFrom)
			governor, word := from.Row.Link()
			isOpposite := governor == to.Row.Self() && word != g.link && (word == linkTo || word == linkFrom)
			if isDirected && (isOpposite || (to.Row.Args()[1] == from.Row.Self() && g.link == linkTo)) {
				return true
			}
		}
	}
	return false
}
