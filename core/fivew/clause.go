package fivew

import (
	"slices"
	"strings"

	"quoth/internal/lang/parse"
)

// structure is the kind of a clause, which decides where its answers lie.
type structure uint8

const (
	noClause structure = iota
	active
	subjectless // an imperative, or "Hope to see you"
	passive
	copular
	existential // "There is a problem"; also "It is wise to wait"
	equative    // "The trouble is that it fails"
)

// clause is a predicate in a view. Its numbers are words of that view.
type clause struct {
	// head is the main verb, or the complement of a copula. It is outer too,
	// except after "going to", "have to" and "used to", which are then outer.
	head, outer int
	verb        int // head, or its copula
	subject     int
	dependents  []int // of both head and outer
	structure   structure
}

func (v *view) clauseAt(i int) clause {
	c := clause{head: i, outer: i, subject: v.Subject(i), dependents: v.Children(i), structure: active}
	if inner := v.Child(i, parse.Xcomp); v.isSemiModal(i) && v.IsClause(inner) && v.Lemma(i+1) == "to" {
		c.head = inner
		c.dependents = slices.DeleteFunc(slices.Concat(v.Children(i), v.Children(inner)), func(d int) bool { return d == inner })
	}
	copula := v.Child(c.head, parse.Cop)
	if v.isEquative(c, copula) {
		c.dependents = c.dependents[:slices.Index(c.dependents, copula)]
		c.verb, c.structure = copula, equative
		return c
	}
	postponed := v.postponedSubject(c, copula)
	switch c.verb = c.head; {
	case postponed != none:
		c.subject, c.structure = postponed, existential
	case v.IsPassive(c.head):
		c.structure = passive
	case v.Child(i, parse.Expl) != none:
		c.structure = existential
	case copula != none:
		c.structure = copular
	case c.subject == none:
		c.structure = subjectless
	}
	if copula != none && v.Tag(c.head) != parse.Verb {
		c.verb = copula
	}
	return c
}

// isEquative reports whether a copula has a whole clause for its complement.
func (v *view) isEquative(c clause, copula int) bool {
	return copula != none && c.subject != none && c.subject < copula && c.head == c.outer &&
		slices.ContainsFunc(c.dependents, func(i int) bool {
			return i > copula && i < c.head && v.Has(i, parse.Mark, parse.Nsubj, parse.NsubjPass)
		})
}

// postponedSubject finds the clause that a dummy "it" stands for: "to wait" in "It is wise to wait".
func (v *view) postponedSubject(c clause, copula int) int {
	if v.Lemma(c.subject) != "it" || (copula == none || v.Tag(c.head) != parse.Adj) && v.Lemma(c.head) != "take" {
		return none
	}
	for _, i := range c.dependents {
		if i > c.head && v.Has(i, parse.Csubj, parse.Ccomp, parse.Xcomp, parse.Advcl) && v.IsOneOf(v.First(i), "to that for") {
			return i
		}
	}
	return none
}

func (v *view) isSemiModal(i int) bool {
	word := strings.ToLower(v.Words[i].Text)
	return v.Lemma(i) == "have" || word == "going" || word == "used" && !v.IsPassive(i)
}

// isFinite reports whether word i heads a clause that could stand alone.
func (v *view) isFinite(i int) bool {
	if !v.IsClause(i) {
		return false
	}
	if v.Subject(i) != none || v.Child(i, parse.AuxRel, parse.AuxPass, parse.Cop) != none {
		return true
	}
	return !strings.HasSuffix(v.Words[i].Text, "ing") || strings.HasSuffix(v.Lemma(i), "ing")
}

// topPredicate returns the root or, if that is no clause, the highest clause that
// is not marked as subordinate: in "Great place, I love it" that of "love".
func (v *view) topPredicate() int {
	if v.isFinite(v.Root) {
		return v.Root
	}
	best, least := none, len(v.Words)*2
	for i := range v.Words {
		if !v.isFinite(i) || v.Subject(i) == none && !v.Has(i, parse.Conj, parse.Parataxis) || v.isEmbedded(i) {
			continue
		}
		depth := 0
		for above := i; above != v.Root; above = v.Head(above) {
			depth++
		}
		if v.Marker(i) != none {
			depth += 2
		}
		if depth < least {
			best, least = i, depth
		}
	}
	return best
}

// isEmbedded recognises the clause of "the file that I saved", which leaves that a fragment.
func (v *view) isEmbedded(i int) bool {
	return v.Has(i, parse.AclRelcl) && v.IsOneOf(v.First(i), "that which who whom whose")
}

// agent returns the by-phrase of a passive clause.
func (v *view) agent(c clause) int {
	for _, i := range c.dependents {
		if c.structure == passive && v.Lemma(v.Marker(i)) == "by" && v.Has(i, parse.OblAgent, parse.Obl) && v.isDoer(i) {
			return i
		}
	}
	return none
}

// isDoer is false for the nouns of "by Friday", "by default" and "by email".
func (v *view) isDoer(i int) bool {
	return !isAdjunct(v.Entity(i)) && !v.IsOneOf(i, "default hand email mail phone accident mistake far now then")
}
