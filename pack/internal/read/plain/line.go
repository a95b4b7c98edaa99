// Package plain holds what every reader does with plain text: unpacking, decoding and collapsing it.
package plain

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line gathers text the way a browser lays it out: each run of white space is
// one space, and characters that show nothing are left out.
type Line struct {
	Bytes []byte
	Space bool // white space is due before the next character
}

func (l *Line) Add(s string) {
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
				l.Space = true
				continue
			}
			if isInvisible(r) || r == utf8.RuneError && size == 1 {
				continue
			}
		}
		if l.Space && len(l.Bytes) > 0 {
			l.Bytes = append(l.Bytes, ' ')
		}
		l.Space = false
		l.Bytes = append(l.Bytes, s[start:i]...)
	}
}

// AddVerbatim keeps spaces, tabs and line breaks.
func (l *Line) AddVerbatim(s string) {
	for _, r := range s {
		switch {
		case r == '\u00a0':
			l.Bytes = append(l.Bytes, ' ')
		case r == '\n':
			l.Bytes = append(bytes.TrimRight(l.Bytes, " \t"), '\n')
		case r == '\t' || !isInvisible(r):
			l.Bytes = utf8.AppendRune(l.Bytes, r)
		}
	}
}

// isInvisible covers control characters, which could steer a terminal, and
// the hints for line breaking, which would hide a word.
func isInvisible(r rune) bool {
	return unicode.IsControl(r) || r == '\u00ad' || r == '\u200b' || r == '\u2060' || r == '\ufeff'
}

// Collapse returns a copy of s as a page would show it.
func Collapse(s string) string {
	var l Line
	l.Add(s)
	return string(l.Bytes)
}

// Clip shortens text that every sentence below it will carry.
func Clip(s string) string {
	if s = ShowHoles(s); len(s) <= maxContextLen {
		return s
	}
	return strings.ToValidUTF8(s[:maxContextLen], "") + "…"
}

func HasLetter(s string) bool {
	return strings.IndexFunc(s, unicode.IsLetter) >= 0
}

func IsAlphanumeric(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func StartsLowerCase(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

func StartsUpperCase(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r)
}

// maxContextLen is the most bytes of a title, heading or label that sentences inherit.
const maxContextLen = 600

// Hole is what a reader writes in place of something that it cannot resolve.
// No text holds this non-character, and it takes as many bytes as the "…" that it becomes.
const Hole = "\ufdd0"

// ShowHoles turns each Hole into "…".
func ShowHoles(s string) string { return strings.ReplaceAll(s, Hole, "…") }
