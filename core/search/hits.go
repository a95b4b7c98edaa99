package search

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/mlf"
)

// full is the strength of an exact match, in the bytes that hits are kept in.
const full = 255

// hits records where each slot of the question is matched. Its tables have a run
// of one value a slot for each unit or scope, and hold only for the pages that
// have been filled in.
type hits struct {
	slots     int
	units     []uint8  // the best strength in the unit itself
	scopes    []uint16 // strengths summed over a scope's own units
	sections  []uint16 // and over all under a heading, up to the next
	peaks     []uint8  // the best strength among a scope's own units
	isTouched []bool   // for each scope: whether a unit of its own has a hit
}

// countUnit is what one exact match adds to a sum of strengths.
const countUnit = full >> countShift

const countShift = 5

func resize[T any](table []T, n int) []T {
	if cap(table) < n {
		return make([]T, n)
	}
	clear(table[:n])
	return table[:n]
}

// discount returns, in 256ths, what is left of a match given how the word is used.
func discount(role bundle.Role, isLabel bool) int {
	share := 256
	if role.Has(bundle.Part) {
		share = share * 4 / 5
	}
	if role.Has(bundle.Borrowed) || (isLabel && !role.Has(bundle.Main)) {
		share = share * 2 / 3
	}
	return share
}

// reserve is resize for a table whose old values may stay.
func reserve[T any](table []T, n int) []T { return slices.Grow(table[:0], n)[:n] }

func (h *hits) reset(outline *bundle.Outline, slots int) {
	scopes := len(outline.Scopes)
	h.slots, h.units, h.isTouched = slots, reserve(h.units, len(outline.ScopeOf)*slots), reserve(h.isTouched, scopes)
	h.scopes, h.sections, h.peaks = reserve(h.scopes, scopes*slots), reserve(h.sections, scopes*slots), reserve(h.peaks, scopes*slots)
}

// fill records the hits of one page.
func (h *hits) fill(outline *bundle.Outline, survey *survey, page int32) {
	first, end := int(outline.Pages[page]), len(outline.Scopes)
	if int(page)+1 < len(outline.Pages) {
		end = int(outline.Pages[page+1])
	}
	title := &outline.Scopes[first]
	clear(h.units[int(title.Unit)*h.slots : int(title.End)*h.slots])
	clear(h.scopes[first*h.slots : end*h.slots])
	clear(h.sections[first*h.slots : end*h.slots])
	clear(h.peaks[first*h.slots : end*h.slots])
	clear(h.isTouched[first:end])
	for at := survey.firstRun[page]; at != 0; at = survey.runs[at].next {
		r := &survey.runs[at]
		h.add(outline, &survey.words[r.word], r.first, r.end)
	}
}

func (h *hits) add(outline *bundle.Outline, word *surveyed, first, end int32) {
	units, slot := word.units[first:end], word.slot
	for i, role := range word.roles[first:end] {
		if bundle.Role(role).Kind() == mlf.Link {
			continue
		}
		unit := units[i]
		number := outline.ScopeOf[unit]
		scope := &outline.Scopes[number]
		opensScope := scope.Unit == unit
		value := uint8(word.strength * discount(bundle.Role(role), opensScope && scope.Kind == bundle.Label) >> 8)
		best := &h.units[int(unit)*h.slots+slot]
		if value <= *best {
			continue
		}
		gain := uint16(value>>countShift - *best>>countShift)
		*best, h.isTouched[number] = value, true
		if peak := &h.peaks[int(number)*h.slots+slot]; !opensScope {
			*peak = max(*peak, value)
		}
		addCount(&h.scopes[int(number)*h.slots+slot], gain)
		addCount(&h.sections[int(scope.Section)*h.slots+slot], gain)
	}
}

func addCount(count *uint16, gain uint16) {
	if *count < 60_000 {
		*count += gain
	}
}

// in returns the strength of each slot in a unit.
func (h *hits) in(unit int32) []uint8 { return h.units[int(unit)*h.slots:][:h.slots] }

// countsOf returns one of the summed tables' run for a scope or a page.
func (h *hits) countsOf(table []uint16, number int32) []uint16 {
	return table[int(number)*h.slots:][:h.slots]
}

// saturated maps a sum of strengths into [0, 1), reaching a half at the given
// number of exact matches.
func saturated(count uint16, half float32) float32 {
	return float32(count) / (float32(count) + float32(half*countUnit))
}
