// Package reason proves a question's logical form from the rows of a unit, and
// says what the proof shows.
package reason

import (
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/core/internal/retrieve"
	"quoth/internal/lang/mlf"
	"quoth/internal/prove"
)

// Reasoner holds the goals of one question at a time. The zero value is ready.
type Reasoner struct {
	query  *question.Query
	goals  []goal
	joins  []join
	kinds  [question.MaxSlots]mlf.Kind
	prover prove.Prover

	// The proofs' slices point into these.
	facts   []prove.Fact
	posed   []prove.Goal
	choices []int
	proofs  []Proof
}

// KindOf returns what a slot is in the question.
func (r *Reasoner) KindOf(slot int) mlf.Kind { return r.kinds[slot] }

// Context is how well what stands above a unit matches a slot.
type Context struct {
	Label, Heading, Title float32
	// IsExact marks a slot whose own word is in the unit itself.
	IsExact bool
}

// Strength returns the best of the three.
func (c Context) Strength() float32 {
	return numeric.Larger(numeric.Larger(c.Label, c.Heading), c.Title)
}

// Proof is the heaviest set of the question's predicates that unify with a unit's.
type Proof struct {
	// Share is the part of the goals' weight that is proved.
	Share               float32
	IsComplete, IsExact bool
	// A join is a variable that two goals share. JoinsBroken is the weight of
	// those whose words are both there, but not tied as the question ties them.
	JoinsMet, JoinsCount, JoinsBroken float32
	RolesReversed                     bool
	// These say whether a proved event has the argument that is asked for, and whether it holds.
	GapFilled, GapEmpty         bool
	EventHolds, EventUnasserted float32
	Slots                       [question.MaxSlots]SlotProof

	*Reasoner
	unit    int32
	uses    []retrieve.Use
	context [question.MaxSlots]Context
	posed   []prove.Goal
	choice  []int
}

// SlotProof is what a proof makes of one word of the question.
type SlotProof struct {
	Unified, Joined float32
	// Clashes marks a word that is there, but unifies with none of the rest.
	Clashes bool
}

// Prove returns the best proof from a unit's rows and context. It is valid until the next Pose.
func (r *Reasoner) Prove(unit int32, uses []retrieve.Use, context *[question.MaxSlots]Context) *Proof {
	r.proofs = append(r.proofs, Proof{Reasoner: r, unit: unit, uses: uses, context: *context})
	p := &r.proofs[len(r.proofs)-1]
	p.poseFacts()
	best, first := r.prover.Best(p.posed, prove.SearchBound), len(r.choices)
	r.choices = append(r.choices, best.Choice...)
	p.choice = r.choices[first:]
	p.summarise(best.Gain)
	return p
}
