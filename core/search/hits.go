package search

import (
	"quoth/core/bundle"
	"quoth/core/mlf"
)

// full is the strength of an exact match, in the bytes that hits are kept in.
const full = 255

// hits records where on the site each slot of the question is matched. Its
// tables have a run of one value a slot for each unit, scope or page.
type hits struct {
	slots     int
	units     []uint8  // the best strength in the unit itself
	scopes    []uint16 // strengths summed over a scope's own units
	sections  []uint16 // and over all under a heading, up to the next
	pages     []uint16
	isTouched []bool // for each scope: whether a unit of its own has a hit
	usage     []usage
}

// usage counts how the site uses a slot's own word.
type usage struct{ titles, headings, labels, pages int }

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

func (s *Searcher) gatherHits() {
	h, outline := &s.hits, s.outline
	h.slots = len(s.query.Slots)
	h.units = resize(h.units, len(outline.ScopeOf)*h.slots)
	h.scopes = resize(h.scopes, len(outline.Scopes)*h.slots)
	h.sections = resize(h.sections, len(outline.Scopes)*h.slots)
	h.pages = resize(h.pages, len(outline.Pages)*h.slots)
	h.isTouched = resize(h.isTouched, len(outline.Scopes))
	h.usage = resize(h.usage, h.slots)
	for slot := range s.query.Slots {
		for i := range s.query.Slots[slot].Alternatives {
			alternative := &s.query.Slots[slot].Alternatives[i]
			var used usage
			h.add(outline, slot, &alternative.Word, int(alternative.Strength*full), &used)
			if alternative.Relation == bundle.Exact {
				h.usage[slot] = used
			}
		}
	}
}

func (h *hits) add(outline *bundle.Outline, slot int, word *bundle.Word, strength int, used *usage) {
	lastPage := int32(-1)
	for i, role := range word.Roles() {
		if bundle.Role(role).Kind() == mlf.Link {
			continue
		}
		unit := word.Units[i]
		number := outline.ScopeOf[unit]
		scope := &outline.Scopes[number]
		opensScope := scope.Unit == unit
		value := uint8(strength * discount(bundle.Role(role), opensScope && scope.Kind == bundle.Label) >> 8)
		best := &h.units[int(unit)*h.slots+slot]
		if value <= *best {
			continue
		}
		gain := uint16(value>>countShift - *best>>countShift)
		*best, h.isTouched[number] = value, true
		addCount(&h.scopes[int(number)*h.slots+slot], gain)
		addCount(&h.sections[int(scope.Section)*h.slots+slot], gain)
		addCount(&h.pages[int(scope.Page)*h.slots+slot], gain)
		if scope.Page != lastPage {
			lastPage = scope.Page
			used.pages++
		}
		if opensScope {
			used.count(scope.Kind)
		}
	}
}

func (u *usage) count(kind bundle.UnitKind) {
	switch kind {
	case bundle.Title:
		u.titles++
	case bundle.Heading:
		u.headings++
	default:
		u.labels++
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
