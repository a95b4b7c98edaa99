package index

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
	"quoth/pack/internal/similar"
	"quoth/pack/internal/thesaurus"
)

const (
	minGluedWord = 3
	// maxGluedWords keeps a long name from being read as a string of abbreviations.
	maxGluedWords = 3
)

// gluedWords returns the keys of the words that a token runs together, as
// "os.getsize" and "isascii" do. The table of known words has common names too,
// so in code only the thesaurus says that a word is an ordinary one.
func gluedWords(t token.Token) (keys []string) {
	for word := range strings.FieldsFuncSeq(t.Text, func(r rune) bool { return !unicode.IsLetter(r) }) {
		// A name in mixed case has its parts already.
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		if !bundle.IsSpellable(word) {
			continue
		}
		if key := token.Key(word); inThesaurus()[key] || t.Kind != token.Name && isKnown(key) {
			continue
		}
		var words []string
		for count := 2; count <= maxGluedWords && words == nil; count++ {
			words = splitGlued(word, count)
		}
		for _, word := range slices.DeleteFunc(words, token.IsStop) {
			keys = append(keys, token.Key(word))
		}
	}
	return keys
}

// splitGlued cuts a text into so many words, the first as short as it can be.
func splitGlued(text string, count int) []string {
	isWord := func(word string) bool {
		return token.IsStop(word) || len(word) >= minGluedWord && isKnown(token.Key(word))
	}
	if count == 1 && isWord(text) {
		return []string{text}
	}
	for end := 2; count > 1 && end <= len(text)-minGluedWord; end++ {
		if !isWord(text[:end]) {
			continue
		}
		if rest := splitGlued(text[end:], count-1); rest != nil {
			return append([]string{text[:end]}, rest...)
		}
	}
	return nil
}

func isKnown(key string) bool {
	_, found := slices.BinarySearchFunc(similar.Words(), key, func(word similar.Word, key string) int { return strings.Compare(word.Key, key) })
	return found
}

var inThesaurus = sync.OnceValue(func() map[string]bool {
	keys := map[string]bool{}
	thesaurus.Each(func(key, _ string, _ []thesaurus.Relation) { keys[key] = true })
	return keys
})
