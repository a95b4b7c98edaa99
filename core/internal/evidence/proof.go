package evidence

import (
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/core/internal/reason"
	"quoth/internal/rank"
)

// Prove proves the question from a candidate, and adds what its rows and its
// proof show to the evidence.
func (c *Collector) Prove(candidate *Candidate) {
	first, matches := len(c.uses), candidate.Evidence.Matches
	c.uses = c.found.AppendUses(c.uses, candidate.Unit)
	c.describeUses(c.uses[first:], matches)
	var context [question.MaxSlots]reason.Context
	for slot := range matches {
		context[slot] = contextOf(&matches[slot])
	}
	proof := c.reasoner.Prove(candidate.Unit, c.uses[first:], &context)
	candidate.Proof = proof
	for slot := range matches {
		met := proof.Slots[slot]
		matches[slot][matchUnified], matches[slot][matchJoined], matches[slot][matchClashes] = met.Unified, met.Joined, numeric.Flag(met.Clashes)
	}
	whole := &candidate.Evidence.Whole
	whole[proofShare], whole[proofComplete], whole[proofExact] = proof.Share, numeric.Flag(proof.IsComplete), numeric.Flag(proof.IsExact)
	whole[joinsMet], whole[joinsCount], whole[joinsBroken] = proof.JoinsMet, proof.JoinsCount, proof.JoinsBroken
	whole[rolesReversed] = numeric.Flag(proof.RolesReversed)
	whole[gapFilled], whole[gapEmpty] = numeric.Flag(proof.GapFilled), numeric.Flag(proof.GapEmpty)
	whole[eventHolds], whole[eventUnasserted] = proof.EventHolds, proof.EventUnasserted
}

func contextOf(m *rank.Match) reason.Context {
	return reason.Context{
		Label:   numeric.Larger(m[matchLabel], m[matchOuterLabel]),
		Heading: numeric.Larger(m[matchHeading], m[matchOuterHeading]),
		Title:   m[matchTitle],
		IsExact: m[matchExact] > 0,
	}
}
