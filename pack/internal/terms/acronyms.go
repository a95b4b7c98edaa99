package terms

import (
	"quoth/internal/lang/token"
)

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
	if acronym := token.Acronym(c.tokens[bracket+1].Text); acronym != "" && closing == bracket+2 {
		// "management unit" could be MMU too, so a word for each letter is tried first.
		if start := bracket - len(acronym); start >= 0 && c.declareAcronym(acronym, start, bracket) {
			return
		}
		for start := bracket - 2; start >= max(0, bracket-2*maxWords); start-- {
			if c.declareAcronym(acronym, start, bracket) {
				return
			}
		}
	} else if acronym := token.Acronym(c.tokens[bracket-1].Text); acronym != "" {
		c.declareAcronym(acronym, bracket+1, closing)
	}
}

// declareAcronym records the acronym if tokens[start:end] spell it out.
func (c *Counter) declareAcronym(acronym string, start, end int) bool {
	if end-start < 2 || !c.isTermWord(start) || !c.isTermWord(end-1) || c.isHyphen(start-1) ||
		!token.SpellsOut(c.tokens[start:end], acronym) {
		return false
	}
	c.sight(start, end, sighting{isDeclared: true, acronym: []byte(acronym)})
	return true
}
