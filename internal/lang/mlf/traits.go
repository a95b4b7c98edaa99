package mlf

import (
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Traits record what sort of statement a sentence makes. The eight commonest
// come first, since a bundle compresses each byte apart.
type Traits uint16

const (
	Action     Traits = 1 << iota // an imperative or a subjectless entry: "Specifies the port."
	Definition                    // "X is a Y", "X, a Y,", "X is called Y", "X - a Y"
	Fragment                      // no main verb
	Hedged                        // the main eventuality is modal, conditional or intensional
	RefersBack                    // its subject is "it", "they" or "this X"
	HasQuantity
	HasTime
	HasPlace
	Procedure // "To X, use Y", "Y lets you X", "You can X with Y"
	Negated
	StatesDefault
	HasReason
	Contrast // compares two things: "unlike", "whereas", "faster than"
	Interrogative
	StatesLimit // "at most", "up to", "the maximum"
	HasName     // a capitalised name, which may say who

	// TraitCount is the number of traits.
	TraitCount = iota
)

// TraitNames names each trait, by its bit.
var TraitNames = [TraitCount]string{
	"action", "definition", "fragment", "hedged", "anaphoric", "quantity", "time", "place",
	"procedure", "negated", "default", "reason", "contrast", "interrogative", "limit", "name",
}

// String names the traits, separated by spaces.
func (t Traits) String() string {
	var set []string
	for bit, name := range TraitNames {
		if t&(1<<bit) != 0 {
			set = append(set, name)
		}
	}
	return strings.Join(set, " ")
}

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
	if b.nodes[0].is(thirdPerson|demonstrative) || root.subject != absent && b.nodes[root.subject].is(thirdPerson|demonstrative) {
		b.traits |= RefersBack
	}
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
	text := b.words[i].Text
	switch {
	case n.tag == parse.Num && token.IsYear(text):
		traits |= HasTime
	case n.tag == parse.Num && !n.has(silent):
		traits |= HasQuantity
		if before := b.wordAt(i - 2); before == "up" || before == "at" || b.wordAt(i-1) == "than" {
			traits |= StatesLimit
		}
	case n.tag == parse.Propn && i > 0 && b.words[i-1].Tag == parse.Propn && isCapitalised(text) && isCapitalised(b.words[i-1].Text):
		traits |= HasName
	}
	if n.rel == parse.Appos && n.isNoun() && n.child != absent && b.isIndefinite(i) {
		traits |= Definition
	}
	if n.marker != absent && b.isIn(b.linkWord(n.marker), spatial|locative) &&
		(n.is(place) || b.words[i].Kind == token.Name || b.isIn(b.linkWord(n.marker), spatial)) {
		traits |= HasPlace
	}
	if n.is(reasonOpener) && b.lists.Phrase("reason-cue", func(offset int) string { return b.wordAt(i + int32(offset)) }) > 0 {
		traits |= HasReason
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
	if n.is(reason) && (n.word != "so" || n.rel == parse.Mark || b.wordAt(i-1) == ",") {
		traits |= HasReason
	}
	if n.is(contrast) {
		traits |= Contrast
	}
	if n.is(bound) {
		traits |= StatesLimit
	}
	return traits
}

func isCapitalised(text string) bool {
	return len(text) > 1 && text[0] >= 'A' && text[0] <= 'Z' && text[1] >= 'a'
}

func (b *builder) isIndefinite(noun int32) bool {
	word := b.wordAt(b.dependent(noun, parse.DetRel))
	return word == "a" || word == "an"
}
