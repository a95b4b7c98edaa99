package search

import (
	"quoth/core/bundle"
	"quoth/core/query"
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

// poseGoals ties the question's predicates to its slots.
func (s *Searcher) poseGoals() {
	s.goals, s.joins = s.goals[:0], s.joins[:0]
	for slot := range s.kinds {
		s.kinds[slot] = mlf.Link // which no use is compared as
	}
	predicates := s.query.Question.Predicates
	for _, p := range predicates {
		if p.Kind != mlf.Link && p.Kind != mlf.Keyword && p.Word != mlf.Anonymous {
			s.poseWord(p)
		}
	}
	for _, p := range predicates {
		if p.Kind == mlf.Link {
			s.poseLink(p)
		}
	}
	s.goals = s.goals[:min(len(s.goals), prove.MaxGoals)]
	for from := range s.goals {
		g := &s.goals[from]
		for argument, variable := range g.Args {
			to := s.goalOf(variable)
			if to < 0 || to == from {
				continue
			}
			g.isNamed[argument] = true
			// A link always meets its own dependent, since they share a row.
			if g.Kind != mlf.Link || argument == 0 {
				s.joins = append(s.joins, join{from, argument, to, s.weights[g.slot] + s.weights[s.goals[to].slot]})
			}
		}
	}
}

// slotAt returns the slot that best represents a token, or -1.
func (s *Searcher) slotAt(tokenIndex int) int {
	found := -1
	for i := range s.query.Slots {
		slot := &s.query.Slots[i]
		if slot.Kind <= query.NamePart && slot.First == tokenIndex && (found < 0 || len(s.query.Slots[found].Alternatives) == 0) {
			found = i
		}
	}
	return found
}

// poseWord adds the goal of a word. A term is posed as the index stores it: its
// last word, modified by the others.
func (s *Searcher) poseWord(p mlf.Predicate) {
	head := p.HeadToken()
	slot := s.slotAt(head)
	if p.Reworded {
		slot = s.query.SlotOf(token.Key(p.Word))
	}
	if slot < 0 {
		return
	}
	s.goals = append(s.goals, goal{Predicate: p, slot: slot, weight: s.weights[slot]})
	s.kinds[slot] = min(s.kinds[slot], p.Kind)
	for i := p.Start; i < head; i++ {
		self := mlf.Var(i + 1)
		s.poseWord(mlf.Predicate{Kind: mlf.Object, Word: s.query.Tree.Words[i].Lemma, Self: self, Start: i, End: i + 1})
		s.poseLink(mlf.Predicate{Kind: mlf.Link, Word: "of", Args: [2]mlf.Var{p.Self, self}})
	}
}

func (s *Searcher) poseLink(p mlf.Predicate) {
	governor, dependent := s.goalOf(p.Args[0]), s.goalOf(p.Args[1])
	if governor >= 0 && dependent >= 0 {
		slot := s.goals[dependent].slot
		s.goals = append(s.goals, goal{Predicate: p, slot: slot, weight: s.weights[slot] * linkShare, link: bundle.LinkWordOf(p.Word)})
	}
}

// goalOf returns the goal that introduces a variable, or -1.
func (s *Searcher) goalOf(variable mlf.Var) int {
	for i := range s.goals {
		if g := &s.goals[i]; g.Kind != mlf.Link && g.Self == variable && variable != mlf.None {
			return i
		}
	}
	return -1
}
