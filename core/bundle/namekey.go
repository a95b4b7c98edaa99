package bundle

import (
	"strings"
	"unicode"

	"quoth/internal/lang/token"
)

// MaxNameBytes is the longest key that names anything.
const MaxNameBytes = 120

// NameKey returns the key under which a title or a name is filed and looked up.
// It has no case, accents or punctuation around words, and one way of joining a
// member to its owner. A short flag keeps its case, and an operator all its symbols.
func NameKey(text string) string {
	if IsOperator(text) {
		text = strings.Trim(text, " `")
		if len(text) > 2 && text[0] == '(' && text[len(text)-1] == ')' {
			return text[1 : len(text)-1]
		}
		return text
	}
	key := make([]byte, 0, len(text))
	for word := range strings.FieldsSeq(text) {
		word = strings.TrimRight(strings.TrimLeft(word, "\"'`“‘([<$"), "\"'`”’()]>.,;:?!")
		if IsOperator(word) {
			continue
		}
		if len(key) > 0 {
			key = append(key, ' ')
		}
		if len(word) != 2 || word[0] != '-' {
			word = token.Fold(word)
		}
		key = appendJoined(key, word)
	}
	return strings.TrimPrefix(string(key), "the ")
}

// appendJoined writes "::", "#" and "->" inside a word as a period, and the
// hyphens of any word but a flag as spaces.
func appendJoined(key []byte, word string) []byte {
	for i := 0; i < len(word); i++ {
		c, rest := word[i], word[i:]
		switch {
		case i == 0 || len(rest) == 1:
		case len(rest) > 2 && (rest[:2] == "::" || rest[:2] == "->"):
			c, i = '.', i+1
		case c == '#':
			c = '.'
		case c == '-' && word[0] != '-':
			c = ' '
		}
		key = append(key, c)
	}
	return key
}

// IsOperator reports whether a text has no letter or digit.
func IsOperator(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// IsKindWord reports whether a word says what sort of thing the name beside it is.
func IsKindWord(word string) bool {
	const words = " argument attribute class command component constant decorator directive field flag function hook keyword macro method" +
		" middleware module operator option parameter plugin property setting statement struct switch trait type variable "
	return strings.Contains(words, " "+strings.ToLower(word)+" ")
}

// WithoutArity returns the "map" of "map/2".
func WithoutArity(name string) string {
	if n := len(name); n > 2 && name[n-2] == '/' && name[n-1] >= '0' && name[n-1] <= '9' {
		return name[:n-2]
	}
	return name
}

// WithoutNumber returns a title without a number such as "Chapter 5." or "E.1.2."
func WithoutNumber(title string) string {
	words := strings.Fields(title)
	if len(words) > 2 && strings.Contains(" Chapter Appendix Part Section ", " "+words[0]+" ") {
		words = words[1:]
	}
	if len(words) < 2 {
		return title
	}
	number := strings.TrimLeft(words[0], "IVX")
	if first := words[0][0]; number == words[0] && first >= 'A' && first <= 'Z' {
		number = number[1:]
	}
	if strings.Trim(number, "0123456789.") != "" || !strings.Contains(number, ".") {
		return title
	}
	return strings.Join(words[1:], " ")
}

// Capitals sums up how a name is written, in five bits. It tells Queue from queue,
// and MimeTypes.types_map from mimetypes.types_map. It is 0 for a name in lower case.
type Capitals uint8

const (
	firstCapital Capitals = 1 << iota
	allCapitals
	ownerCapital
	eachCapital // and the next bit: their number, modulo 4
)

// CapitalsOf returns the capitals of a name or a title.
func CapitalsOf(name string) (capitals Capitals) {
	isTitle := strings.Contains(name, " ")
	if parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == ':' || r == '#' || r == '>' }); len(parts) > 1 && !isTitle {
		if name = parts[len(parts)-1]; strings.ContainsFunc(parts[len(parts)-2], unicode.IsUpper) {
			capitals = ownerCapital
		}
	}
	if strings.ContainsFunc(name, unicode.IsUpper) && !strings.ContainsFunc(name, unicode.IsLower) {
		return capitals | allCapitals
	}
	for i, r := range name {
		if unicode.IsUpper(r) && i == 0 {
			capitals |= firstCapital
		} else if unicode.IsUpper(r) && !isTitle {
			capitals = (capitals + eachCapital) % (4 * eachCapital)
		}
	}
	return capitals
}

// A slip in a name's first letters would be looked for in the wrong file. So each
// name is also listed by its last letters, with its first.
const (
	// NameEnds is how many bytes of each end are listed.
	NameEnds = 3
	tailMark = "\x00"
)

// TailKey returns the start of the keys that list the first letters of the names
// that end as this one does. It is empty for a short name.
func TailKey(key string) string {
	if len(key) < 2*NameEnds-1 {
		return ""
	}
	return tailMark + key[len(key)-NameEnds:]
}
