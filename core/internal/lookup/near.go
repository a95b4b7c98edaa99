package lookup

import (
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/question"
	"quoth/internal/lang/token"
)

// What a match loses for a slip, for being incomplete, and at most for the letters that it lacks.
const slipDoubt, prefixDoubt, mostLacking = 10, 4, 24

const (
	// minSlipBytes is the shortest name that a slip leaves recognisable.
	minSlipBytes = 5
	// stemBytes is about what stemming takes off, so the site seems to use a name that lacks so few.
	stemBytes = 3
)

// roughly returns the names that a text starts, and those that are one slip away.
// A slip is looked for only if the text has a word that is unknown, which it reports.
func (s *Site) roughly(text string, isTyping bool) (readings [][]Match, isUnknown bool) {
	key := bundle.NameKey(withoutArguments(text))
	if len(key) < bundle.NameEnds || key[0] < ' ' || bundle.IsOperator(key) {
		return nil, false
	}
	isPhrase := strings.Contains(key, " ")
	isUnknown, isLastUnknown := s.unknownWords(text, isPhrase)
	if len(s.View.Missing) > 0 {
		return nil, false
	}
	mostLacked := 0
	switch {
	case isLastUnknown, isTyping && (isPhrase || !isProse(text)):
		mostLacked = bundle.MaxNameBytes
	case isPhrase:
		mostLacked = len(key) / 2
	case !isProse(text):
		mostLacked = stemBytes
	}
	var matches []Match
	if mostLacked > 0 {
		s.View.EachName(key, len(key), func(name bundle.Name) {
			if lacking := len(name.Key) - len(key); lacking <= mostLacked {
				matches = matchesOf(matches, name.Targets, prefixDoubt+min(2*lacking, mostLacking))
			}
		})
	}
	if isUnknown && len(key) >= minSlipBytes && (len(matches) == 0 || !isTyping) {
		matches = s.addSlips(matches, key)
	}
	if parts := strings.Split(key, "."); isUnknown && !isPhrase && len(parts) > 2 && len(matches) == 0 {
		return s.roughly(strings.Join(parts[len(parts)-2:], "."), isTyping)
	}
	return [][]Match{matches}, isUnknown
}

// unknownWords reports whether some word of a text, and its last, is one that the
// site lacks. A word by itself must also be none that the language has.
func (s *Site) unknownWords(text string, isPhrase bool) (some, last bool) {
	for _, t := range token.Tokenize(text, nil) {
		if key := token.Keys(t).Whole; key != "" && !token.IsStop(token.Fold(t.Text)) {
			word := s.View.Word(key)
			last = len(word.Units) == 0 && (isPhrase || len(word.Relatives) == 0 && word.Importance == 0)
			some = some || last
		} else if key != "" {
			last = false
		}
	}
	return some, last
}

func (s *Site) addSlips(matches []Match, key string) []Match {
	const ends = bundle.NameEnds
	typed := []byte(key)
	isSlip := func(other string) bool {
		// A wrong digit is another version or another function.
		return question.EditDistance(other, typed, 1) == 1 && strings.Map(digitOnly, other) == strings.Map(digitOnly, key)
	}
	s.View.EachName(key, ends, func(name bundle.Name) {
		if isSlip(name.Key) {
			matches = matchesOf(matches, name.Targets, slipDoubt)
		}
	})
	if tail := bundle.TailKey(key); tail != "" {
		s.View.EachName(tail, len(tail), func(name bundle.Name) {
			start := name.Key[len(tail):]
			// A letter was dropped, changed, added, or swapped with the next.
			for _, rest := range [...]string{key[ends-1:], key[ends:], key[ends+1:], key[ends-1:ends] + key[ends+1:]} {
				if start != key[:ends] && isSlip(start+rest) {
					matches = matchesOf(matches, s.View.Named(start+rest), slipDoubt+1)
				}
			}
		})
	}
	return matches
}

func digitOnly(r rune) rune {
	if r < '0' || r > '9' {
		return -1
	}
	return r
}
