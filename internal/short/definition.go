package short

import (
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// findMeaning returns what an acronym stands for, or all that the sentence says the thing is or means.
func (r *reading) findMeaning() (c candidate, ok bool) {
	for i := range r.Words {
		if r.links[i] >= linkContent && r.isCapitalised(i) && r.gap.contentWords() == 1 {
			if c, ok = r.expansionOf(i); ok {
				return c, true
			}
		}
	}
	verb := r.Child(r.Root, parse.Cop)
	subject := r.Subject(r.Root)
	isDefining := verb != phrase.None && r.IsNoun(r.Root) && r.Marker(r.Root) == phrase.None &&
		subject != phrase.None && r.links[subject] >= linkContent && r.links[r.Root] < linkContent
	for i := range r.Words {
		if r.Lemma(i) == "mean" && r.links[i] >= linkContent && r.matchesIn(0, i-1) > 0 && r.Tag(i) == parse.Verb {
			verb, isDefining = i, true
		}
	}
	if !isDefining || !r.Holds(verb+1) {
		return c, false
	}
	c = candidate{first: verb + 1, last: r.clauseEnd(verb), head: verb + 1}
	if r.Root > verb && r.Root <= c.last {
		c.head = r.Root
	}
	return c, c.last >= c.head && c.last-c.first < maxPhraseWords && r.Tag(c.first) != parse.Adv && r.Tag(c.first) != parse.Pron && r.Tag(c.last) != parse.Adj && (r.Tag(c.last) != parse.Verb || r.Lemma(c.last+1) != ",") && r.closeBrackets(&c)
}

// contentWords counts the words that say what a question is about.
func (g *gap) contentWords() (count int) {
	for i := range g.Words {
		if g.IsContent(i) && !g.IsOneOf(i, "mean stand") {
			count++
		}
	}
	return count
}

// expansionOf finds the words that spell out acronym i, in the brackets after it or before its own.
func (r *reading) expansionOf(i int) (c candidate, ok bool) {
	acronym, tokens := token.Acronym(r.Words[i].Text), parse.Tree{Words: r.Words}.Tokens()
	for length := 2; acronym != "" && length <= maxPhraseWords; length++ {
		switch {
		case r.Lemma(i-1) == "(" && i-1-length >= 0:
			c = candidate{first: i - 1 - length, last: i - 2, head: i - 2}
		case r.Lemma(i+1) == "(" && r.Lemma(i+2+length) == ")":
			c = candidate{first: i + 2, last: i + 1 + length, head: i + 1 + length}
		default:
			continue
		}
		if token.SpellsOut(tokens[c.first:c.last+1], acronym) {
			return c, true
		}
	}
	return c, false
}
