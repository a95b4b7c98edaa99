package mlf

import (
	"strings"

	"quoth/internal/lang/lexicon"
)

// class is a set of the lexicon's lists; english/grammar.txt describes each.
type class uint64

const (
	function class = 1 << iota
	personal
	singularPronoun
	pluralPronoun
	humanPronoun
	relative
	wh
	demonstrative
	article
	negation
	modal
	condition
	intensional
	enabling
	using
	imperative
	seeking
	container
	naming
	meaning
	impersonal
	shell
	person
	indefinite
	speaking
	collective
	category
	generic
	syntax
	reserved
	attribute
	place
	timeWord
	reason
	contrast
	bound
	mergedLink
	phrasal
	nominal
	agent
	determiner
	objectOpener
	supporting
	auxiliary
	preverbal
	limit
	spatial
	locative
	reasonOpener

	thirdPerson = singularPronoun | pluralPronoun | humanPronoun
)

// classNames follows the order of the constants above.
const classNames = `function personal singular-pronoun plural-pronoun human-pronoun relative wh demonstrative
article negation modal condition intensional enabling using imperative seeking container
naming meaning impersonal shell person indefinite speaking collective
category generic syntax reserved attribute place time reason-marker contrast bound link phrasal nominal agent
determiner object-opener supporting auxiliary preverbal limit spatial locative reason-cue`

// entry is what the lexicon knows about a lemma.
type entry struct {
	class class
	// other is the link that a preposition merges into, or a noun's verb.
	other     string
	particles []particle
}

// particle completes a phrasal verb, which then means the same as verb.
type particle struct{ word, verb string }

var unknownWord = new(entry)

// Grammar builds logical forms by a language's lexicon and frames. It is safe for concurrent use.
type Grammar struct {
	lists   lexicon.Lexicon
	entries lexicon.Table[*entry]
	frames  []frame
}

// NewGrammar returns the grammar of a lexicon and a file of frames.
func NewGrammar(lists lexicon.Lexicon, frames string) *Grammar {
	g := &Grammar{lists: lists, frames: readFrames(frames)}
	for bit, name := range strings.Fields(classNames) {
		for _, item := range lists.List(name) {
			g.addEntry(item, 1<<bit)
		}
	}
	return g
}

func (g *Grammar) lookup(lemma string) *entry {
	if e := g.entries.Get(lemma); e != nil {
		return e
	}
	return unknownWord
}

// isIn reports whether a folded word is in any of the classes.
func (g *Grammar) isIn(word string, c class) bool { return g.lookup(word).class&c != 0 }

func (g *Grammar) addEntry(item string, c class) {
	word, other, _ := strings.Cut(item, "=")
	word, second, isPhrase := strings.Cut(word, "+")
	e := g.entries.Get(word)
	if e == nil {
		e = new(entry)
		*g.entries.At(word) = e
	}
	e.class |= c
	if isPhrase && other != "" {
		e.particles = append(e.particles, particle{second, other})
	} else if other != "" {
		e.other = other
	}
}

// adjectiveOf turns "securely" into "secure". It handles only the endings whose
// removal is safe; the stemmer sees to the rest.
func adjectiveOf(adverb string) string {
	stem, ok := strings.CutSuffix(adverb, "ly")
	if !ok || len(stem) < 5 {
		return adverb
	}
	for _, ending := range [...]string{"e", "nt", "ct", "ous", "ful", "it"} {
		if strings.HasSuffix(stem, ending) {
			return stem
		}
	}
	return adverb
}
