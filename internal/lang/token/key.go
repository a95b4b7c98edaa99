package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxKeyBytes cuts hashes and other blobs, which no reader types in full.
const maxKeyBytes = 64

// Key returns the index key of one token. Words are folded and stemmed. Names
// keep their punctuation, so C++ is not C, and short flags keep their case.
func Key(word string) string {
	if len(word) == 2 && word[0] == '-' {
		return word
	}
	key := Fold(word)
	if isPlainWord(key) && len(key) <= maxKeyBytes {
		return stem(key)
	}
	if name, _, isCall := strings.Cut(key, "("); isCall && name != "" && !strings.Contains(name, " ") {
		return Key(name)
	}
	if len(key) > 2 && key[0] == 'v' && key[1] >= '0' && key[1] <= '9' && strings.Contains(key, ".") {
		key = key[1:]
	}
	if len(key) > maxKeyBytes {
		key = strings.ToValidUTF8(key[:maxKeyBytes], "")
	}
	return key
}

func isPlainWord(folded string) bool {
	for i := range len(folded) {
		if folded[i] < 'a' || folded[i] > 'z' {
			return false
		}
	}
	return folded != ""
}

// Lookup is the set of keys under which a token is found.
type Lookup struct {
	// Whole is the token's own key. It is empty for punctuation, and for tokens
	// that are only ever found by their pieces.
	Whole string
	// Pieces are whole names inside it: the words of a span of code, a path's
	// file name, or the characters and character pairs of unspaced text.
	Pieces []string
	// Parts are the words that a name is built from: "max" and "size" in maxSize.
	Parts []string
}

// Keys returns the keys under which t is found.
func Keys(t Token) Lookup {
	switch t.Kind {
	case Punct:
		return Lookup{}
	case Ideograph:
		return Lookup{Pieces: characterPairs(Fold(t.Text))}
	}
	// Most tokens are plain words, which have no parts.
	if len(t.Text) > 1 && (isLower(t.Text[0]) || isUpper(t.Text[0])) && isPlainWord(t.Text[1:]) {
		return Lookup{Whole: Key(t.Text)}
	}
	if strings.ContainsAny(t.Text, " (=") {
		if inner := Tokenize(t.Text, nil); len(inner) > 1 {
			return phraseKeys(inner)
		}
	}
	lookup := Lookup{Whole: Key(t.Text)}
	if cut := strings.LastIndexAny(t.Text, `/\`); cut >= 0 && strings.Contains(t.Text[cut+1:], ".") {
		lookup.Pieces = []string{Key(t.Text[cut+1:])}
	}
	for _, part := range nameParts(t.Text) {
		if key := Key(part); key != lookup.Whole && !IsStop(Fold(part)) {
			lookup.Parts = append(lookup.Parts, key)
		}
	}
	return lookup
}

// phraseKeys gathers the keys of the tokens inside a span of code. Each is
// shorter than the span, so the recursion through Keys ends.
func phraseKeys(inner []Token) Lookup {
	var lookup Lookup
	for _, t := range inner {
		if strings.ContainsAny(t.Text, " (=") {
			t.Text = t.Text[:strings.IndexAny(t.Text, " (=")]
		}
		keys := Keys(t)
		if keys.Whole != "" {
			lookup.Pieces = append(lookup.Pieces, keys.Whole)
		}
		lookup.Pieces = append(lookup.Pieces, keys.Pieces...)
		lookup.Parts = append(lookup.Parts, keys.Parts...)
	}
	return lookup
}

// maxParts bounds the keys that one long name, such as a URL, can add.
const maxParts = 8

// nameParts splits a name at punctuation, at changes of case and between
// letters and digits. Single characters are dropped, so C++ has no part "c",
// and so are the components of a version.
func nameParts(name string) []string {
	if len(name) > 1 && name[0] == '.' && name == strings.ToUpper(name) {
		return nil // .NET is not "net"
	}
	var parts []string
	start, previous := 0, rune(0)
	flush := func(end int) {
		part := name[start:end]
		isVersionPart := part != "" && part[0] <= '9' && strings.Contains(name, ".")
		if utf8.RuneCountInString(part) > 1 && !isVersionPart && len(parts) < maxParts {
			parts = append(parts, part)
		}
	}
	for i, r := range name {
		switch {
		case r == '\u00ad' || unicode.IsMark(r):
			continue
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			flush(i)
			start = i + utf8.RuneLen(r)
			if r == utf8.RuneError {
				_, size := utf8.DecodeRuneInString(name[i:])
				start = i + size
			}
		case i > start && startsPart(previous, r, name[i+utf8.RuneLen(r):]):
			flush(i)
			start = i
		}
		previous = r
	}
	flush(len(name))
	return parts
}

func startsPart(previous, r rune, rest string) bool {
	if unicode.IsDigit(previous) != unicode.IsDigit(r) {
		return true
	}
	if !unicode.IsUpper(r) {
		return false
	}
	// The R of HTTPResponse starts a part; the L of URLs does not.
	next, _ := utf8.DecodeRuneInString(rest)
	return unicode.IsLower(previous) || (unicode.IsLower(next) && len(rest) > 1)
}

// characterPairs indexes text that has no spaces by its overlapping pairs of
// characters, and by each Han character, since one can be a word.
func characterPairs(text string) []string {
	runes := []rune(text)
	var keys []string
	for i, r := range runes {
		if len(runes) == 1 || (r >= 0x3400 && r <= 0x9fff) {
			keys = append(keys, string(r))
		}
		if i+1 < len(runes) {
			keys = append(keys, string(runes[i:i+2]))
		}
	}
	return keys
}

// IsMentioned reports whether a common word is being named rather than used, as
// "if" is in "the if statement".
func IsMentioned(tokens []Token, i int) bool {
	if i == 0 || tokens[i].Kind != Word {
		return false
	}
	before := tokens[i-1].Text
	return strings.EqualFold(before, "the") || before == "a" || strings.EqualFold(before, "an") ||
		(len(tokens[i].Text) > 1 && tokens[i].Text == strings.ToUpper(tokens[i].Text))
}
