package short

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// The most words in a short answer.
const (
	maxPhraseWords = 14
	maxClauseWords = 32
	minLimit       = 4
)

// candidate is the words [first, last] of the sentence, and the highest of them in the tree.
type candidate struct {
	first, last, head int
	isPhrase          bool // the tree has it as a phrase, as opposed to a mere run of words
}

// findCandidates lists each word with more and more of its dependents, and the
// runs of names, numbers and nouns that a wrong parse may have broken up.
func (r *reading) findCandidates() {
	for head := range r.Words {
		if !r.mayHead(head) {
			continue
		}
		r.addEndings(head, head)
		for _, child := range r.Children(head) {
			if child < head && r.mayOpen(child) {
				r.addEndings(r.First(child), head)
			}
		}
	}
	r.addRuns(func(i int) bool { return r.isCapitalised(i) || r.Lemma(i) == "of" && r.isCapitalised(i+1) })
	r.addRuns(func(i int) bool {
		return r.Is(i, phrase.Number|phrase.Calendar) || r.Is(i-1, phrase.Number) && r.IsContent(i)
	})
	r.addRuns(func(i int) bool {
		return r.links[i] < linkContent && (r.IsNoun(i) || r.Tag(i) == parse.Adj || r.Tag(i) == parse.Num)
	})
	r.narrow()
}

// narrow keeps the candidates of the sort that the question asks for.
func (r *reading) narrow() {
	keep := func(isFit func(c candidate) bool, isRequired bool) {
		if isRequired || slices.ContainsFunc(r.candidates, isFit) {
			r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool { return !isFit(c) })
		}
	}
	isName := func(i int) bool { return r.Words[i].Kind == token.Name }
	switch g := r.gap; {
	case g.wantsNumber():
		keep(func(c candidate) bool {
			return r.any(c, func(i int) bool { return r.Is(i, phrase.Number|phrase.Amount) }) && !isName(c.first)
		}, true)
	case g.Lemma(g.asking) == "where":
		keep(func(c candidate) bool { return r.any(c, func(i int) bool { return isPath(r.Words[i].Text) }) }, false)
	case g.Lemma(g.asking) == "when":
		keep(func(c candidate) bool {
			return r.any(c, func(i int) bool {
				return r.Is(i, phrase.Calendar|phrase.Number|phrase.TimeNoun|phrase.TimeAdverb|phrase.TimeMarker)
			})
		}, true)
	case g.Lemma(g.asking) == "why":
		keep(func(c candidate) bool { return c.last-c.first > 2 }, true)
	case g.wants == mlf.SortEntry && r.isAboutEntry():
		r.candidates = nil // the entry is the answer, and its name is not here
	}
}

func (r *reading) mayHead(i int) bool {
	if r.Tag(i) == parse.Adv {
		return r.Is(i, phrase.TimeAdverb|phrase.PlaceNoun) || r.gap.wants == mlf.SortDefault
	}
	return r.IsContent(i) || r.Words[i].Kind == token.Name || r.IsOneOf(i, "on off none")
}

func (r *reading) mayOpen(i int) bool {
	switch r.Rel(i) {
	case parse.PunctRel, parse.Cc, parse.Cop, parse.AuxRel, parse.AuxPass:
		return false
	case parse.CaseRel, parse.Mark:
		return r.gap.takesClause() || r.gap.wants == mlf.SortPlace || r.IsOneOf(i, "to between from over up under")
	}
	return true
}

func (g *gap) takesClause() bool { return g.wants == mlf.SortReason || g.wants == mlf.SortTime }

func (r *reading) addEndings(first, head int) {
	if r.Tag(head) != parse.Verb || first == head {
		r.add(candidate{first, head, head, true})
	}
	for _, child := range r.Children(head) {
		if child > head && !r.Has(child, parse.PunctRel, parse.CaseRel, parse.Cc) {
			r.add(candidate{first, r.Last(child), head, true})
			// A long dependent may also stop at its own head.
			if r.IsNoun(child) && r.Has(child, parse.Obj, parse.Nmod, parse.Obl, parse.Conj) {
				r.add(candidate{first, child, head, true})
			}
		}
	}
}

func (r *reading) addRuns(belongs func(i int) bool) {
	for first := 0; first < len(r.Words); first++ {
		last := first - 1
		for last+1 < len(r.Words) && belongs(last+1) {
			last++
		}
		if last > first && r.IsContent(first) {
			head := last
			for r.Head(head) >= first && r.Head(head) <= last {
				head = r.Head(head)
			}
			r.add(candidate{first, last, head, false})
			first = last
		}
	}
}

// add tidies the edges of a candidate, and keeps it unless it is too long, is
// already there or only repeats the question.
func (r *reading) add(c candidate) {
	for c.first < c.head && (r.Tag(c.first) == parse.Punct || r.IsOneOf(c.first, "such as include e.g. i.e.")) {
		c.first++
	}
	for c.last > c.head && r.Tag(c.last) == parse.Punct {
		c.last--
	}
	for r.isHyphen(c.first - 1) {
		c.first -= 2
	}
	for r.isHyphen(c.last + 1) {
		c.last += 2
	}
	if r.Lemma(c.last+1) == "%" {
		c.last++
	}
	limit := maxPhraseWords
	if r.gap.takesClause() {
		limit = maxClauseWords
	}
	limit = min(limit, max(len(r.Words)*3/4, minLimit)) // most of the sentence is no short answer
	if c.last-c.first >= limit || !r.closeBrackets(&c) || !slices.Contains(r.links[c.first:c.last+1], linkNone) {
		return
	}
	if length := uint64(1) << (c.last - c.first); r.lengths[c.first]&length == 0 {
		r.lengths[c.first] |= length
		r.candidates = append(r.candidates, c)
	}
}

// isHyphen reports whether word i joins its neighbours, so that "non-zero" is never cut.
func (r *reading) isHyphen(i int) bool {
	return i > 0 && i+1 < len(r.Words) && r.IsPunct(i) && r.IsOneOf(i, "- –") &&
		r.Words[i-1].End == r.Words[i].Start && r.Words[i].End == r.Words[i+1].Start
}

// closeBrackets takes in a bracket or quotation mark that is due, and reports whether they then pair up.
func (r *reading) closeBrackets(c *candidate) bool {
	open, quotes := 0, 0
	for _, w := range r.Words[c.first : c.last+1] {
		switch w.Text {
		case "(", "[":
			open++
		case ")", "]":
			open--
		case `"`, "“", "”":
			quotes++
		}
	}
	switch {
	case quotes%2 == 0:
	case r.IsOneOf(c.last+1, `" ”`):
		c.last++
	case r.IsOneOf(c.first-1, `" “`):
		c.first--
	default:
		return false
	}
	if open == 1 && r.IsOneOf(c.last+1, ") ]") {
		c.last, open = c.last+1, 0
	}
	return open == 0
}

func (r *reading) isCapitalised(i int) bool {
	if !r.Holds(i) {
		return false
	}
	first, _ := utf8.DecodeRuneInString(r.Words[i].Text)
	return unicode.IsUpper(first) && (i > 0 || r.Tag(i) == parse.Propn)
}
