package short

import (
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
)

// Reasons and conditions are found by the words that open them and the marks that
// close them. In long sentences that is surer than the tree.

// The strengths of a cue.
const (
	noCue = iota
	weakCue
	fairCue
	strongCue
)

func cueIf(holds bool, strength int) int {
	if holds {
		return strength
	}
	return noCue
}

// findClause returns the clause that answers why or when, if one is announced.
func (r *reading) findClause() (best candidate, ok bool) {
	if !r.gap.IsOneOf(r.gap.asking, "why when") || r.gap.wants == mlf.SortTime && r.hasUnasked(phrase.Calendar) {
		return best, false
	}
	most := 0
	for i := range r.Words {
		strength := r.timeCue(i)
		if r.gap.wants == mlf.SortReason {
			strength = r.reasonCue(i)
		}
		if strength == noCue {
			continue
		}
		c := candidate{first: i, last: r.clauseEnd(i), head: i}
		if r.Has(i, parse.Mark, parse.CaseRel, parse.Advmod) && r.Head(i) > i && r.Head(i) <= c.last {
			c.head = r.Head(i)
		}
		// A clause that repeats the question is what was asked about, not the answer.
		isEcho := 2*r.matchesIn(c.first, c.last) > c.last-c.first || r.verb >= c.first && r.verb <= c.last && strength < strongCue
		worth := 4 * strength
		if isEcho {
			worth -= 7
		}
		if i > 0 && r.links[i-1] >= linkContent {
			worth++ // "0 if it is found, 1 if not"
		}
		if strength == weakCue && !r.any(c, func(i int) bool { return r.IsNoun(i) && r.Lemma(i) != "thing" }) {
			continue // "if you see anything else" explains nothing
		}
		if worth > most && c.last > c.first && c.last-c.first < maxClauseWords {
			best, most = c, worth
		}
	}
	return best, most > 0
}

func (r *reading) hasUnasked(class phrase.Class) bool {
	for i := range r.Words {
		if r.Is(i, class) && r.links[i] == linkNone {
			return true
		}
	}
	return false
}

func (r *reading) reasonCue(i int) int {
	next, opensClause := r.Lemma(i+1), r.Has(i, parse.Mark) && r.Subject(r.Head(i)) != phrase.None
	if r.Opens(i, "reason-cue") > 0 {
		return strongCue
	}
	switch r.Lemma(i) {
	case "so":
		return cueIf(opensClause && !r.IsPunct(i-1) && r.Lemma(i-1) != "and", strongCue)
	case "since":
		return cueIf(opensClause || i > 0 && !r.Is(i+1, phrase.Number|phrase.Calendar) && next != "version", strongCue)
	case "as":
		return cueIf(opensClause && r.IsPunct(i-1), fairCue)
	case "that":
		return cueIf(r.Lemma(i-1) == "be" && r.hasUnasked(phrase.ReasonNoun), strongCue)
	case "to":
		if r.IsOneOf(i+1, "avoid prevent ensure protect reduce guard preserve") || i == 0 || r.Lemma(i-1) == "be" && i <= 3 {
			return fairCue
		}
		return cueIf(r.Entity(r.Head(i)) == phrase.Reason && r.Has(i, parse.Mark), weakCue)
	case "for":
		return cueIf(r.Is(r.Head(i), phrase.ReasonNoun) || r.IsOneOf(r.Head(i), "compatibility security safety performance efficiency"), fairCue)
	case "otherwise":
		return cueIf(i > 0, fairCue)
	}
	return noCue
}

func (r *reading) timeCue(i int) int {
	switch r.Lemma(i) {
	case "when", "whenever", "after", "before", "during", "upon":
		return strongCue
	case "each", "every":
		return cueIf(r.Is(i+1, phrase.TimeNoun), strongCue)
	case "as":
		return cueIf(r.Lemma(i+1) == "soon", strongCue)
	case "once":
		return cueIf(r.Has(i, parse.Mark), strongCue)
	case "at", "on", "in":
		return cueIf(r.Has(i, parse.CaseRel) && (r.Is(r.Head(i), phrase.TimeNoun) || r.IsOneOf(r.Head(i), "end start version release")), strongCue)
	case "if", "unless":
		return cueIf(!r.IsOneOf(i-1, "as even"), fairCue)
	}
	return noCue
}

// clauseEnd returns the last word of the clause or phrase that word first opens.
func (r *reading) clauseEnd(first int) int {
	const minWords = 3
	last, brackets := first, 0
	limit := len(r.Words) - 1
	if r.Has(first, parse.CaseRel) && r.IsOneOf(first, "at on in for") {
		limit = r.Last(r.Head(first))
	}
	for i := first + 1; i <= limit; i++ {
		switch lemma := r.Lemma(i); {
		case lemma == "(" && r.Words[i-1].End < r.Words[i].Start && i-first > 2*minWords:
			return last
		case lemma == "(":
			brackets++
		case lemma == ")" && brackets > 0:
			brackets, last = brackets-1, i
		case brackets > 0:
		case lemma == ")" || lemma == ";" || lemma == ":" || lemma == "—" || lemma == "whereas" || lemma == "then" && first == 0:
			return last
		case lemma == "," && (i-first > minWords || first == 0) && !r.continuesList(i):
			return last
		case r.Tag(i) != parse.Punct || r.IsOneOf(i, `" ' ” ’`) && r.Words[i-1].End == r.Words[i].Start:
			last = i
		}
	}
	return last
}

// continuesList reports whether comma i stands between two short items, as in "a, b or c".
func (r *reading) continuesList(i int) bool {
	next := i + 1
	if r.Tag(next) == parse.Cconj {
		return r.Lemma(i-2) == ","
	}
	return r.Lemma(next+1) == "," && r.Tag(next) == r.Tag(i-1) || r.Tag(next+1) == parse.Cconj
}
