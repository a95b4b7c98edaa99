package read

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// line gathers text the way a browser lays it out: each run of white space is
// one space, and characters that show nothing are left out.
type line struct {
	text  []byte
	space bool // white space is due before the next character
}

func (l *line) add(s string) {
	for i := 0; i < len(s); {
		start := i
		for i < len(s) && s[i] > ' ' && s[i] < 0x7f {
			i++
		}
		if i == start {
			r, size := rune(s[i]), 1
			if r >= utf8.RuneSelf {
				r, size = utf8.DecodeRuneInString(s[i:])
			}
			i += size
			if unicode.IsSpace(r) {
				l.space = true
				continue
			}
			if isInvisible(r) || r == utf8.RuneError && size == 1 {
				continue
			}
		}
		if l.space && len(l.text) > 0 {
			l.text = append(l.text, ' ')
		}
		l.space = false
		l.text = append(l.text, s[start:i]...)
	}
}

// addVerbatim keeps spaces, tabs and line breaks.
func (l *line) addVerbatim(s string) {
	for _, r := range s {
		switch {
		case r == '\u00a0':
			l.text = append(l.text, ' ')
		case r == '\n':
			l.text = append(bytes.TrimRight(l.text, " \t"), '\n')
		case r == '\t' || !isInvisible(r):
			l.text = utf8.AppendRune(l.text, r)
		}
	}
}

// isInvisible covers control characters, which could steer a terminal, and
// the hints for line breaking, which would hide a word.
func isInvisible(r rune) bool {
	return unicode.IsControl(r) || r == '\u00ad' || r == '\u200b' || r == '\u2060' || r == '\ufeff'
}

// collapse returns a copy of s as a page would show it.
func collapse(s string) string {
	var l line
	l.add(s)
	return string(l.text)
}

// clip shortens text that every sentence below it will carry.
func clip(s string) string {
	if len(s) <= maxContextLen {
		return s
	}
	return strings.ToValidUTF8(s[:maxContextLen], "") + "…"
}

func hasLetter(s string) bool {
	return strings.IndexFunc(s, unicode.IsLetter) >= 0
}

func isAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func startsLowerCase(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

func startsUpperCase(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r)
}
