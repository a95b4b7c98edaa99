package token

import "strings"

// IsYear leaves out the powers of two, which manuals use as sizes.
func IsYear(number string) bool {
	return len(number) == 4 && number >= "1000" && number < "2100" && number != "1024" && number != "2048" &&
		strings.Trim(number, "0123456789") == ""
}

// maxAcronymLetters is the length of the longest acronym.
const maxAcronymLetters = 8

// Acronym returns a word of capitals without its plural s, or "".
func Acronym(text string) string {
	text = strings.TrimSuffix(text, "s")
	if len(text) < 2 || len(text) > maxAcronymLetters || strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return ""
	}
	return text
}

// SpellsOut reports whether some words spell out an acronym: it has the initial
// of each of their main words, and no letter that they lack.
func SpellsOut(words []Token, acronym string) bool {
	var initials, letters []byte
	for i, word := range words {
		folded := Fold(word.Text)
		if folded == "-" && i > 0 {
			continue
		}
		if word.Kind == Punct || folded == "" {
			return false
		}
		if i == 0 || !IsStop(folded) {
			initials = append(initials, folded[0])
		}
		letters = append(letters, folded...)
	}
	lower := strings.ToLower(acronym)
	return len(initials) >= max(2, len(lower)-2) && initials[0] == lower[0] &&
		isSubsequence(string(initials), lower) && isSubsequence(lower, string(letters))
}

func isSubsequence(part, whole string) bool {
	for i := range len(part) {
		at := strings.IndexByte(whole, part[i])
		if at < 0 {
			return false
		}
		whole = whole[at+1:]
	}
	return true
}
