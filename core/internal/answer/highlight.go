package answer

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"quoth/core/internal/reason"
	"quoth/internal/lang/token"
	"quoth/internal/order"
)

// maxUnplacedTokens bounds the search for words in a long block of code.
const maxUnplacedTokens = 400

// highlights returns the parts of a text that the marks point at, in order and disjoint.
func highlights(text string, tokens []token.Token, marks []reason.Mark) []Highlight {
	type weighted struct {
		token.Span
		weight float32
	}
	spans := make([]weighted, 0, 2*len(marks))
	for _, mark := range marks {
		for _, span := range marked(tokens, mark) {
			spans = append(spans, weighted{span, mark.Weight})
		}
	}
	order.Sort(spans, func(a, b *weighted) int { return a.Start - b.Start })
	found := make([]Highlight, 0, len(spans))
	for _, span := range spans {
		found = addHighlight(found, codePoints(text, span.Span), max(math.Round(float64(span.weight)*100), 1)/100)
	}
	return found
}

// addHighlight takes ranges in the order of their starts, and joins those that overlap.
func addHighlight(found []Highlight, at [2]int, weight float64) []Highlight {
	if last := len(found) - 1; last >= 0 && at[0] < found[last].End {
		found[last].End, found[last].Weight = max(found[last].End, at[1]), max(found[last].Weight, weight)
		return found
	}
	return append(found, Highlight{at[0], at[1], weight})
}

// marked finds a mark's word: by its position where the index has one, and
// otherwise by its key.
func marked(tokens []token.Token, mark reason.Mark) []token.Span {
	if at := int(mark.Self) - 1; at >= 0 && at < len(tokens) {
		return []token.Span{narrow(tokens[at], mark.Key)}
	}
	var spans []token.Span
	for _, t := range tokens[:min(len(tokens), maxUnplacedTokens)] {
		// Stemming is slow, so first see whether the key's start is there at all.
		if !strings.Contains(token.Fold(t.Text), mark.Key[:min(len(mark.Key), 3)]) {
			continue
		}
		if keys := token.Keys(t); keys.Whole == mark.Key || slices.Contains(keys.Pieces, mark.Key) || slices.Contains(keys.Parts, mark.Key) {
			spans = append(spans, narrow(t, mark.Key))
		}
	}
	return spans
}

// narrow returns the characters of a key inside a run of unspaced text, and any
// other token whole.
func narrow(t token.Token, key string) token.Span {
	if t.Kind == token.Ideograph && utf8.ValidString(key) {
		if at := strings.Index(t.Text, key); at >= 0 {
			return token.Span{Start: t.Start + at, End: t.Start + at + len(key)}
		}
	}
	return t.Span
}
