package fivew

import (
	"slices"
	"strings"

	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/order"
)

// systemB reads the answers off the logical forms of two parses and keeps the
// sounder set. If neither has a verb, it splits the string.
func (s *sentence) systemB() *frame {
	best, other := s.readForm(s.bySpeech), s.readForm(s.byClient)
	if other.soundness() > best.soundness() {
		best, other.method = other, 1
	}
	if best.verb == none {
		return s.splitAtVerb()
	}
	return best
}

// soundness favours a frame with a verb, then one whose verb is the root, then one with a subject.
func (f *frame) soundness() int {
	if f.verb == none {
		return 0
	}
	worth := 1
	if f.view.isFinite(f.view.Root) {
		worth += 2
	}
	if f.isPassive || slices.Contains(f.owners, Who) {
		worth++
	}
	return worth
}

// relations are the words that a logical form ties to one predicate.
type relations struct {
	subject, object int
	others          []int
}

// relate looks up a clause in a logical form, which has undone the passive, passed
// subjects down to "to" clauses and kept both readings of a doubtful attachment.
func (v *view) relate(c clause) relations {
	discourse := mlf.Discourse{Grammar: lang.English().Logic, Options: mlf.Options{NoPronouns: true, NoNominalisations: true, NoCoordination: true}}
	wordOf := func(variable mlf.Var) int { return max(int(variable)-1, none) }
	r := relations{subject: none, object: none}
	for _, p := range discourse.Form(parse.Tree{Words: v.Words}).Predicates {
		governor, dependent := wordOf(p.Args[0]), wordOf(p.Args[1])
		if p.Kind == mlf.Property {
			dependent = p.HeadToken()
		}
		switch {
		case p.Kind == mlf.Event && p.HeadToken() == c.head:
			r.subject, r.object = governor, dependent
		case p.Kind == mlf.Event || p.Kind == mlf.Object || dependent == none:
		case dependent == c.head && c.verb != c.head:
			r.subject = governor
		case (governor == c.head || governor == c.outer) && dependent != c.head && v.mayTag(dependent):
			r.others = append(r.others, dependent)
		}
	}
	// The form names "the ls command" by its "ls", and leaves "I" and "you" open.
	r.subject, r.object = v.dependentAbove(c, r.subject), v.dependentAbove(c, r.object)
	if c.structure == passive {
		r.subject, r.object = v.agent(c), c.subject
	} else if c.structure != active || !v.Has(r.subject, parse.Nsubj, parse.Csubj) {
		r.subject = c.subject
	}
	return r
}

// dependentAbove returns the dependent of a clause whose phrase holds word i.
func (v *view) dependentAbove(c clause, i int) int {
	for _, dependent := range c.dependents {
		if i != none && v.Covers(dependent, i) {
			return dependent
		}
	}
	return none
}

// readForm maps the logical subject to who, the verb and its core argument to
// what, and the other relations by their words.
func (s *sentence) readForm(v *view) *frame {
	top := v.topPredicate()
	if top == none {
		return s.newFrame(v)
	}
	c := v.clauseAt(top)
	f, r := s.open(v, c), v.relate(c)
	f.give(r.object, What)
	for _, i := range c.dependents {
		isComplement := c.verb != c.head && i > c.verb && !v.mayTag(i) && !v.Has(i, parse.Discourse, parse.Vocative, parse.Expl)
		if isComplement {
			f.give(i, What)
		} else if v.mayTag(i) && !v.isOtherClause(i) && !slices.Contains(r.others, i) {
			r.others = append(r.others, i) // a relation that the form has no word for
		}
	}
	// From left to right, so that a phrase inside another is given out after it.
	order.Sort(r.others, func(a, b *int) int { return v.First(*a) - v.First(*b) })
	for _, i := range r.others {
		f.tag(c, i) // for the combiners alone
		if role := v.linkRole(c, i); isAdjunct(role) {
			f.give(i, fieldOf(role))
		} else if v.isCoreArgument(c, r, i) {
			f.give(i, What)
		}
	}
	if f.isPassive && r.subject != none {
		f.giveAgent(r.subject)
	} else {
		f.give(r.subject, Who)
	}
	return f
}

// linkRole says what a relation means, by its preposition and the class of its noun.
func (v *view) linkRole(c clause, i int) phrase.Role {
	role := v.Entity(i)
	switch {
	case v.Has(i, parse.Obj, parse.Iobj, parse.Xcomp, parse.Ccomp, parse.Conj, parse.Appos, parse.Acl, parse.AclRelcl):
		return phrase.NoRole // an argument, whatever it names: "spent a week"
	case role == phrase.Reason && c.verb != c.head && i > c.head && v.IsOneOf(v.Marker(i), "to for"):
		return phrase.NoRole // "is glad to help"
	case role == phrase.Time && i == c.head-1 && c.verb != c.head && v.IsNoun(i):
		return phrase.NoRole // "is two years old"
	}
	return role
}

// isCoreArgument reports whether relation i completes the predicate. Where there
// is no object a preposition may, as in "depends on the size".
func (v *view) isCoreArgument(c clause, r relations, i int) bool {
	switch {
	case i < c.verb || v.Has(i, parse.Parataxis) || v.Is(v.Marker(i), phrase.Condition):
		return false
	case c.verb != c.head:
		return true
	case v.Has(i, parse.Obj, parse.Iobj, parse.Xcomp, parse.Ccomp):
		return true
	}
	return r.object == none && !v.Has(i, parse.Conj) || v.IsOneOf(v.Marker(i), "of about") || v.First(i) == c.head+1 && i < r.object
}

// splitAtVerb needs no parse: who is all before the first word that can only be
// a finite verb, and what runs from there to the next comma or conjunction.
func (s *sentence) splitAtVerb() *frame {
	f := s.newFrame(s.bySpeech)
	f.method = 2
	for i, word := range s.folded {
		isInflected := strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "s")
		isModifier := s.bySpeech.Tag(i) == parse.Adj || s.bySpeech.Has(i, parse.Amod)
		isModified := s.bySpeech.Tag(i-1) == parse.Adj || s.bySpeech.Tag(i-1) == parse.Det
		isVerb := s.wordNetGrade(i, parse.VerbReading) == 3 && isInflected && i > 0 && !isModifier && !isModified
		if isVerb || slices.Contains([]string{"is", "are", "am", "was", "were", "has", "have", "had", "does", "did", "would", "should"}, word) {
			f.verb = i
			break
		}
	}
	if f.verb == none {
		return f
	}
	first, last := f.verb, f.verb
	for first > 0 && !s.endsClause(first-1) {
		first--
	}
	for last+1 < len(s.tokens) && !s.endsClause(last+1) {
		last++
		f.isNegated = f.isNegated || s.bySpeech.Negates(last)
	}
	f.giveTokens(run{first, f.verb - 1}, Who)
	f.giveTokens(run{f.verb, last}, What)
	return f
}

func (s *sentence) endsClause(i int) bool {
	return slices.Contains([]string{",", ";", ":", "but", "because", "if"}, s.word(i))
}
