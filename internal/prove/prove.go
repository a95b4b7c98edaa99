// Package prove unifies a question's predicates with a sentence's. It searches
// with backtracking for the heaviest set of goals that unify together, which is
// a full proof when every goal is in it.
package prove

import "quoth/internal/lang/mlf"

// Limits on one search.
const (
	// MaxGoals is the most goals that a proof considers.
	MaxGoals = 64
	// SearchBound is the number of steps that ranking allows for a sentence.
	SearchBound = 600
)

// Unproved is the choice for a goal that is left out of a proof.
const Unproved = -1

// Terms are a predicate's variables: its own, its two arguments and its polarity.
type Terms [4]mlf.Var

// Polarity is the place in Terms of Affirmed or Denied, or of None where either will do.
const Polarity = 3

// These are constants in goals too, so that a goal unifies only with a fact of its own polarity.
const (
	Affirmed = mlf.Topic - 1 - iota
	Denied
)

// TermsOf returns the variables that take part in unification. A link's own
// variable is left out, since nothing refers to it.
func TermsOf(p mlf.Predicate) Terms {
	if p.Kind == mlf.Link {
		return Terms{mlf.None, p.Args[0], p.Args[1]}
	}
	return Terms{p.Self, p.Args[0], p.Args[1]}
}

// Fact is a predicate of a sentence whose word may stand for a goal's.
type Fact struct {
	// Terms are constants here. None is underspecified and binds nothing.
	Terms Terms
	// Gain is what proving the goal with this fact is worth.
	Gain float32
	// ID tells facts apart: one fact proves at most one goal.
	ID int32
}

// Goal is a predicate to prove, with the facts that the index holds for its word.
type Goal struct {
	Terms Terms
	Facts []Fact
}

// Proof is a set of goals that unify together.
type Proof struct {
	// Choice holds, for each goal, the index of its fact or Unproved.
	Choice []int
	Gain   float32
}

type binding struct{ variable, value mlf.Var }

// Prover holds the working memory of searches. The zero value is ready; a
// Proof is valid until the next search.
type Prover struct {
	goals   []Goal
	ceiling []float32 // ceiling[i] is the most that goals i and later can gain
	trail   []binding
	choice  []int
	best    Proof
	steps   int
	// visit, when set, sees every consistent set of goals, and nothing is pruned.
	visit func(choice []int, gain float32)
}

// Best returns the heaviest proof found within the given number of steps.
func (p *Prover) Best(goals []Goal, steps int) Proof {
	p.goals, p.steps = goals[:min(len(goals), MaxGoals)], steps
	p.trail, p.choice, p.ceiling = p.trail[:0], p.choice[:0], p.ceiling[:0]
	for range goals {
		p.choice = append(p.choice, Unproved)
		p.ceiling = append(p.ceiling, 0)
	}
	p.ceiling = append(p.ceiling, 0)
	for i := len(p.goals) - 1; i >= 0; i-- {
		var most float32
		for _, fact := range goals[i].Facts {
			most = max(most, fact.Gain)
		}
		p.ceiling[i] = p.ceiling[i+1] + most
	}
	p.best = Proof{Choice: append(p.best.Choice[:0], p.choice...)}
	p.search(0, 0)
	return p.best
}

// Each calls visit for every set of goals that unify together, as far as the
// given number of steps reaches.
func (p *Prover) Each(goals []Goal, steps int, visit func(choice []int, gain float32)) {
	p.visit = visit
	p.Best(goals, steps)
	p.visit = nil
}

// tolerance keeps rounding from making an equal proof look better.
const tolerance = 1e-5

func (p *Prover) search(next int, gain float32) {
	if p.visit == nil && gain+p.ceiling[next] <= p.best.Gain+tolerance {
		return
	}
	if next == len(p.goals) {
		if p.visit != nil {
			p.visit(p.choice, gain)
		}
		p.best.Gain = gain
		copy(p.best.Choice, p.choice)
		return
	}
	goal := &p.goals[next]
	for i := range goal.Facts {
		if p.steps <= 0 {
			break
		}
		p.steps--
		fact, mark := &goal.Facts[i], len(p.trail)
		if !p.isUsed(fact.ID, next) && p.unify(goal.Terms, fact.Terms) {
			p.choice[next] = i
			p.search(next+1, gain+fact.Gain)
		}
		p.trail = p.trail[:mark]
	}
	p.choice[next] = Unproved
	p.search(next+1, gain)
}

func (p *Prover) isUsed(id int32, before int) bool {
	for i, choice := range p.choice[:before] {
		if choice != Unproved && p.goals[i].Facts[choice].ID == id {
			return true
		}
	}
	return false
}

// unify binds the goal's variables on the trail, which the caller unwinds.
func (p *Prover) unify(goal, fact Terms) bool {
	for i, variable := range goal {
		if variable == mlf.None || fact[i] == mlf.None {
			continue
		}
		switch p.valueOf(variable) {
		case mlf.None:
			p.trail = append(p.trail, binding{variable, fact[i]})
		case fact[i]:
		default:
			return isLax
		}
	}
	return true
}

func (p *Prover) valueOf(variable mlf.Var) mlf.Var {
	if variable <= Affirmed {
		return variable
	}
	for _, b := range p.trail {
		if b.variable == variable {
			return b.value
		}
	}
	return mlf.None
}
