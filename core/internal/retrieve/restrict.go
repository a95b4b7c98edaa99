package retrieve

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/core/internal/question"
	"quoth/internal/lang/mlf"
)

// PathFilter is the filter that matches the start of a page's path.
const PathFilter = "path"

// AllowedPages marks the pages that have, for every filter, one of its values.
func AllowedPages(facets []bundle.Facet, filters map[string][]string) []bool {
	allowed := make([]bool, len(facets))
	for page, facet := range facets {
		allowed[page] = true
		for name, values := range filters {
			has := func(value string) bool {
				return slices.Contains(facet.Values, bundle.FacetValue(name, value)) ||
					(name == PathFilter && strings.HasPrefix(facet.Path, strings.TrimPrefix(value, "/")))
			}
			if len(values) > 0 && !slices.ContainsFunc(values, has) {
				allowed[page] = false
			}
		}
	}
	return allowed
}

// isAllowed reports whether a page passes the filters and has every quoted phrase.
func (r *Retriever) isAllowed(page int32) bool {
	title := &r.outline.Scopes[r.outline.Pages[page]]
	return (r.allowed == nil || r.allowed[page]) && r.hasQuotes(title.Unit, title.End)
}

// hasQuotes reports whether a range of units has every quoted phrase.
func (r *Retriever) hasQuotes(first, end int32) bool {
	for _, units := range r.quoted {
		if at := bundle.LowerBound(units, first); at == len(units) || units[at] >= end {
			return false
		}
	}
	return true
}

// findQuotes lists the units that have the words of each quoted phrase, as far
// apart as in the question. A block of code has no positions, so there it is
// enough to have the words.
func (r *Retriever) findQuotes() {
	r.quoted, r.isAllQuoted = nil, r.query.IsAllQuoted()
	for _, quote := range r.query.Quotes {
		var slots []*question.Slot
		for i := range r.query.Slots {
			if slot := &r.query.Slots[i]; slot.Kind == question.WholeWord && slot.First >= quote.Start && slot.First < quote.End {
				slots = append(slots, slot)
			}
		}
		if len(slots) == 0 {
			continue
		}
		rarest := slices.MinFunc(slots, func(a, b *question.Slot) int { return len(a.Word.Units) - len(b.Word.Units) })
		units := slices.Compact(slices.Clone(rarest.Word.Units))
		r.quoted = append(r.quoted, slices.DeleteFunc(units, func(unit int32) bool { return !hasPhrase(slots, unit) }))
	}
}

func hasPhrase(slots []*question.Slot, unit int32) bool {
	starts := phraseStarts(slots[0], unit)
	for _, slot := range slots[1:] {
		here := phraseStarts(slot, unit)
		starts = slices.DeleteFunc(starts, func(start mlf.Var) bool { return !slices.Contains(here, start) })
	}
	return len(starts) > 0
}

// phraseStarts returns, for each use of the slot's word in a unit, how far the
// unit's tokens are shifted against the question'r.
func phraseStarts(slot *question.Slot, unit int32) []mlf.Var {
	var starts []mlf.Var
	word := &slot.Word
	for i := bundle.LowerBound(word.Units, unit); i < len(word.Units) && word.Units[i] == unit; i++ {
		if self := word.Row(i).Self(); self == mlf.None {
			starts = append(starts, bundle.MaxVar)
		} else {
			starts = append(starts, self-mlf.Var(slot.First))
		}
	}
	return starts
}
