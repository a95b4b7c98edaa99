// Package short finds the few words of a sentence that fill a question's gap.
//
// Definitions and defaults are read from set phrases, "which option" is answered
// by a name, often the entry's label, and why and when by the clause that a word
// such as "because" announces. For other questions a linear model scores the
// sentence's phrases by their role (time, place, reason, quantity) and by how they
// are tied to the words that the question repeats.
package short

import (
	_ "embed" // for the weights
	"slices"

	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

// Asked is a parsed question.
type Asked struct {
	Tree     parse.Tree
	Question mlf.Question
}

// Sentence is a result, under the label of its entry if it has one.
type Sentence struct {
	Text, Label string
	Tokens      []token.Token
	// Matched marks the tokens that match a word of the question, synonyms included.
	Matched []bool
}

const (
	// MaxTokens is the length of the longest sentence that gets a short answer.
	MaxTokens = 120
	// Unit is the difference in score that makes one candidate twice as likely as another.
	Unit = 32
	// minPercent is the least chance of being right at which an answer is given.
	minPercent = 25
)

//go:embed short.weights
var shipped linear.Weights

// Find returns the bytes of the sentence's Text, or of its Label if inLabel is
// set, that answer the question. It gives none when it is unsure.
func Find(q Asked, sentence Sentence) (span token.Span, inLabel, ok bool) {
	return FindWith(shipped, q, sentence)
}

// FindWith is Find with other weights than those that ship.
func FindWith(weights linear.Weights, q Asked, sentence Sentence) (span token.Span, inLabel, ok bool) {
	if q.Question.Sort == mlf.NoSort || len(sentence.Tokens) > MaxTokens {
		return span, false, false
	}
	g := readGap(lang.English(), q)
	r := read(g, sentence)
	var best candidate
	if g.wants == mlf.SortMeaning {
		best, ok = r.findMeaning()
	} else if best, ok = r.findDefault(sentence.Label); !ok {
		best, ok = r.findName()
		name, isInLabel := r.fromLabel(sentence.Label)
		switch {
		case (ok || isInLabel) && r.deniesQuestion():
			return span, false, false
		case ok:
			return r.span(best), false, true
		case isInLabel:
			return name, true, true
		}
		best, ok = r.findPhrase(weights)
	}
	if ok {
		best, ok = r.keepNegation(best)
	}
	if !ok {
		return span, false, false
	}
	return r.span(best), false, true
}

// findPhrase returns an announced clause, or else the model's choice if that is likely and fits.
func (r *reading) findPhrase(weights linear.Weights) (candidate, bool) {
	if clause, ok := r.findClause(); ok {
		return clause, true
	}
	r.findCandidates()
	best, percent := r.choose(r.score(weights))
	if percent < minPercent || !r.fits(best) {
		return best, false
	}
	if r.gap.wantsNumber() && !r.Is(best.first, phrase.Number) && r.Is(best.last, phrase.Number) && best.last+1 == r.focus {
		best.last++ // "last 10" is no phrase without its "lines"
	}
	return best, true
}

func (r *reading) span(c candidate) token.Span {
	return token.Span{Start: r.Words[c.first].Start, End: r.Words[c.last].End}
}

// choose returns the candidate that most likely holds the answer with little
// else, and that chance. Near variants of one phrase so support each other.
func (r *reading) choose(scores []int) (best candidate, percent int) {
	if len(scores) == 0 {
		return best, 0
	}
	const certain, negligible = 1 << 16, 1 << 9
	top, total := slices.Max(scores), 0
	var likely, odds []int
	for i, score := range scores {
		behind := top - score
		chance := certain * (2*Unit - behind%Unit) / (2 * Unit) >> (behind / Unit) // near enough to a power of two
		if total += chance; chance >= negligible {
			likely, odds = append(likely, i), append(odds, chance)
		}
	}
	most, support := 0, 0
	for own, i := range likely {
		sum := 0
		for other, j := range likely {
			if holds(r.span(r.candidates[i]), r.span(r.candidates[j])) {
				sum += odds[other]
			}
		}
		// Its own odds count a little more, so that nothing is padded for a trifle.
		if worth := sum + odds[own]/4; worth > most {
			best, most, support = r.candidates[i], worth, sum
		}
	}
	return best, 100 * support / total
}

// holds reports whether outer contains inner and is not much longer.
func holds(outer, inner token.Span) bool {
	return outer.Start <= inner.Start && inner.End <= outer.End && outer.End-outer.Start <= 2*(inner.End-inner.Start)+10
}

// Choice is a phrase that might be the answer, as training sees it.
type Choice struct {
	token.Span
	Features linear.Features
}

// Choices returns the phrases that Find would choose among.
func Choices(q Asked, sentence Sentence) []Choice {
	r := read(readGap(lang.English(), q), sentence)
	r.findCandidates()
	choices := make([]Choice, len(r.candidates))
	for number, c := range r.candidates {
		choice := &choices[number]
		choice.Span = r.span(c)
		for kind, i := range [...]int{c.first, c.last, c.head} {
			r.sharedFeatures(&choice.Features, kind, i)
		}
		r.spanFeatures(&choice.Features, c)
	}
	return choices
}
