package terms

import (
	"slices"
	"strings"

	"quoth/internal/lang/token"
)

const maxAcronymLetters = 8

// readAcronym reads "write-ahead log (WAL)" and "WAL (write-ahead log)" around
// an opening bracket.
func (c *Counter) readAcronym(bracket int) {
	closing := bracket + 1
	for closing < len(c.tokens) && closing < bracket+2*maxWords && c.line[closing] != pauseWord {
		closing++
	}
	if bracket == 0 || closing == len(c.tokens) || c.line[closing] != pauseWord {
		return
	}
	if acronym := acronymOf(c.tokens[bracket+1].Text); acronym != "" && closing == bracket+2 {
		for start := bracket - 2; start >= max(0, bracket-2*maxWords); start-- {
			if c.declareAcronym(acronym, start, bracket) {
				return
			}
		}
	} else if acronym := acronymOf(c.tokens[bracket-1].Text); acronym != "" {
		c.declareAcronym(acronym, bracket+1, closing)
	}
}

// acronymOf returns a word of capitals without its plural s, or "".
func acronymOf(text string) string {
	text = strings.TrimSuffix(text, "s")
	if len(text) < 2 || len(text) > maxAcronymLetters || strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != "" {
		return ""
	}
	return text
}

// declareAcronym records the acronym if tokens[start:end] spell it out: it has
// the initial of each of their main words, and no letter that they lack.
func (c *Counter) declareAcronym(acronym string, start, end int) bool {
	if end-start < 2 || !c.isTermWord(start) || !c.isTermWord(end-1) || c.isHyphen(start-1) {
		return false
	}
	var initials, letters []byte
	for i := start; i < end; i++ {
		if c.isHyphen(i) {
			continue
		}
		folded := token.Fold(c.tokens[i].Text)
		if c.line[i].key == "" || folded == "" {
			return false
		}
		if i == start || !token.IsStop(folded) {
			initials = append(initials, folded[0])
		}
		letters = append(letters, folded...)
	}
	lower := strings.ToLower(acronym)
	if len(initials) < max(2, len(lower)-2) || initials[0] != lower[0] ||
		!isSubsequence(string(initials), lower) || !isSubsequence(lower, string(letters)) {
		return false
	}
	if found := c.candidate(start, end, true); !slices.Contains(found.acronyms, acronym) {
		found.acronyms = append(found.acronyms, strings.Clone(acronym))
	}
	return true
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
