package short

import (
	"strings"

	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
)

// asksForMeaning recognises "What is a daemon?", "What is /opt for?" and "What
// does steal mean?". A piece of a definition misleads, so the model does not
// choose one. "What is an example of it?" asks for a thing instead.
func (g *gap) asksForMeaning(question mlf.Question) bool {
	if g.Lemma(g.asking) != "what" {
		return false
	}
	if g.Lemma(g.asking+1) == "be" {
		isThing := g.IsOneOf(g.asking+2, "one two three some another it its her his their") || g.Mentions("'s") || g.Mentions("of") ||
			g.asking > 0 || g.wants != wantsThing && g.Lemma(g.asking+2) == "the" || strings.EqualFold(g.Words[g.asking+1].Text, "was")
		return question.Asks == mlf.AsksDefinition && !isThing || g.Lemma(g.marker) == "for" && g.verb == phrase.None
	}
	return g.Lemma(g.asking+1) == "do" && g.Mentions("mean")
}

// findMeaning returns what an acronym stands for, or all that the sentence says the thing is or means.
func (r *reading) findMeaning() (c candidate, ok bool) {
	for i := range r.Words {
		if r.links[i] >= linkContent && r.isCapitalised(i) {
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
	return c, c.last >= c.head && c.last-c.first < maxPhraseWords && r.Tag(c.first) != parse.Adv && r.closeBrackets(&c)
}

// expansionOf finds the words beside acronym i that have its letters for initials.
func (r *reading) expansionOf(i int) (c candidate, ok bool) {
	letters := strings.ToLower(strings.TrimSuffix(r.Words[i].Text, "s"))
	first, step := i+2, 1
	if r.Lemma(i-1) == "(" {
		first, step = i-2, -1
	} else if r.Lemma(i+1) != "(" {
		return c, false
	}
	last, found := first, 0
	for ; r.Holds(last) && found < len(letters); last += step {
		wanted := letters[found]
		if step < 0 {
			wanted = letters[len(letters)-1-found]
		}
		if r.Words[last].Text[0]|0x20 == wanted {
			found++
		} else if found == 0 || !r.IsOneOf(last, "- of and for") {
			return c, false
		}
	}
	last -= step
	return candidate{first: min(first, last), last: max(first, last), head: max(first, last)}, found == len(letters) && found > 1
}
