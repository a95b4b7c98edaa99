package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// The plain letter under each accented one, from U+00C0 and from U+1E00, or a
// period. Two small tables spare the WebAssembly module Unicode's normaliser.
const (
	latinStart = 0xc0
	latin      = "aaaaaa.ceeeeiiiidnooooo.ouuuuy..aaaaaa.ceeeeiiiidnooooo.ouuuuy.yaaaaaaccccccccddddeeeeeeeeeegggg" +
		"gggghhhhiiiiiiiiii..jjkk.llllll..llnnnnnn...oooooo..rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzz." +
		"................................oo.............uu............................aaiioouuuuuuuuuu.aa" +
		"aa....ggkkoooo..j...gg..nnaa....aaaaeeeeiiiioooorrrruuuusstt..hh......aaeeooooooooyy"
	extendedStart = 0x1e00
	extended      = "aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooooooopppprrrrrrrr" +
		"ssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy......aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeee" +
		"eeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuuuuyyyyyyyy"
)

// Fold returns word in lower case, without accents or soft hyphens, and with
// straight apostrophes.
func Fold(word string) string {
	for i := range len(word) {
		if c := word[i]; isUpper(c) || c >= utf8.RuneSelf {
			return foldFrom(word, i)
		}
	}
	return word
}

func foldFrom(word string, i int) string {
	var room [32]byte
	folded := append(room[:0], word[:i]...)
	for _, r := range word[i:] {
		if r >= utf8.RuneSelf {
			r = unicode.ToLower(r)
		} else if isUpper(byte(r)) {
			r += 'a' - 'A'
		}
		switch {
		case r < utf8.RuneSelf:
			folded = append(folded, byte(r))
		case isInvisible(r), 0x300 <= r && r <= 0x36f: // combining accents
		case 0x64b <= r && r <= 0x65f, r == 0x670, r == 0x640: // Arabic vowel marks, and the stroke that stretches a word
		case spelledOut(r) != "":
			folded = append(folded, spelledOut(r)...)
		default:
			folded = utf8.AppendRune(folded, plainRune(r))
		}
	}
	return string(folded)
}

func spelledOut(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ﬁ':
		return "fi"
	case 'ﬂ':
		return "fl"
	}
	return ""
}

func plainRune(r rune) rune {
	switch {
	case latinStart <= r && int(r) < latinStart+len(latin) && latin[r-latinStart] != '.':
		return rune(latin[r-latinStart])
	case extendedStart <= r && int(r) < extendedStart+len(extended) && extended[r-extendedStart] != '.':
		return rune(extended[r-extendedStart])
	case r == '’', r == '‘', r == 'ʼ':
		return '\''
	case r == '‐', r == '‑', r == '−':
		return '-'
	case '！' <= r && r <= '～': // full-width ASCII
		return r - '！' + '!'
	}
	const accented, plain = "άέήίόύώϊϋςёй\u0622\u0623\u0625\u0671\u0649", "αεηιουωιυσеи\u0627\u0627\u0627\u0627\u064a" // two bytes a letter; the last are alefs
	if i := strings.IndexRune(accented, r); i >= 0 {
		r, _ = utf8.DecodeRuneInString(plain[i:])
	}
	return r
}
