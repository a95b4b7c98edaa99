package search

import (
	"quoth/core/bundle"
	"quoth/core/mlf"
	"quoth/core/query"
)

// survey is a quick count of the question's words on every page. It decides
// which pages are worth a look at their sentences.
type survey struct {
	counts []uint16 // strengths summed, with a run of one value a slot for each page
	peaks  []uint8  // and the best strength
	usage  []usage  // for each slot

	words    []surveyed
	runs     []run   // the first is unused, so that 0 ends a chain
	firstRun []int32 // for each page
}

// surveyed is one of the words that can fill a slot.
type surveyed struct {
	slot, alternative, strength int
	units                       []int32
	roles                       []byte
}

// run is the rows that one word has on one page, chained to the page's other runs.
type run struct{ word, first, end, next int32 }

// usage counts how the site uses a slot's own word.
type usage struct{ titles, headings, labels, pages int }

func (v *survey) take(outline *bundle.Outline, slots []query.Slot) {
	pages := len(outline.Pages)
	v.counts, v.peaks = resize(v.counts, pages*len(slots)), resize(v.peaks, pages*len(slots))
	v.usage, v.firstRun = resize(v.usage, len(slots)), resize(v.firstRun, pages)
	v.words, v.runs = v.words[:0], append(v.runs[:0], run{})
	// Each run goes to the front of its chain, so the words are taken last to first.
	for slot := len(slots) - 1; slot >= 0; slot-- {
		for i := len(slots[slot].Alternatives) - 1; i >= 0; i-- {
			alternative, before := &slots[slot].Alternatives[i], len(v.runs)
			word := surveyed{slot, i, int(alternative.Strength * full), alternative.Units, alternative.Roles()}
			v.add(outline, word)
			if alternative.Relation == bundle.Exact {
				v.usage[slot] = usageOf(outline, word, len(v.runs)-before)
			}
		}
	}
}

func (v *survey) add(outline *bundle.Outline, word surveyed) {
	number, units, ends, page := int32(len(v.words)), word.units, outline.PageEnds, 0
	v.words = append(v.words, word)
	for first, end := 0, 0; first < len(units); first = end {
		for page+stride < len(ends) && ends[page+stride] <= units[first] {
			page += stride
		}
		for ends[page] <= units[first] {
			page++
		}
		pageEnd := ends[page]
		for end+stride < len(units) && units[end+stride] < pageEnd {
			end += stride
		}
		for end < len(units) && units[end] < pageEnd {
			end++
		}
		v.runs = append(v.runs, run{number, int32(first), int32(end), v.firstRun[page]})
		v.firstRun[page] = int32(len(v.runs) - 1)
		at := page*len(v.usage) + word.slot
		addCount(&v.counts[at], uint16(min(end-first, 500)*(word.strength*word.strength/full>>countShift)))
		v.peaks[at] = max(v.peaks[at], uint8(word.strength))
	}
}

// stride is how many pages or rows are passed over at a time.
const stride = 8

func usageOf(outline *bundle.Outline, word surveyed, pages int) usage {
	used := usage{pages: pages}
	for i, role := range word.roles {
		// Titles, headings and labels are not parsed.
		if bundle.Role(role).Kind() != mlf.Keyword {
			continue
		}
		switch outline.Shape(word.units[i]).Kind() {
		case bundle.Title:
			used.titles++
		case bundle.Heading:
			used.headings++
		case bundle.Label:
			used.labels++
		}
	}
	return used
}
