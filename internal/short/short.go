// Package short finds the few words of a sentence that fill a question's gap.
//
// A proof binds the gap to one word, and the packer has marked the sentence's who,
// when, where and why. Neither says where the answer starts and ends, so a linear
// model scores the sentence's phrases. Its choice is given if it agrees with them
// and is likely, or, for a number, a person or a time, all but certain. Definitions, names of
// entries and clauses that "because" opens are read from their set phrases.
package short

import (
	_ "embed" // for the weights
	"slices"

	"quoth/internal/fact"
	"quoth/internal/lang"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

// Asked is a parsed question.
type Asked struct {
	Tree     *phrase.Tree
	Question *mlf.Question
}

// Sentence is a parsed sentence that answers it.
type Sentence struct {
	Tree   *phrase.Tree
	Scopes []phrase.Scope
	Entry  fact.Entry
	// Matched marks the words that stand for the question's, synonyms included.
	Matched []bool
	// IsFocusAbove is set if a heading or the title has the noun of "which signal".
	IsFocusAbove bool
	// Binding is the word that the proof binds the gap to, or phrase.None.
	Binding int
	// Field is the one of the sentence's five Ws that is asked for, or empty.
	Field token.Span
	// IsProved is set if every word of the question is part of the proof.
	IsProved bool
}

// Answer is a span of a sentence, or else the name of its entry. Both are empty where there is none.
type Answer struct {
	token.Span
	Name string
}

// In returns the answer's words, given its sentence.
func (a Answer) In(text string) string { return a.Name + text[a.Start:a.End] }

const (
	// MaxTokens is the length of the longest sentence that gets a short answer.
	MaxTokens = 120
	// Unit is the difference in score that makes one candidate twice as likely as another.
	Unit = 32
	// The least chance of being right, in percent, at which the model's phrase is given: where
	// a complete proof binds it, and where a proof or a field agrees with it.
	provedPercent, agreedPercent = 55, 90
)

//go:embed short.weights
var shipped linear.Weights

// Find returns the words that answer a question. It gives none when it is unsure.
func Find(language *lang.Language, q Asked, sentence Sentence) Answer {
	if q.Question.Sort == mlf.NoSort || len(sentence.Tree.Words) > MaxTokens {
		return Answer{}
	}
	r := read(language, readGap(q), sentence)
	var best candidate
	var ok bool
	if r.gap.wants == mlf.SortMeaning {
		best, ok = r.findMeaning()
	} else if best, ok = r.findName(); !ok {
		if name := r.fromLabel(sentence.Entry, sentence.IsFocusAbove); name != "" {
			return Answer{Name: name}
		}
		best, ok = r.findPhrase(&sentence)
	}
	if !ok || r.isDenied(best, sentence.Scopes) {
		return Answer{}
	}
	return Answer{Span: r.span(best)}
}

// agrees reports whether a candidate holds the gap's binding, or overlaps the field that is asked for.
func (r *reading) agrees(c candidate, s *Sentence) bool {
	span := r.span(c)
	return s.Binding >= c.first && s.Binding <= c.last || span.Start < s.Field.End && s.Field.Start < span.End
}

// isDenied reports whether the sentence negates a phrase or the verb that it goes
// with, so that "is not stored in /tmp" never gives "/tmp".
func (r *reading) isDenied(c candidate, scopes []phrase.Scope) bool {
	isOutside := func(i int) bool { return r.Holds(i) && scopes[i].IsDenied && scopes[i].Denier < c.first }
	isVerbDenied := r.Holds(r.verb) && scopes[r.verb].IsDenied
	return !r.gap.isNegative && (isOutside(c.head) || isVerbDenied)
}

// findPhrase returns an announced clause, or else the model's choice if that is likely and fits.
func (r *reading) findPhrase(s *Sentence) (candidate, bool) {
	// A clause belongs to the verb that is asked about if it is that verb's field, or if nothing else is.
	if clause, ok := r.findClause(); ok {
		return clause, r.agrees(clause, s) || s.Field.End == 0 && s.IsProved
	}
	r.findCandidates()
	if s.IsProved && r.gap.wants == mlf.SortPerson && slices.ContainsFunc(r.candidates, func(c candidate) bool { return r.agrees(c, s) }) {
		r.candidates = slices.DeleteFunc(r.candidates, func(c candidate) bool { return !r.agrees(c, s) })
	}
	best, percent := r.choose(r.score(shipped))
	least := agreedPercent
	if s.IsProved {
		least = provedPercent
	}
	if len(r.candidates) == 0 || !r.agrees(best, s) || percent < least || !r.fits(best) {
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
func Choices(language *lang.Language, q Asked, sentence Sentence) []Choice {
	r := read(language, readGap(q), sentence)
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
