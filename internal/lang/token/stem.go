package token

import (
	"strings"
	"sync/atomic"

	"github.com/kljensen/snowball/english"
)

type stemmed struct{ word, stem string }

// recentStems spares most calls to the stemmer, which takes microseconds. A word
// has one slot, and replaces whatever is there.
var recentStems [1 << 14]atomic.Pointer[stemmed]

// stem returns the stem of a plain, folded word.
func stem(word string) string {
	var hash uint32
	for i := range len(word) {
		hash = hash*31 + uint32(word[i])
	}
	slot := &recentStems[hash%uint32(len(recentStems))]
	if recent := slot.Load(); recent != nil && recent.word == word {
		return recent.stem
	}
	word = strings.Clone(word) // or it would keep its whole text alive
	result := &stemmed{word, english.Stem(Base(word), true)}
	slot.Store(result)
	return result.stem
}
