package reason

import (
	"quoth/core/bundle"
	"quoth/core/internal/question"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/internal/prove"
)

// goal is a predicate of the question, with the slot whose rows can prove it. A
// link's slot is that of its dependent.
type goal struct {
	mlf.Predicate
	slot   int
	weight float32
	link   bundle.LinkWord
	// isNamed marks the arguments that another goal says something about.
	isNamed [2]bool
}

// join is a variable that two goals share: an argument of one, and the other's own.
type join struct {
	from, argument, to int
	weight             float32
}

// linkShare is what a link weighs beside the word that it attaches.
const linkShare = 0.5

// Pose ties a question's predicates to its slots, and forgets all earlier proofs.
func (r *Reasoner) Pose(q *question.Query) {
	r.query, r.facts, r.posed, r.choices, r.proofs = q, r.facts[:0], r.posed[:0], r.choices[:0], r.proofs[:0]
	r.goals, r.joins = r.goals[:0], r.joins[:0]
	for slot := range r.kinds {
		r.kinds[slot] = mlf.Link // which no use is compared as
	}
	predicates := r.query.Question.Predicates
	for _, p := range predicates {
		if p.Kind != mlf.Link && p.Kind != mlf.Keyword && p.Word != mlf.Anonymous {
			r.poseWord(p)
		}
	}
	for _, p := range predicates {
		if p.Kind == mlf.Link {
			r.poseLink(p)
		}
	}
	r.goals = r.goals[:min(len(r.goals), prove.MaxGoals)]
	for from := range r.goals {
		g := &r.goals[from]
		for argument, variable := range g.Args {
			to := r.goalOf(variable)
			if to < 0 || to == from {
				continue
			}
			g.isNamed[argument] = true
			// A link always meets its own dependent, since they share a row.
			if g.Kind != mlf.Link || argument == 0 {
				r.joins = append(r.joins, join{from, argument, to, r.query.Slots[g.slot].Weight + r.query.Slots[r.goals[to].slot].Weight})
			}
		}
	}
}

// poseWord adds the goal of a word. A term is posed as the index stores it: its
// last word, modified by the others.
func (r *Reasoner) poseWord(p mlf.Predicate) {
	head := p.HeadToken()
	slot := r.query.SlotAt(head)
	if p.Reworded {
		slot = r.query.SlotOf(token.Key(p.Word))
	}
	if slot < 0 {
		return
	}
	r.goals = append(r.goals, goal{Predicate: p, slot: slot, weight: r.query.Slots[slot].Weight})
	r.kinds[slot] = min(r.kinds[slot], p.Kind)
	for i := p.Start; i < head; i++ {
		self := mlf.Var(i + 1)
		r.poseWord(mlf.Predicate{Kind: mlf.Object, Word: r.query.Tree.Words[i].Lemma, Self: self, Start: i, End: i + 1})
		r.poseLink(mlf.Predicate{Kind: mlf.Link, Word: "of", Args: [2]mlf.Var{p.Self, self}})
	}
}

func (r *Reasoner) poseLink(p mlf.Predicate) {
	governor, dependent := r.goalOf(p.Args[0]), r.goalOf(p.Args[1])
	if governor >= 0 && dependent >= 0 {
		slot := r.goals[dependent].slot
		r.goals = append(r.goals, goal{Predicate: p, slot: slot, weight: r.query.Slots[slot].Weight * linkShare, link: bundle.LinkWordOf(p.Word)})
	}
}

// goalOf returns the goal that introduces a variable, or -1.
func (r *Reasoner) goalOf(variable mlf.Var) int {
	for i := range r.goals {
		if g := &r.goals[i]; g.Kind != mlf.Link && g.Self == variable && variable != mlf.None {
			return i
		}
	}
	return -1
}
