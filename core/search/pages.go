package search

import (
	"slices"

	"quoth/core/bundle"
)

// The search ends once it has looked at both this many pages and this many
// units, so that a question costs about the same on a site of any size.
const (
	pageBudget = 72
	unitBudget = 4000
)

// selectUnits fills the shortlist, taking pages from the most promising down so
// that the floor rises early.
func (s *Searcher) selectUnits() {
	s.list = shortlist{boost: 1, units: s.list.units[:0]}
	if s.outline.HasWeights() {
		s.list.boost = weightFactor(s.outline.MaxWeight())
	}
	pages, units, sorted := 0, int32(0), 0
	for i := range s.listPages() {
		if i == sorted {
			sorted += sortBest(s.pageOrder[i:])
		}
		page := s.pageOrder[i].number()
		if pages >= pageBudget && units >= unitBudget {
			break
		}
		title := &s.outline.Scopes[s.outline.Pages[page]]
		base := float32(s.pageScore(page)*pageShare) + float32(linksBonus*logScale(int(title.LinksIn)))
		if s.mayList(base + s.ceiling(page)) {
			s.hits.fill(s.outline, &s.survey, page)
			s.selectFromPage(page, base)
			pages, units = pages+1, units+title.End-title.Unit
		}
	}
	s.list.trim()
}

// listPages lists the pages that may answer, with their promise, and counts them.
func (s *Searcher) listPages() int {
	s.pageOrder = s.pageOrder[:0]
	isRestricted := s.options.Pages != nil || len(s.quoted) > 0
	for page, run := range s.survey.firstRun {
		if page := int32(page); run != 0 && (!isRestricted || s.isAllowed(page)) {
			s.pageOrder = append(s.pageOrder, newListed(page, s.promise(page)))
		}
	}
	return len(s.pageOrder)
}

// sortBest brings the entries that are near the best to the front, in order, and
// counts them. A search seldom gets as far as the rest.
func sortBest(list []listed) int {
	least, count := slices.Min(list).score()*0.6, 0
	for i, entry := range list {
		if entry.score() >= least {
			list[i], list[count] = list[count], entry
			count++
		}
	}
	slices.Sort(list[:count])
	return count
}

// pageHalf is how many matches of a word give a page half of that word's score.
func pageHalf(title *bundle.Scope) float32 { return 0.2 + float32(title.End-title.Unit)/32 }

func (s *Searcher) pageScore(page int32) float32 {
	var sum float32
	half := pageHalf(&s.outline.Scopes[s.outline.Pages[page]])
	for slot, t := range s.survey.talliesOf(page) {
		sum += float32(s.weights[slot] * saturated(t.count, half))
	}
	return sum
}

// promise guesses how good a page's best unit is.
func (s *Searcher) promise(page int32) float32 {
	const presenceShare, titleShare, linksShare = 0.3, 0.4, 0.15
	title, tallies := &s.outline.Scopes[s.outline.Pages[page]], s.survey.talliesOf(page)
	half, sum := pageHalf(title), float32(linksShare*logScale(int(title.LinksIn)))
	for slot, t := range tallies {
		if t.peak != 0 {
			best := float32(float32(t.peak)*(presenceShare/full)) + float32(float32(t.title)*(titleShare/full))
			sum += float32(s.weights[slot] * (saturated(t.count, half) + best))
		}
	}
	return sum
}

// ceiling is the most that a unit could score on top of its page's score, given
// the slots that the page matches at all.
func (s *Searcher) ceiling(page int32) float32 {
	var present float32
	for slot, t := range s.survey.talliesOf(page) {
		present += float32(s.weights[slot] * float32(t.peak))
	}
	return float32(present*((1+1.15*(1-overlapShare)+sectionShare)/full)) + leadBonus + openingBonus + startBonus + rounding
}
