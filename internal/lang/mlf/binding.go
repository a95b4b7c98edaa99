package mlf

import (
	"strings"

	"quoth/internal/lang/parse"
)

func (b *builder) isReflexive(i int32) bool {
	text := b.words[i].Text
	return strings.HasSuffix(text, "self") || strings.HasSuffix(text, "selves")
}

// binderOf returns the noun that a possessive or a reflexive most likely leans
// on: the X of "X and its Y", or else the subject of its clause.
func (b *builder) binderOf(pronoun int32) int32 {
	p := &b.nodes[pronoun]
	switch {
	case b.isReflexive(pronoun) && pronoun > 0 && b.nodes[pronoun-1].isNoun():
		return pronoun - 1
	case p.head == absent || p.rel != parse.NmodPoss && !b.isReflexive(pronoun):
		return absent
	}
	if owned := &b.nodes[p.head]; owned.rel == parse.Conj && owned.head != absent && b.nodes[owned.head].isNoun() {
		return owned.head
	}
	if subject := b.subjectOver(p.head); subject < pronoun {
		return subject
	}
	return absent
}

// subjectOver returns the grammatical subject, stated or understood, of the
// nearest clause at or above word i.
func (b *builder) subjectOver(i int32) int32 {
	for step := 0; i != absent && step < maxClimb; step++ {
		n := &b.nodes[i]
		switch {
		case n.has(hasSubject) && n.has(passive):
			return n.object
		case n.has(hasSubject):
			return n.subject
		case n.head == absent:
		case n.rel == parse.Xcomp && b.nodes[n.head].object != absent:
			return b.nodes[n.head].object
		case n.rel == parse.Acl && !n.has(infinitive) && n.marker == absent:
			return n.head
		}
		i = n.head
	}
	return absent
}

// excludes applies the syntactic filter: a plain pronoun cannot stand for another
// argument of its own verb, nor for a phrase that contains it.
func (b *builder) excludes(pronoun, noun int32) bool {
	p := &b.nodes[pronoun]
	if p.head == absent || b.isReflexive(pronoun) {
		return false
	}
	if b.isInside(pronoun, noun) {
		return true
	}
	if p.rel == parse.NmodPoss {
		return false
	}
	if b.nodes[b.nodes[noun].first].head == p.head && b.nodes[noun].rel != parse.NmodPoss {
		return true
	}
	subject := b.subjectOver(p.head)
	return !b.isSubject(pronoun) && subject != absent && b.nodes[subject].self == b.nodes[noun].self
}

// isInside reports whether a word is within the phrase that a noun heads.
func (b *builder) isInside(i, noun int32) bool {
	for step := 0; i != absent && step < maxClimb; step++ {
		n := &b.nodes[i]
		if n.rel == parse.Conj || n.rel == parse.Parataxis || n.rel == parse.Advcl || n.rel == parse.Appos {
			return false
		}
		if i = n.head; i == noun {
			return true
		}
	}
	return false
}

// clausesBetween counts the clauses with their own subject that lie between two words.
func (b *builder) clausesBetween(from, to int32) (count int32) {
	for i := max(from+1, to-maxReach); i < to; i++ {
		if b.nodes[i].has(hasSubject) && i != b.nodes[from].head {
			count++
		}
	}
	return count
}
