package generators

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Anchors is a generator's rule for the ids of headings. The zero rule is GitHub's.
type Anchors struct {
	Name       string // tells rules apart
	ID         func(heading string) string
	RepeatMark string // stands before the number of a repeated id
	NoTitle    bool   // the heading that names the page gets no id
}

// vueID is the rule of VitePress: punctuation separates words, and no id starts with a digit.
func vueID(heading string) string {
	plain := strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(heading))
	id := strings.Join(strings.FieldsFunc(plain, func(r rune) bool {
		return unicode.IsSpace(r) || r < unicode.MaxASCII && !isLetterOrDigit(r) || strings.ContainsRune("“”‘’", r)
	}), "-")
	if id != "" && id[0] >= '0' && id[0] <= '9' {
		return "_" + id
	}
	return id
}

// pythonID is the rule of Python-Markdown: punctuation is dropped, and so is
// what has no ASCII form, unless keepUnicode is set.
func pythonID(heading, separator string, keepUnicode bool) string {
	if !keepUnicode {
		heading = norm.NFKD.String(heading)
	}
	kept := strings.Map(func(r rune) rune {
		switch {
		case r > unicode.MaxASCII && !keepUnicode:
			return -1
		case unicode.IsSpace(r):
			return ' '
		case isLetterOrDigit(r) || r == '_' || r == '-':
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
	id := strings.ReplaceAll(strings.TrimSpace(kept), " ", separator)
	for separator != "" && strings.Contains(id, separator+separator) {
		id = strings.ReplaceAll(id, separator+separator, separator)
	}
	return id
}

// keeping lower-cases a name, turns its spaces into hyphens, and drops all signs but the given ones.
func keeping(signs, name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case isLetterOrDigit(r) || unicode.IsMark(r) || strings.ContainsRune(signs, r):
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
