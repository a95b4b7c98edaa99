package mlf

import (
	"strings"

	"quoth/internal/lang/parse"
)

// maxExtraposed is how far after a pleonastic "it" its real subject may start.
const maxExtraposed = 12

// isPleonastic recognises the "it" of "it is possible to", "it seems that" and
// "makes it easy to". It reads the words that follow as well as the tree, since
// the parser often misplaces the clause that is the real subject.
func (b *builder) isPleonastic(i int32) bool {
	n := &b.nodes[i]
	if !strings.EqualFold(b.words[i].Text, "it") || n.head == absent {
		return false
	}
	if n.rel == parse.Expl || b.isSubject(i) && b.dependent(n.head, parse.Csubj) > i {
		return true
	}
	predicate := n.head
	if !b.isSubject(i) {
		if predicate = i + 1; predicate == b.len() || b.nodes[predicate].tag != parse.Adj {
			return false
		}
	}
	p := &b.nodes[predicate]
	switch {
	case predicate < i:
		return false
	case p.has(passive) && b.wordAt(predicate+1) == "that" && b.nodes[predicate+1].rel == parse.Mark:
		return true // "it has been proposed that": the passive has used up the object
	case p.isVerb() && !p.is(impersonal):
		return false
	}
	return b.isExtraposedAfter(predicate, min(b.len(), i+maxExtraposed))
}

// isExtraposedAfter looks between a predicate and end for a clause that is its real subject.
func (b *builder) isExtraposedAfter(predicate, end int32) bool {
	p := &b.nodes[predicate]
	for k := predicate + 1; k < end && b.nodes[k].tag != parse.Punct; k++ {
		switch d := &b.nodes[k]; {
		case d.word == "that" && d.rel == parse.Mark, d.word == "whether", d.word == "how", d.word == "why":
			return true
		case d.word == "to" && d.rel == parse.Mark:
			// "It is able to" and "it seems to" have a real subject.
			return p.is(impersonal) && (!p.isVerb() || p.word == "take" || p.word == "make" || p.word == "recommend") && p.word != "likely"
		case d.isVerb() || d.tag == parse.Cconj && b.nodes[k-1].tag != parse.Adj:
			return false
		}
	}
	return false
}
