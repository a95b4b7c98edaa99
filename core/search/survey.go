package search

import (
	"quoth/core/bundle"
	"quoth/core/mlf"
	"quoth/core/query"
)

// survey is a quick count of the question's words on every page. It decides
// which pages are worth a look at their sentences.
type survey struct {
	tallies []tally // for each page, a run of one a slot
	usage   []usage // for each slot

	words    []surveyed
	runs     []run   // the first is unused, so that 0 ends a chain
	firstRun []int32 // for each page
}

// tally is how a page matches a slot.
type tally struct {
	count       uint16 // strengths summed
	peak, title uint8  // the best strength, and the best in its title
}

func (v *survey) talliesOf(page int32) []tally {
	return v.tallies[int(page)*len(v.usage):][:len(v.usage)]
}

// surveyed is one of the words that can fill a slot.
type surveyed struct {
	slot, alternative, strength int
	share                       float32 // of the question, for each step of strength
	units                       []int32
	roles                       []byte
}

// run is the rows that one word has on one page, chained to the page's other runs.
type run struct{ word, first, end, next int32 }

// usage counts how the site uses a slot's own word.
type usage struct{ titles, headings, labels, pages int }

func (v *survey) take(outline *bundle.Outline, slots []query.Slot) {
	pages := len(outline.Pages)
	v.tallies = resize(v.tallies, pages*len(slots))
	v.usage, v.firstRun = resize(v.usage, len(slots)), resize(v.firstRun, pages)
	v.words, v.runs = v.words[:0], append(v.runs[:0], run{})
	// Each run goes to the front of its chain, so the words are taken last to first.
	for slot := len(slots) - 1; slot >= 0; slot-- {
		for i := len(slots[slot].Alternatives) - 1; i >= 0; i-- {
			alternative, before := &slots[slot].Alternatives[i], len(v.runs)
			word := surveyed{slot, i, hitStrength(alternative.Strength), slots[slot].Weight / full, alternative.Units, alternative.Roles()}
			v.add(outline, word)
			if alternative.Relation == bundle.Exact {
				v.usage[slot] = usageOf(outline, word, len(v.runs)-before)
			}
		}
	}
}

// hitStrength discounts all but the surest relatives: a long sentence has many by chance.
func hitStrength(strength float32) int {
	const sure, doubtfulShare = 0.85, 0.7
	if strength < sure {
		strength *= doubtfulShare
	}
	return int(strength * full)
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
		t := &v.tallies[page*len(v.usage)+word.slot]
		addCount(&t.count, uint16(min(end-first, 500)*(word.strength*word.strength/full>>countShift)))
		t.peak = max(t.peak, uint8(word.strength))
		if units[first] == 0 || page > 0 && units[first] == ends[page-1] {
			t.title = max(t.title, uint8(word.strength))
		}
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
