package short

import (
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// findDefault reads the value in the set phrases that manuals state defaults in:
// "the default is 5", "defaults to 5", "Default: 5", "5 by default" and "5 is the default".
func (r *reading) findDefault(label string) (c candidate, ok bool) {
	g := r.gap
	if !g.Mentions("default") && !g.wantsNumber() {
		return c, false
	}
	fits := func(c candidate) bool {
		return r.any(c, func(i int) bool { return !g.wantsNumber() || r.Is(i, phrase.Number) })
	}
	if token.Fold(label) == "default:" && len(r.Words) > 1 && len(r.Words) <= maxPhraseWords { // "Timeout 60"
		c = candidate{first: 1, last: len(r.Words) - 1, head: 1}
		return c, fits(c)
	}
	for i := range r.Words {
		if r.Lemma(i) != "default" {
			continue
		}
		if c, ok = r.defaultBeside(i); ok && fits(c) {
			return c, true
		}
	}
	return c, false
}

func (r *reading) defaultBeside(i int) (c candidate, ok bool) {
	const maxSubject = 8
	switch {
	case r.Lemma(i-1) == "by":
		first := i - 2
		if r.Is(first-1, phrase.Number) {
			first--
		}
		return candidate{first: first, last: i - 2, head: i - 2}, r.isLiteral(first)
	case r.Lemma(i-1) == "the" && r.Lemma(i-2) == "be":
		return candidate{last: i - 3, head: i - 3}, i > 2 && i-2 < minLimit && !r.isFunctionWord(0) && !r.isFunctionWord(i-3)
	case r.IsOneOf(i+1, "to :"):
		return r.valueFrom(i + 2)
	}
	for k := i + 1; k < min(len(r.Words), i+maxSubject) && !r.IsOneOf(k, ", ; ("); k++ {
		if r.Lemma(k) == "be" && !r.Has(k, parse.AuxPass, parse.AuxRel) {
			return r.valueFrom(k + 1)
		}
		if r.Lemma(k) == "of" && k <= i+2 && r.Is(k+1, phrase.Number) {
			return r.valueFrom(k + 1)
		}
	}
	return c, false
}

func (r *reading) isLiteral(i int) bool {
	return r.Is(i, phrase.Number) || r.Holds(i) && r.Words[i].Kind == token.Name
}

// valueFrom reads a number with its unit, a name, or one plain or quoted word.
func (r *reading) valueFrom(i int) (c candidate, ok bool) {
	for r.IsOneOf(i, `typically usually normally currently " “ ' ‘`) {
		i++
	}
	c = candidate{first: i, last: i, head: i}
	if !r.Holds(i) || r.IsPunct(i) || r.isHyphen(i+1) {
		return c, false
	}
	if r.Is(i, phrase.Number) && (r.IsNoun(i+1) || r.Is(i+1, phrase.Number|phrase.Measure|phrase.TimeNoun)) {
		c.last++
	}
	isEnd := !r.Holds(c.last+1) || r.IsPunct(c.last+1) && !r.IsOneOf(c.last+1, ": = / +")
	return c, isEnd || r.isLiteral(i) && !r.IsOneOf(c.last+1, ": = or")
}
