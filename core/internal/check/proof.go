package check

import (
	"slices"

	"quoth/core/bundle"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/phrase"
	"quoth/internal/prove"
)

// support is what proves one goal.
type support struct {
	*match
	// predicate is the sentence's, or nil for a word that stands elsewhere or has none.
	predicate *mlf.Predicate
	terms     prove.Terms
	// isTight is set if the arguments unify too, and not only the word.
	isTight bool
}

// linkMatch stands for the word of a link, which is nowhere.
var linkMatch = match{sense: sense{relation: bundle.Exact, strength: 1}}

// proof is the heaviest set of goals that unify with a sentence and its context.
type proof struct {
	// supports has one for each goal, which is nil if the goal is left out.
	supports   []*support
	gain       float32
	isComplete bool
}

// What a goal is worth, as a part of its weight, where less than its whole predicate is there.
const (
	looseShare     = 0.6
	contextShare   = 0.8
	elsewhereShare = 0.4
)

// searchBound is the number of steps that one proof may take.
const searchBound = 1500

// prove unifies some goals, which are the question's or a twin's, with a sentence.
func (r *reading) prove(s *statement, goals []goal) *proof {
	r.analyse(s)
	posed, facts, offered := r.posed[:0], r.facts[:0], r.offered[:0]
	for number := range goals {
		g, first := &goals[number], len(facts)
		r.offer(s, g, number, func(with support, share float32, id int) {
			offered, facts = append(offered, with), append(facts, prove.Fact{Terms: with.terms, Gain: g.weight * share, ID: int32(id)})
		})
		posed = append(posed, prove.Goal{Terms: prove.TermsOf(g.Predicate), Facts: facts[first:]})
		posed[number].Terms[prove.Polarity] = g.polarity
	}
	r.posed, r.facts, r.offered = posed, facts, offered
	best, chosen := r.prover.Best(posed, searchBound), make([]support, len(goals))
	p := &proof{supports: make([]*support, len(goals)), gain: best.Gain, isComplete: s.tree != nil}
	isTied := false
	for number, choice := range best.Choice {
		g := &goals[number]
		if choice != prove.Unproved {
			chosen[number], p.supports[number] = offered[choice], &chosen[number]
		}
		offered = offered[len(posed[number].Facts):]
		with := p.supports[number]
		isTied = isTied || with != nil && with.predicate != nil && with.isTight && g.Kind != mlf.Object
		if g.Kind != mlf.Link && !g.slot.IsFraming && (with == nil || !with.isTight) {
			p.isComplete = false
		}
	}
	p.isComplete = p.isComplete && isTied
	return p
}

// offer lists what could prove a goal, best first. An id stands for a word, which proves at most one goal.
func (r *reading) offer(s *statement, g *goal, number int, add func(with support, share float32, id int)) {
	if g.Kind == mlf.Link {
		for i := range s.form.Predicates {
			if p := &s.form.Predicates[i]; p.Kind == mlf.Link && p.Word == g.Word {
				add(support{match: &linkMatch, predicate: p, terms: prove.TermsOf(*p), isTight: true}, 1, -1-i)
				r.offerModifiers(s, p, func(with support) { add(with, looseShare, -1-i) })
			}
		}
		return
	}
	sharedID := maxMatched + number // for a name with parts and for the context, which may prove several goals
	var outside []mlf.Var           // the polarities seen there, where one word is as good as another
	for other, m := range r.eachMatch(number) {
		if other != s {
			continue
		}
		id := m.at
		if m.isPart {
			id = sharedID
		}
		r.offerWord(s, g, m, r.polarityOf(s, m, g), func(with support, share float32) { add(with, share*m.strength, id) })
	}
	for _, isContext := range [...]bool{true, false} {
		for other, m := range r.eachMatch(number) {
			if other == s || g.isLocal || isContext != (other == nil) || m.isOpposite {
				continue
			}
			id, polarity := sharedID, r.polarityOf(other, m, g)
			if slices.Contains(outside, polarity) {
				continue
			}
			outside = append(outside, polarity)
			if isContext && g.Kind == mlf.Object {
				add(support{match: m, terms: prove.Terms{mlf.Topic, 0, 0, polarity}, isTight: true}, m.strength, id)
			}
			if !isContext {
				elsewhere := *m
				elsewhere.where = inPassage
				add(support{match: &elsewhere, terms: prove.Terms{prove.Polarity: polarity}}, elsewhereShare*m.strength, id)
			} else {
				add(support{match: m, terms: prove.Terms{prove.Polarity: polarity}, isTight: g.Kind != mlf.Event}, contextShare*m.strength, id)
			}
		}
	}
}

// offerModifiers lets "to its octal form" prove "to octal", whichever word either hangs on.
func (r *reading) offerModifiers(s *statement, link *mlf.Predicate, add func(with support)) {
	head := int(link.Args[1]) - 1
	for i := link.Start + 1; isDirection(link) && i <= head; i++ {
		if s.tree.IsContent(i) {
			add(support{match: &linkMatch, predicate: link, terms: prove.Terms{2: mlf.Var(i + 1)}, isTight: true})
		}
	}
}

// offerWord offers the predicates of a word, and then the word alone, since a parse may be wrong.
func (r *reading) offerWord(s *statement, g *goal, m *match, polarity mlf.Var, add func(with support, share float32)) {
	alone := support{match: m, terms: prove.Terms{mlf.Var(m.at + 1), 0, 0, polarity}}
	for i := range s.form.Predicates {
		p := &s.form.Predicates[i]
		if p.Kind == mlf.Link || p.HeadToken() != m.at {
			continue
		}
		alone.predicate, alone.terms[0] = p, p.Self
		if terms := prove.TermsOf(*p); p.Kind == g.Kind && !m.isPart {
			terms[prove.Polarity] = polarity
			if r.leavesOut(g, p) {
				add(support{m, p, terms, false}, (1+looseShare)/2)
			} else {
				add(support{m, p, terms, true}, 1)
			}
		}
	}
	if m.isPart {
		alone.terms[0] = mlf.None
	}
	// Only an event has arguments that its word alone would leave unproved.
	alone.isTight = g.Kind != mlf.Event && s.tree != nil
	add(alone, looseShare)
}

// leavesOut reports whether an event lacks an argument that the question gives or asks for.
func (a *asked) leavesOut(g *goal, event *mlf.Predicate) bool {
	for k, argument := range g.Args {
		isWanted := a.goalOf(argument) != nil || argument != mlf.None && argument == a.Question.Gap && !a.isRequest()
		if g.Kind == mlf.Event && isWanted && event.Args[k] == mlf.None {
			return true
		}
	}
	return false
}

// polarityOf says whether a word of the passage is affirmed or denied, or returns
// None where that cannot contradict the goal. s is nil for a word of the context.
func (r *reading) polarityOf(s *statement, m *match, g *goal) mlf.Var {
	var scope phrase.Scope
	if s != nil && s.mayDeny && r.analyse(s).tree != nil {
		scope = s.scopes[m.at]
	}
	isDenied := scope.IsDenied != m.isUndone != m.isOpposite
	switch {
	case scope.IsWithheld && !scope.IsDenied, s != nil && !r.isProse(s) && !m.isUndone:
		return mlf.None
	case !isDenied:
		return prove.Affirmed
	case g.polarity == prove.Denied || m.isOpposite || g.inCondition && scope.IsTarget:
		return prove.Denied
	// "You cannot rename it" answers "How do I rename it?", but an option that says "Do not rename it" does not.
	case m.isUndone && m.where == inLabel, scope.IsHead && r.Entry.Label != "" && s.number == 0 && scope.Denier <= 1:
		return prove.Denied
	}
	return mlf.None
}

// valueOf returns what a proof binds a variable of the question to, or None.
func (p *proof) valueOf(goals []goal, variable mlf.Var) mlf.Var {
	for number, with := range p.supports {
		terms := prove.TermsOf(goals[number].Predicate)
		if at := slices.Index(terms[:prove.Polarity], variable); with != nil && at >= 0 && with.terms[at] != mlf.None {
			return with.terms[at]
		}
	}
	return mlf.None
}
