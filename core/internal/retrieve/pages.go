package retrieve

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/numeric"
)

// Effort bounds a search. It ends once it has looked at both so many pages and so
// many units, so that it costs about the same on a site of any size.
type Effort struct{ Passages, Pages, Units int }

// Thorough is the effort for a question.
var Thorough = Effort{Passages: 56, Pages: 72, Units: 4000}

// Filling is the effort for the last few places of a list.
func Filling(places int) Effort {
	passages := 3*places + 4
	return Effort{Passages: passages, Pages: passages, Units: 50 * passages}
}

// Wider is the effort to try when this one has found too little.
func (e Effort) Wider() Effort {
	return Effort{Passages: 4 * e.Passages, Pages: 4 * e.Pages, Units: 4 * e.Units}
}

// selectUnits fills the shortlist, taking pages from the most promising down so
// that the floor rises early.
func (r *Retriever) selectUnits() {
	r.list = shortlist{size: r.effort.Passages, boost: 1, units: r.list.units[:0]}
	if r.outline.HasWeights() {
		r.list.boost = weightFactor(r.outline.MaxWeight())
	}
	pages, units, sorted := 0, int32(0), 0
	for i := range r.listPages() {
		if i == sorted {
			sorted += sortBest(r.pageOrder[i:])
		}
		page := r.pageOrder[i].Number()
		if pages >= r.effort.Pages && int(units) >= r.effort.Units {
			break
		}
		title := &r.outline.Scopes[r.outline.Pages[page]]
		base := r.pageBase(page)
		if r.mayList(base + r.ceiling(page)) {
			r.fill(r.outline, &r.survey, page)
			r.selectFromPage(page, base)
			pages, units = pages+1, units+title.End-title.Unit
		}
	}
	r.list.flush()
	r.list.trim()
}

// pageBase is the part of the first score that all of a page's units share.
func (r *Retriever) pageBase(page int32) float32 {
	title := &r.outline.Scopes[r.outline.Pages[page]]
	return float32(r.PageScore(page)*pageShare) + float32(linksBonus*numeric.LogScale(int(title.LinksIn)))
}

// listPages lists the pages that may answer, with their promise, and counts them.
func (r *Retriever) listPages() int {
	r.pageOrder = r.pageOrder[:0]
	isRestricted := r.allowed != nil || len(r.quoted) > 0
	for page, run := range r.survey.firstRun {
		if page := int32(page); run != 0 && (!isRestricted || r.isAllowed(page)) {
			r.pageOrder = append(r.pageOrder, newListed(page, r.promise(page)*r.currency(page)))
		}
	}
	return len(r.pageOrder)
}

// sortBest brings the entries that are near the best to the front, in order, and
// counts them. A search seldom gets as far as the rest.
func sortBest(list []Listed) int {
	least, count := slices.Min(list).Score()*0.6, 0
	for i, entry := range list {
		if entry.Score() >= least {
			list[i], list[count] = list[count], entry
			count++
		}
	}
	slices.Sort(list[:count])
	return count
}

// supersededShare keeps the copies in other versions from crowding the shortlist.
const supersededShare = 0.7

// currency is what is left of a score on a page, which is never more than all of it.
func (r *Retriever) currency(page int32) float32 {
	isFavoured := r.Favoured != nil && r.Favoured[page]
	if !isFavoured && r.outline.PageShape(page).Has(bundle.Superseded) {
		return supersededShare
	}
	return 1
}

// pageHalf is how many matches of a word give a page half of that word's score.
func pageHalf(title *bundle.Scope) float32 { return 0.2 + float32(title.End-title.Unit)/32 }

// PageScore is how much of the question a page is about.
func (r *Retriever) PageScore(page int32) float32 {
	var sum float32
	half := pageHalf(&r.outline.Scopes[r.outline.Pages[page]])
	for slot, t := range r.survey.talliesOf(page) {
		sum += float32(r.weights[slot] * Saturated(t.Count, half))
	}
	return sum
}

// promise guesses how good a page's best unit is.
func (r *Retriever) promise(page int32) float32 {
	const presenceShare, titleShare, linksShare = 0.3, 0.4, 0.15
	title, tallies := &r.outline.Scopes[r.outline.Pages[page]], r.survey.talliesOf(page)
	half, sum := pageHalf(title), float32(linksShare*numeric.LogScale(int(title.LinksIn)))
	for slot, t := range tallies {
		if t.peak != 0 {
			best := float32(float32(t.peak)*(presenceShare/Full)) + float32(float32(t.title)*(titleShare/Full))
			sum += float32(r.weights[slot] * (Saturated(t.Count, half) + best))
		}
	}
	return sum
}

// ceiling is the most that a unit could score on top of its page's score, given
// the slots that the page matches at all.
func (r *Retriever) ceiling(page int32) float32 {
	sum := float32(leadBonus + openingBonus + startBonus + rounding)
	for slot, t := range r.survey.talliesOf(page) {
		if t.peak != 0 {
			// At best the word is in both the context and the unit, and fills the section.
			peak := float32(t.peak) / Full
			own := float32(float32(peak*lengthNorm[0]) * (1 - float32(overlapShare*peak)))
			sum += float32(r.weights[slot] * (peak + own + sectionShare))
		}
	}
	return sum
}
