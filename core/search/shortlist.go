package search

import (
	"slices"

	"quoth/core/bundle"
	"quoth/core/query"
)

// The first score is BM25 in spirit: what the unit and its context cover of the
// question, with a little for its section, its page and its place.
const (
	labelShare   = 0.85
	headingShare = 0.7
	titleShare   = 0.7
	outerDecay   = 0.85 // of a scope's context, for each scope further in
	overlapShare = 0.75 // of a match that the context already has, this much adds nothing
	pageShare    = 0.35
	sectionShare = 0.2
	leadBonus    = 0.1
	startBonus   = 0.025
	codeShare    = 0.6
)

// context is what a scope's title, headings and labels match, slot by slot.
type context [query.MaxSlots]float32

// lengthNorm holds what a match is worth in a unit of each length.
var lengthNorm = func() (norms [256]float32) {
	for length := range norms {
		norms[length] = 1.15 / (1 + float32(0.016*float32(length)))
	}
	return norms
}()

type listed struct {
	unit  int32
	score float32
}

func byScore(a, b listed) int {
	switch {
	case a.score > b.score:
		return -1
	case a.score < b.score:
		return 1
	}
	return int(a.unit - b.unit)
}

// shortlist keeps the best units seen so far.
type shortlist struct {
	size  int
	floor float32
	units []listed
}

func (l *shortlist) offer(unit int32, score float32) {
	if l.units = append(l.units, listed{unit, score}); len(l.units) >= 2*l.size {
		l.trim()
		l.floor = l.units[l.size-1].score
	}
}

func (l *shortlist) trim() {
	slices.SortFunc(l.units, byScore)
	l.units = l.units[:min(len(l.units), l.size)]
}

// frame is an open scope on the way through a page.
type frame struct {
	scope   int32
	context context
	base    float32 // the part of the first score that all its units share
}

// selectUnits fills the shortlist, taking pages from the most promising down so
// that the floor rises early.
func (s *Searcher) selectUnits(size int) {
	s.list = shortlist{size: size, units: s.list.units[:0]}
	s.pageOrder = s.pageOrder[:0]
	for page := range s.outline.Pages {
		if score := s.pageScore(int32(page)); score > 0 && s.isAllowed(int32(page)) {
			s.pageOrder = append(s.pageOrder, listed{int32(page), score})
		}
	}
	slices.SortFunc(s.pageOrder, byScore)
	for _, page := range s.pageOrder {
		s.selectFromPage(page.unit, float32(page.score*pageShare))
	}
	s.list.trim()
}

// coverage weighs a run of summed strengths by the question's slots.
func (s *Searcher) coverage(counts []uint16, half float32) float32 {
	var sum float32
	for slot, count := range counts {
		if count != 0 {
			sum += float32(s.weights[slot] * saturated(count, half))
		}
	}
	return sum
}

func (s *Searcher) pageScore(page int32) float32 {
	title := &s.outline.Scopes[s.outline.Pages[page]]
	return s.coverage(s.hits.countsOf(s.hits.pages, page), 1+float32(title.End-title.Unit)/100)
}

func (s *Searcher) sectionScore(section int32) float32 {
	return s.coverage(s.hits.countsOf(s.hits.sections, section), 1.5)
}

// ceiling is the most that a unit could score on top of its page's score, given
// the slots that the page matches at all.
func (s *Searcher) ceiling(page int32) float32 {
	var present float32
	for slot, count := range s.hits.countsOf(s.hits.pages, page) {
		present += float32(s.weights[slot] * min(float32(count)/countUnit, 1))
	}
	return float32(present*(1.15+labelShare*(1-overlapShare)+sectionShare)) + leadBonus + startBonus
}

func (s *Searcher) selectFromPage(page int32, pageBase float32) {
	outline := s.outline
	title := outline.Pages[page]
	if pageBase+s.ceiling(page) <= s.list.floor && !outline.HasWeights() {
		return
	}
	s.frames = s.frames[:0]
	end := outline.Scopes[title].End
	for unit := outline.Scopes[title].Unit; unit < end; {
		number := outline.ScopeOf[unit]
		scope := &outline.Scopes[number]
		if scope.Unit == unit {
			s.enter(number, pageBase)
		}
		for s.frames[len(s.frames)-1].scope != number {
			s.frames = s.frames[:len(s.frames)-1]
		}
		current := &s.frames[len(s.frames)-1]
		isTouched := s.hits.isTouched[number]
		for ; unit < end && outline.ScopeOf[unit] == number; unit++ {
			if isTouched || unit == scope.Unit+1 {
				s.consider(unit, scope, current)
			}
		}
	}
}

// enter opens a scope, whose context is its parent's with its own words added.
func (s *Searcher) enter(number int32, pageBase float32) {
	scope := &s.outline.Scopes[number]
	for len(s.frames) > 0 && s.frames[len(s.frames)-1].scope != scope.Parent {
		s.frames = s.frames[:len(s.frames)-1]
	}
	s.frames = append(s.frames, frame{scope: number, base: pageBase + float32(sectionShare*s.sectionScore(scope.Section))})
	current := &s.frames[len(s.frames)-1]
	share := float32(titleShare)
	switch scope.Kind {
	case bundle.Heading:
		share = headingShare
	case bundle.Label:
		share = labelShare
	}
	for slot, strength := range s.hits.in(scope.Unit) {
		value := float32(strength) * (share / full)
		if depth := len(s.frames); depth > 1 {
			value = max(value, s.frames[depth-2].context[slot]*outerDecay, s.frames[0].context[slot])
		}
		current.context[slot] = value
		current.base += float32(s.weights[slot] * value)
	}
}

func (s *Searcher) consider(unit int32, scope *bundle.Scope, f *frame) {
	var own float32
	for slot, strength := range s.hits.in(unit) {
		if strength != 0 {
			own += float32(float32(s.weights[slot]*float32(strength)) * (1 - float32(overlapShare*f.context[slot])))
		}
	}
	isLead := unit == scope.Unit+1
	if own == 0 && (!isLead || f.context == context{}) {
		return
	}
	shape := s.outline.Shape(unit)
	own *= lengthNorm[s.outline.Length(unit)] / full
	score := f.base
	switch kind := shape.Kind(); {
	case shape.Has(bundle.Hidden):
		return
	case kind.OpensScope():
		score *= codeShare
	case kind == bundle.Code:
		score += float32(own * codeShare)
	default:
		score += own
		if isLead {
			score += leadBonus
		}
		if shape.Has(bundle.StartsBlock) {
			score += startBonus
		}
	}
	if s.outline.HasWeights() {
		score *= weightFactor(s.outline.Weight(unit))
	}
	if score > s.list.floor && s.isQuoted(unit) {
		s.list.offer(unit, score)
	}
}

// weightFactor keeps a maintainer's weight from drowning relevance: it rises
// from 0.5 to 1.25, and is 1 at the default weight.
func weightFactor(weight float32) float32 {
	if weight >= 1 {
		return 1 + (weight-1)/(4*weight)
	}
	return (1 + weight) / 2
}
