package short

import (
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
)

// maxNegationWords is how far an answer may grow to take in a negation.
const maxNegationWords = 8

// keepNegation widens a candidate over every negation that bears on it, so that
// "is not stored in /tmp" never gives "/tmp". It fails if one is too far away.
func (r *reading) keepNegation(c candidate) (widened candidate, ok bool) {
	widened = c
	for i := range r.Words {
		if (i >= c.first && i <= c.last) || !r.Negates(i) || !r.bearsOn(i, c) {
			continue
		}
		first, last := i, i
		if i > 0 && r.Words[i-1].End == r.Words[i].Start && !r.IsPunct(i-1) {
			first-- // the "ca" of "can't"
		}
		if i > c.last {
			last = max(i, r.Head(i))
		}
		widened.first, widened.last = min(widened.first, first), max(widened.last, last)
	}
	return widened, widened.last-widened.first <= c.last-c.first+maxNegationWords
}

// bearsOn reports whether a negation outside a candidate denies it, or denies a
// clause that it is part of and that the question takes to be true.
func (r *reading) bearsOn(negation int, c candidate) bool {
	denied := r.Head(negation)
	if denied >= c.first && denied <= c.last || negation == c.first-1 {
		return true
	}
	if r.Has(negation, parse.DetRel) && r.Has(denied, parse.Nsubj, parse.NsubjPass, parse.Obj) {
		denied = r.Head(denied) // "No user can write to it"
	}
	// The reason for a denial is a reason all the same.
	if r.gap.isNegative || denied == phrase.None || r.gap.wants == mlf.SortReason && r.links[denied] < linkContent {
		return false
	}
	for i := c.head; i != phrase.None; i = r.Head(i) {
		if i == denied {
			return true
		}
		sharesNegation := r.Has(i, parse.Xcomp, parse.Ccomp) || r.Has(i, parse.Conj) && r.Child(i, parse.Nsubj, parse.NsubjPass, parse.AuxRel) == phrase.None
		if r.Lemma(r.Child(i, parse.Cc)) == "but" || i != c.head && r.IsClause(i) && !sharesNegation {
			return false
		}
	}
	return false
}

// deniesQuestion reports whether the sentence negates a word that the question
// asserts, as "do not follow links" does for "Which option follows links?"
func (r *reading) deniesQuestion() bool {
	for i := range r.Words {
		if denied := r.Head(i); r.Negates(i) && denied != phrase.None && r.links[denied] >= linkContent && !r.gap.isNegative {
			return true
		}
	}
	return false
}
