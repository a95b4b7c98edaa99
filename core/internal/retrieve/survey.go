package retrieve

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
	"quoth/internal/lang/mlf"
)

// survey is a quick count of the question's words on every page. It decides
// which pages are worth a look at their sentences.
type survey struct {
	tallies []Tally // for each page, a run of one a slot
	usage   []Usage // for each slot

	words    []surveyed
	runs     []run // the first is unused, so that 0 ends a chain
	starts   []pageStart
	firstRun []int32 // for each page
}

// Tally is how a page matches a slot.
type Tally struct {
	Count       uint16 // strengths summed
	peak, title uint8  // the best strength, and the best in its title
}

func (v *survey) talliesOf(page int32) []Tally {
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

// Usage counts how the site uses a slot's own word.
type Usage struct{ Titles, Headings, Labels, Pages int }

func (v *survey) take(outline *bundle.Outline, slots []question.Slot) {
	pages := len(outline.Pages)
	v.tallies = numeric.Zeroed(v.tallies, pages*len(slots))
	v.usage, v.firstRun = numeric.Zeroed(v.usage, len(slots)), numeric.Zeroed(v.firstRun, pages)
	v.words, v.runs = v.words[:0], append(v.runs[:0], run{})
	// Each run goes to the front of its chain, so the words are taken last to first.
	for slot := len(slots) - 1; slot >= 0; slot-- {
		for i := len(slots[slot].Alternatives) - 1; i >= 0; i-- {
			alternative, before := &slots[slot].Alternatives[i], len(v.runs)
			word := surveyed{slot, i, hitStrength(alternative.Strength), slots[slot].Weight / Full, alternative.Units, alternative.Roles()}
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
	return int(strength * Full)
}

func (v *survey) add(outline *bundle.Outline, word surveyed) {
	number, weight := int32(len(v.words)), word.strength*word.strength/Full>>countShift
	v.words = append(v.words, word)
	starts := v.pageStarts(outline, word.units)
	for i, start := range starts[:len(starts)-1] {
		end := starts[i+1].row
		v.runs = append(v.runs, run{number, start.row, end, v.firstRun[start.page]})
		v.firstRun[start.page] = int32(len(v.runs) - 1)
		t := &v.tallies[int(start.page)*len(v.usage)+word.slot]
		addCount(&t.Count, uint16(min(int(end-start.row), 500)*weight))
		t.peak = max(t.peak, uint8(word.strength))
		if outline.Shape(word.units[start.row]).Kind() == bundle.Title {
			t.title = max(t.title, uint8(word.strength))
		}
	}
}

// pageStart is a word's first row on a page.
type pageStart struct{ page, row int32 }

// pageStarts returns where each page's rows start, and then where the last end.
// It always writes and only sometimes moves on, since a branch would often be guessed wrong.
func (v *survey) pageStarts(outline *bundle.Outline, units []int32) []pageStart {
	starts := slices.Grow(v.starts[:0], len(outline.Pages)+1)[:len(outline.Pages)+1]
	count, last := 0, int32(-1)
	for row, unit := range units {
		page := outline.PageOf(unit)
		starts[count] = pageStart{page, int32(row)}
		count, last = count+int(uint32(last-page)>>31), page
	}
	starts[count].row, v.starts = int32(len(units)), starts
	return starts[:count+1]
}

func usageOf(outline *bundle.Outline, word surveyed, pages int) Usage {
	used := Usage{Pages: pages}
	for i, role := range word.roles {
		// Titles, headings and labels are not parsed.
		if bundle.Role(role).Kind() != mlf.Keyword {
			continue
		}
		switch outline.Shape(word.units[i]).Kind() {
		case bundle.Title:
			used.Titles++
		case bundle.Heading:
			used.Headings++
		case bundle.Label:
			used.Labels++
		}
	}
	return used
}
