package question

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
	"quoth/internal/order"
)

const (
	maxCompletions     = 5
	completionStrength = 0.9
	// maxEnding is the longest ending that a typed word may have beyond a stem:
	// "configurat" is on its way to a word whose key is "configur".
	maxEnding = 4
)

// complete lets the word that is being typed stand for the commonest words that
// start with it.
func (b *builder) complete(last int) {
	at := slices.IndexFunc(b.slots, func(s Slot) bool { return s.Kind == WholeWord && s.First == last })
	prefix := token.Fold(b.tokens[last].Text)
	if at < 0 || len(prefix) < 2 || b.tokens[last].Kind == token.Ideograph || b.tokens[last].Kind == token.Number {
		return
	}
	slot := &b.slots[at]
	words := b.view.WithPrefix(prefix)
	for cut := 1; cut <= maxEnding && len(prefix)-cut >= 4 && len(slot.Word.Units) == 0; cut++ {
		words = append(words, b.view.Word(prefix[:len(prefix)-cut]))
	}
	// A word that the site uses is probably complete, unless another is far commoner.
	least := 4 * len(slot.Word.Units)
	words = slices.DeleteFunc(words, func(w bundle.Word) bool { return len(w.Units) <= least || strings.Contains(w.Key, " ") })
	order.Sort(words, func(x, y *bundle.Word) int { return len(y.Units) - len(x.Units) })
	for i, word := range words[:min(len(words), maxCompletions)] {
		if i == 0 && len(slot.Word.Units)+len(slot.Word.Relatives) == 0 {
			slot.adopt(word)
		} else {
			slot.Alternatives = append(slot.Alternatives, Alternative{Word: word, Relation: bundle.Spelling, Strength: completionStrength})
		}
	}
}

// adopt makes the slot stand for the word that the reader meant to type.
func (s *Slot) adopt(word bundle.Word) {
	s.Word, s.IsRespelled = word, true
}

// correct replaces a word that neither the site nor the language has by the
// site's commonest word that is one slip away, or two in a long word.
func (b *builder) correct(slot *Slot, typed string) {
	if slot.Word.Importance > 0 || len(typed) < 5 || !bundle.IsSpellable(typed) {
		return
	}
	vocabulary := b.view.Vocabulary()
	if vocabulary == nil {
		return
	}
	allowed := 1
	if len(typed) >= 9 {
		allowed = 2
	}
	best, bestScore := "", 0
	vocabulary.Each(func(key []byte, commonness int) {
		if key[0] != typed[0] && key[1] != typed[1] && key[0] != typed[1] && key[1] != typed[0] {
			return
		}
		slips := min(EditDistance(slot.Word.Key, key, allowed), EditDistance(typed, key, allowed))
		if score := (allowed+1-slips)*32 + commonness; slips <= allowed && score > bestScore {
			best, bestScore = string(key), score
		}
	})
	if best != "" {
		slot.adopt(b.view.Word(best))
		slot.Alternatives = []Alternative{{Word: slot.Word, Relation: bundle.Exact, Strength: 1}}
	}
}

// EditDistance counts insertions, deletions, substitutions and swaps of
// neighbours. Anything above the limit is reported as limit+1.
func EditDistance(a string, b []byte, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a) == 0 || len(b) == 0:
		return min(len(a)+len(b), limit+1)
	case limit == 0 || len(a)-len(b) > limit || len(b)-len(a) > limit:
		return limit + 1
	}
	rest := min(EditDistance(a[1:], b[1:], limit-1), EditDistance(a[1:], b, limit-1), EditDistance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, EditDistance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}
