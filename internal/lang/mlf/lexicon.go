package mlf

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed words.txt
var wordsFile string

// class is a set of the word classes in words.txt, which describes each.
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
	measured
	mergedLink
	phrasal
	nominal
	agent

	thirdPerson = singularPronoun | pluralPronoun | humanPronoun
)

// classNames follows the order of the constants above.
const classNames = `function personal singular-pronoun plural-pronoun human-pronoun relative wh demonstrative
article negation modal condition intensional enabling using imperative seeking container
naming meaning impersonal shell person indefinite speaking collective
category generic syntax reserved attribute place time reason contrast bound measured link phrasal nominal agent`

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

type lexicon map[string]*entry

func (l lexicon) lookup(lemma string) *entry {
	if e := l[lemma]; e != nil {
		return e
	}
	return unknownWord
}

var english = sync.OnceValue(func() lexicon {
	words, names := make(lexicon, 1024), strings.Fields(classNames)
	var current class
	for line := range dataLines(wordsFile) {
		if line[0] == '[' {
			current = 1 << slices.Index(names, strings.Trim(line, "[]"))
			continue
		}
		for item := range strings.FieldsSeq(line) {
			words.add(item, current)
		}
	}
	return words
})

func (l lexicon) add(item string, c class) {
	word, other, _ := strings.Cut(item, "=")
	word, second, isPhrase := strings.Cut(word, "+")
	e := l[word]
	if e == nil {
		e = new(entry)
		l[word] = e
	}
	e.class |= c
	if isPhrase {
		e.particles = append(e.particles, particle{second, other})
	} else if other != "" {
		e.other = other
	}
}

// dataLines yields the lines of a data file that are neither blank nor comments.
func dataLines(file string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for line := range strings.Lines(file) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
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
