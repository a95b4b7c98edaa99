package retrieve

import (
	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/internal/lang/mlf"
)

// Full is the strength of an exact match, in the bytes that hits are kept in.
const Full = 255

// Hits records where each slot of the question is matched, on the pages that have
// been filled in. Its methods read the page that it was last turned to.
type Hits struct {
	slots int
	// These two have a run of one value a slot for each unit or scope.
	units  []uint8 // the best strength in the unit itself
	scopes []ScopeHit
	// covers holds each unit's strengths, summed by their slots' weights.
	covers []float32
	// isTouched says for each scope whether a unit of its own has a hit.
	isTouched []bool
	shifts    []shift // for each page
	isFilled  []bool  // likewise
	shift
}

// ScopeHit is how a scope matches a slot.
type ScopeHit struct {
	Count   uint16 // strengths summed over the scope's own units
	Section uint16 // and over all under a heading, up to the next
	peak    uint8  // the best strength among its own units
}

// shift turns the numbers of a page's units and scopes into places in the tables.
type shift struct{ unit, scope int32 }

// countUnit is what one exact match adds to a sum of strengths.
const countUnit = Full >> countShift

const countShift = 5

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

func (h *Hits) reset(outline *bundle.Outline, slots int) {
	h.slots, h.shifts = slots, numeric.Zeroed(h.shifts, len(outline.Pages))
	h.isFilled = numeric.Zeroed(h.isFilled, len(outline.Pages))
	// One unit is left empty, so that every unit has one before it.
	h.units, h.covers, h.scopes, h.isTouched = numeric.Zeroed(h.units, slots), numeric.Zeroed(h.covers, 1), h.scopes[:0], h.isTouched[:0]
}

// TurnTo chooses the page, among those searched, that the other methods read.
func (h *Hits) TurnTo(page int32) { h.shift = h.shifts[page] }

// fill records the hits of one page, and turns to it.
func (h *Hits) fill(outline *bundle.Outline, survey *survey, page int32) {
	first, end := outline.Pages[page], int32(len(outline.Scopes))
	if int(page)+1 < len(outline.Pages) {
		end = outline.Pages[page+1]
	}
	title := &outline.Scopes[first]
	h.shifts[page] = shift{int32(len(h.covers)) - title.Unit, int32(len(h.isTouched)) - first}
	h.isFilled[page] = true
	h.TurnTo(page)
	h.units = append(h.units, make([]uint8, int(title.End-title.Unit)*h.slots)...)
	h.covers = append(h.covers, make([]float32, title.End-title.Unit)...)
	h.scopes = append(h.scopes, make([]ScopeHit, int(end-first)*h.slots)...)
	h.isTouched = append(h.isTouched, make([]bool, end-first)...)
	for at := survey.firstRun[page]; at != 0; at = survey.runs[at].next {
		r := &survey.runs[at]
		h.add(outline, &survey.words[r.word], r.first, r.end)
	}
}

func (h *Hits) add(outline *bundle.Outline, word *surveyed, first, end int32) {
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
		best := &h.units[int(unit+h.unit)*h.slots+slot]
		if value <= *best {
			continue
		}
		gain := uint16(value>>countShift - *best>>countShift)
		h.covers[unit+h.unit] += float32(float32(value-*best) * word.share)
		own := &h.scopes[int(number+h.scope)*h.slots+slot]
		*best, h.isTouched[number+h.scope] = value, true
		if !opensScope {
			own.peak = max(own.peak, value)
		}
		addCount(&own.Count, gain)
		addCount(&h.scopes[int(scope.Section+h.scope)*h.slots+slot].Section, gain)
	}
}

func addCount(count *uint16, gain uint16) {
	if *count < 60_000 {
		*count += gain
	}
}

// In returns the strength of each slot in a unit.
func (h *Hits) In(unit int32) []uint8 { return h.units[int(unit+h.unit)*h.slots:][:h.slots] }

// InScope returns the hits of each slot in a scope.
func (h *Hits) InScope(number int32) []ScopeHit {
	return h.scopes[int(number+h.scope)*h.slots:][:h.slots]
}

// coverage returns the share of the question that a unit matches, and that the one before it does.
func (h *Hits) coverage(unit int32) (own, before float32) {
	return h.covers[unit+h.unit], h.covers[unit+h.unit-1]
}

func (h *Hits) touches(scope int32) bool { return h.isTouched[scope+h.scope] }

// Saturated maps a sum of strengths into [0, 1), reaching a half at the given
// number of exact matches.
func Saturated(count uint16, half float32) float32 {
	return float32(count) / (float32(count) + float32(half*countUnit))
}
