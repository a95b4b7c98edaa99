package mlf

import (
	"quoth/core/parse"
	"quoth/core/token"
)

// noteTraits adds the traits that the building of predicates did not come across.
func (b *builder) noteTraits() {
	for i := range b.len() {
		b.traits |= b.wordTraits(i)
	}
	if b.root == absent {
		return
	}
	main := b.root
	if after := b.dependent(main, parse.Parataxis); after != absent && !b.nodes[main].isClause() {
		main = after // "Warning: this removes the file."
	}
	root := &b.nodes[main]
	if !root.isClause() {
		b.traits |= Fragment
		return
	}
	if root.isVerb() && !root.has(hasSubject) {
		b.traits |= Action
	}
	if root.has(copular) && root.isNoun() && root.marker == absent && !root.has(negated) && root.args[subjectRole].value != None {
		b.traits |= Definition
	}
	if b.isNegated(main) {
		b.traits |= Negated
	}
	if root.has(modalised|conditional) || root.is(intensional) && b.dependent(main, parse.Xcomp) != absent {
		b.traits |= Hedged
	}
	if root.has(modalised) && root.subject != absent && b.nodes[root.subject].is(personal) {
		b.traits |= Procedure
	}
}

func (b *builder) wordTraits(i int32) (traits Traits) {
	n := &b.nodes[i]
	if n.tag == parse.Num && !n.has(silent) {
		traits |= HasQuantity
	}
	if n.rel == parse.Appos && n.isNoun() && n.child != absent && b.isIndefinite(i) {
		traits |= Definition
	}
	if n.marker != absent && isPlacePreposition(b.linkWord(n.marker)) &&
		(n.is(place) || b.words[i].Kind == token.Name || !isAbstractPreposition(b.linkWord(n.marker))) {
		traits |= HasPlace
	}
	if n.class == 0 {
		return traits
	}
	if n.word == "default" {
		traits |= StatesDefault
	}
	if n.is(timeWord) && (!n.isNoun() || n.marker != absent || n.rel == parse.OblUnmarked) && !n.isVerb() || n.word == "when" {
		traits |= HasTime
	}
	if n.is(reason) || n.word == "so" && (n.rel == parse.Mark || b.wordAt(i-1) == ",") {
		traits |= HasReason
	}
	if n.is(contrast) {
		traits |= Contrast
	}
	return traits
}

func (b *builder) isIndefinite(noun int32) bool {
	word := b.wordAt(b.dependent(noun, parse.DetRel))
	return word == "a" || word == "an"
}

func isPlacePreposition(word string) bool {
	switch word {
	case "under", "behind", "beside", "near", "above", "outside":
		return true
	}
	return isAbstractPreposition(word)
}

// isAbstractPreposition lists those that name a place only with the right noun.
func isAbstractPreposition(word string) bool {
	return word == "in" || word == "at" || word == "on" || word == "to" || word == "from"
}
