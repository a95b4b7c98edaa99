package token

import (
	"unicode"
	"unicode/utf8"
)

const softHyphen = '\u00ad'

func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return isLower(c | 0x20) }

// byteAt returns text[i], or zero outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// isInvisible reports whether r may sit inside a word without showing.
func isInvisible(r rune) bool {
	return r == softHyphen || r == '\u200b' || r == '\u2060' || r == '\ufeff'
}

func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r <= ' ' || r == 0x7f
	}
	return unicode.IsSpace(r) || isInvisible(r)
}

// isIdeograph reports whether r belongs to a script written without spaces, or
// to Korean, which joins its particles to the word before them.
func isIdeograph(r rune) bool {
	switch {
	case r < 0x0e00:
		return false
	case r <= 0x0eff, 0x1000 <= r && r <= 0x109f, 0x1780 <= r && r <= 0x17d3: // Thai, Lao, Myanmar, Khmer
		return true
	case 0x3005 <= r && r <= 0x3007, 0x3041 <= r && r <= 0x312f: // marks, kana, bopomofo
		return r != '・'
	}
	return 0x3400 <= r && r <= 0x9fff || 0xac00 <= r && r <= 0xd7a3 || 0xf900 <= r && r <= 0xfaff ||
		0xff66 <= r && r <= 0xff9f || 0x20000 <= r && r <= 0x323af
}

// wordWidth returns the size of the letter, digit or underscore at text[i], or zero.
func wordWidth(text string, i int) int {
	c := byteAt(text, i)
	if c < utf8.RuneSelf {
		if isLetter(c) || isDigit(c) || c == '_' {
			return 1
		}
		return 0
	}
	r, size := utf8.DecodeRuneInString(text[i:])
	if !isIdeograph(r) && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return size
	}
	return 0
}

// wordEnd returns the end of the run of word characters that starts at text[i].
// Accents and invisible breaks continue a run.
func wordEnd(text string, i int) int {
	end := i
	for i < len(text) {
		if size := wordWidth(text, i); size > 0 {
			i += size
			end = i
			continue
		}
		if text[i] < utf8.RuneSelf {
			break
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		i += size
		if unicode.IsMark(r) || r == '\u200c' || r == '\u200d' {
			end = i
		} else if !isInvisible(r) {
			break
		}
	}
	return end
}

// runEnd returns the end of the run of runes from text[i] that satisfy in.
func runEnd(text string, i int, in func(rune) bool) int {
	for i < len(text) {
		r, size := utf8.DecodeRuneInString(text[i:])
		if !in(r) {
			break
		}
		i += size
	}
	return i
}
