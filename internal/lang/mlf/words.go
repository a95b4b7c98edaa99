package mlf

import (
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// readWord settles what one word stands for, once its dependents are known.
func (b *builder) readWord(i int32) {
	n := &b.nodes[i]
	switch {
	case n.has(inTerm):
	case n.is(personal):
		n.self = None
	case n.is(demonstrative) && n.rel != parse.DetRel && !b.NoPronouns && !b.isQuestion:
		n.self = Topic
	case n.word == "one" || n.word == "zero":
		b.readQuantifier(i)
	case n.tag == parse.Adj && !n.has(hasSubject) && n.rel == parse.Amod && isParticiple(n.word):
		n.tag = parse.Verb
	case n.tag == parse.Adv:
		n.word = adjectiveOf(n.word)
	case n.is(category) && n.isNoun():
		b.readCategory(i)
	}
	if n.isVerb() {
		b.readVerb(i)
	}
	if n.is(relative) && n.self != None {
		b.readRelative(i)
	}
	if n.marker != absent && n.isClause() && b.nodes[n.marker].is(condition) || n.is(condition) && n.rel == parse.Advmod {
		b.noteCondition(i)
	}
}

// readQuantifier silences "one or more", and the "one" of "how does one".
func (b *builder) readQuantifier(i int32) {
	if b.wordAt(i+1) == "or" && i+2 < b.len() && strings.EqualFold(b.words[i+2].Text, "more") {
		b.nodes[i].flags |= silent
		b.nodes[i+2].flags |= silent
	} else if n := &b.nodes[i]; n.tag == parse.Pron {
		n.self = None
		n.flags |= silent
	}
}

// readCategory gives "the ls command" and "the option -r" the variable of their
// name, and "this option" that of the entry.
func (b *builder) readCategory(i int32) {
	n := &b.nodes[i]
	if n.start != i {
		return
	}
	for c := n.child; c != absent; c = b.nodes[c].sibling {
		d := &b.nodes[c]
		switch {
		case d.is(demonstrative) && d.rel == parse.DetRel && !b.NoPronouns && !b.isQuestion:
			n.self = Topic
		case (c == i-1 || c == i+1) && b.namesCategory(c, i):
			n.self = d.self
			n.flags |= aliased
			d.flags |= aliased
			return
		}
	}
}

// namesCategory tells "the len function" from "a Python function".
func (b *builder) namesCategory(name, noun int32) bool {
	d, n, w := &b.nodes[name], &b.nodes[noun], &b.words[name]
	if d.rel == parse.Conj || d.rel == parse.NmodPoss || d.rel == parse.Nsubj || n.rel == parse.Compound || !d.isNoun() || d.has(silent) {
		return false
	}
	if w.Kind == token.Name {
		return true
	}
	isCapitalised := w.Text[0] <= 'Z' && !isCapitals(w.Text)
	return !isCapitalised && (d.tag == parse.Propn || n.is(syntax) && name < noun)
}

func (b *builder) readVerb(i int32) {
	n := &b.nodes[i]
	if n.has(copular) { // "is connected", read as a copula
		n.flags &^= copular
		if n.object == absent && b.isPastParticiple(i) {
			n.flags |= passive
		}
	}
	isModifier := n.rel == parse.Amod || n.rel == parse.Acl || n.rel == parse.Advcl || n.rel == parse.Compound
	isPassiveConjunct := n.first != i && b.nodes[n.first].has(passive)
	isFragment := n.head == absent && !b.isQuestion
	if (isModifier || isPassiveConjunct || isFragment) && !n.has(hasSubject|hasAux|infinitive) && n.object == absent &&
		(b.isPastParticiple(i) || n.rel == parse.Amod && !b.isGerund(i)) {
		n.flags |= passive
	}
	if b.wordAt(i+1) == "rid" && b.wordAt(i+2) == "of" && b.nodes[i+2].head != absent {
		n.object = b.nodes[i+2].head
		b.nodes[i+1].flags |= silent
		b.nodes[n.object].marker = absent
	}
	if n.has(passive) {
		if n.object == absent {
			n.object = n.subject
		}
		n.subject = b.agentOf(i)
	}
}

// agentOf finds the "by" phrase of a passive verb.
func (b *builder) agentOf(verb int32) int32 {
	for c := b.nodes[verb].child; c != absent; c = b.nodes[c].sibling {
		d := &b.nodes[c]
		if (d.rel == parse.OblAgent || d.rel == parse.Obl) && b.wordAt(d.marker) == "by" && d.word != "default" {
			d.rel = parse.OblAgent
			return c
		}
	}
	return absent
}

// readRelative gives a relative pronoun the variable of the noun that its clause modifies.
func (b *builder) readRelative(i int32) {
	n := &b.nodes[i]
	if n.rel == parse.Mark || n.rel == parse.DetRel {
		return
	}
	clause := n.head
	for step := 0; clause > i && step < 3; step++ {
		c := &b.nodes[b.nodes[clause].first]
		if (c.rel == parse.AclRelcl || c.rel == parse.Acl) && c.head != absent && c.head < i {
			n.self = b.referent(c.head)
			return
		}
		clause = c.head
	}
}

// referent is the variable that a clause attached to a noun is about. In "rm is a
// tool that removes files", it is rm.
func (b *builder) referent(noun int32) Var {
	n := &b.nodes[noun]
	if n.has(copular) && n.subject != absent && !b.nodes[n.subject].is(thirdPerson|wh) {
		return b.nodes[n.subject].self
	}
	return n.self
}

// noteCondition marks a condition and the clause that depends on it.
func (b *builder) noteCondition(i int32) {
	if b.nodes[i].rel == parse.Advmod { // "when" hangs on its clause as an adverb
		marker := i
		if i = b.nodes[i].head; i == absent || b.nodes[i].rel != parse.Advcl {
			return
		}
		b.nodes[i].marker = marker
	}
	n := &b.nodes[i]
	n.flags |= conditional
	// "When it finishes, it uploads the logs" still says what happens.
	if word := b.wordAt(n.marker); n.rel == parse.Advcl && n.head != absent && (word == "if" || word == "unless") {
		b.nodes[n.head].flags |= conditional
	}
}

func (b *builder) wordAt(i int32) string {
	if i < 0 || i >= b.len() {
		return ""
	}
	return b.nodes[i].word
}

func (b *builder) isGerund(i int32) bool {
	return strings.HasSuffix(b.words[i].Text, "ing") && !strings.HasSuffix(b.nodes[i].word, "ing")
}

// isPastParticiple goes by the word's form: "deleted" or "written", but not "set".
func (b *builder) isPastParticiple(i int32) bool {
	text := b.words[i].Text
	if isParticiple(text) || strings.EqualFold(text, "used") {
		return true
	}
	n := &b.nodes[i]
	if strings.EqualFold(text, n.word) {
		return n.rel == parse.Acl || n.has(copular)
	}
	return !strings.HasSuffix(text, "s") && !b.isGerund(i)
}
