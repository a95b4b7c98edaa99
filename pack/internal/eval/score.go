package eval

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"quoth/core"
)

const (
	// Depth is how many results of each reply are scored.
	Depth = 10
	// maxScoredLength keeps a whole page from counting as an answer.
	maxScoredLength = 600
	// maxShownLength is as much of a passage as a reader takes in at a glance.
	maxShownLength = 900
)

// Reduce keeps only a text's letters and digits, in lower case.
func Reduce(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFC.String(text))
}

// isOn compares paths as people write them: with ./ or /, or with backslashes.
func (a Answer) isOn(page string) bool {
	clean := func(p string) string { return path.Clean("/" + norm.NFC.String(strings.ReplaceAll(p, `\`, "/"))) }
	return clean(a.Page) == clean(page)
}

// IsCorrect reports whether a text of a page answers the question: it contains
// one of that page's answers, or is contained in one and is at least half as long.
func (q *Question) IsCorrect(page, text string) bool {
	if !slices.ContainsFunc(q.Answers, func(a Answer) bool { return a.isOn(page) }) {
		return false
	}
	text = Reduce(cut(text, maxScoredLength))
	return slices.ContainsFunc(q.Answers, func(a Answer) bool {
		gold := Reduce(a.Text)
		isMostOfIt := strings.Contains(gold, text) && 2*utf8.RuneCountInString(text) >= utf8.RuneCountInString(gold)
		return (strings.Contains(text, gold) || isMostOfIt) && a.isOn(page)
	})
}

func cut(text string, most int) string {
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most])
	}
	return text
}

// Helps reports whether a result is correct, or its passage holds one of its page's answers.
func (q *Question) Helps(result core.Result) bool {
	return q.IsCorrect(result.Page, result.Text) || slices.ContainsFunc(q.Answers, func(a Answer) bool {
		return a.isOn(result.Page) && strings.Contains(Reduce(cut(result.Passage, maxShownLength)), Reduce(a.Text))
	})
}

// Rank returns the place, from 1, of the first correct result, or 0 if none of
// the first ten is.
func (q *Question) Rank(results []core.Result) int {
	return 1 + slices.IndexFunc(results[:min(len(results), Depth)], func(r core.Result) bool {
		return q.IsCorrect(r.Page, r.Text)
	})
}

// AcceptsShort reports whether a short answer holds an accepted span and little else.
func (q *Question) AcceptsShort(short string) bool {
	const slack = 10
	short = Reduce(short)
	return slices.ContainsFunc(q.Spans, func(span string) bool {
		span = Reduce(span)
		return strings.Contains(short, span) && utf8.RuneCountInString(short) <= 2*utf8.RuneCountInString(span)+slack
	})
}
