package search

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/core/mlf"
	"quoth/core/query"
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

func (s *Searcher) isAllowed(page int32) bool { return s.options.Pages == nil || s.options.Pages[page] }

// isQuoted reports whether a unit has the words of every quoted phrase, as far
// apart as in the question. A block of code has no positions, so there it is
// enough to have the words.
func (s *Searcher) isQuoted(unit int32) bool {
	if s.ignoresQuotes {
		return true
	}
	for _, quote := range s.query.Quotes {
		var starts []mlf.Var
		isFirst := true
		for i := range s.query.Slots {
			slot := &s.query.Slots[i]
			if slot.Kind != query.WholeWord || slot.First < quote.Start || slot.First >= quote.End {
				continue
			}
			here := phraseStarts(slot, unit)
			if !isFirst {
				here = slices.DeleteFunc(here, func(start mlf.Var) bool { return !slices.Contains(starts, start) })
			}
			if starts, isFirst = here, false; len(starts) == 0 {
				return false
			}
		}
	}
	return true
}

// phraseStarts returns, for each use of the slot's word in a unit, how far the
// unit's tokens are shifted against the question's.
func phraseStarts(slot *query.Slot, unit int32) []mlf.Var {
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
