package terms

import (
	"strings"
	"sync"

	"quoth/internal/lang/english"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
)

// class is a set of the classes that english/packer.txt describes, and of those below.
type class uint16

const (
	determiner class = 1 << iota
	preposition
	closer
	verbal
	subordinator
	plain
	vague
	credit

	content  // may be part of a term
	pause    // punctuation that ends a phrase
	plural   // ends in the s of a plural or a verb
	singular // "a" or "an"
)

var classes = sync.OnceValue(func() *lexicon.Table[class] {
	all := lexicon.Classes[class](english.PackerWords(), "determiner preposition closer verbal subordinator plain vague credit")
	*all.At("a") |= singular
	*all.At("an") |= singular
	return all
})

// word is one spelling, with the evidence for its part of speech.
type word struct {
	key          string
	hash, folded uint64 // of its key, and of its spelling without case
	class        class
	usage        // on the page in hand
}

type usage struct{ count, asNoun, asVerb int }

func (u *usage) add(other usage) {
	u.count += other.count
	u.asNoun += other.asNoun
	u.asVerb += other.asVerb
}

func (w *word) is(c class) bool { return w.class&c != 0 }

func classify(text string) class {
	folded := token.Fold(text)
	c := classes().Get(folded)
	isAdverb := len(folded) > 5 && strings.HasSuffix(folded, "ly") && !strings.HasSuffix(folded, "mbly") && folded != "family"
	if c&plain == 0 && !isAdverb && len(folded) > 1 {
		c |= content
	}
	if mlf.EndsLikePlural(folded) {
		c |= plural
	}
	return c
}

// hashOf is FNV-1a, which is the same in every process.
func hashOf(key string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(key) {
		hash = (hash ^ uint64(key[i])) * 1099511628211
	}
	return hash
}

// extend returns the hash of a phrase with one more word.
func extend(phrase, word uint64) uint64 {
	hash := (phrase ^ word) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

func hashOfKeys(keys []string) uint64 {
	var hash uint64
	for _, key := range keys {
		hash = extend(hash, hashOf(key))
	}
	return hash
}
