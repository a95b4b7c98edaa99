package search

import (
	"math"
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

// listed is a unit or a page with a score that is not negative. It is one number,
// so that lists sort quickly: best first, and then in the order of the site.
type listed uint64

func newListed(number int32, score float32) listed {
	return listed(^math.Float32bits(score))<<32 | listed(number)
}

func (l listed) number() int32  { return int32(l) }
func (l listed) score() float32 { return math.Float32frombits(^uint32(l >> 32)) }

// shortlistSize is how many units are proved and ranked.
const shortlistSize = 100

// shortlist keeps the best units seen so far.
type shortlist struct {
	floor float32
	boost float32 // the most that a weight multiplies a score by
	units []listed
}

func (l *shortlist) offer(unit int32, score float32) {
	if l.units = append(l.units, newListed(unit, score)); len(l.units) >= 2*shortlistSize {
		l.trim()
		l.floor = l.units[shortlistSize-1].score()
	}
}

func (l *shortlist) trim() {
	slices.Sort(l.units)
	l.units = l.units[:min(len(l.units), shortlistSize)]
}

// frame is an open scope on the way through a page.
type frame struct {
	scope   int32
	context context
	section float32 // its section's score
	ceiling float32 // the most that a unit of its own can score
	base    float32 // the part of the first score that all its units share
}

// The search ends once it has looked at both this many pages and this many
// units, so that a question costs about the same on a site of any size.
const (
	pageBudget = 40
	unitBudget = 10_000
)

// selectUnits fills the shortlist, taking pages from the most promising down so
// that the floor rises early.
func (s *Searcher) selectUnits() {
	s.list = shortlist{boost: 1, units: s.list.units[:0]}
	if s.outline.HasWeights() {
		s.list.boost = weightFactor(s.outline.MaxWeight())
	}
	s.pageOrder = s.pageOrder[:0]
	for page := range s.outline.Pages {
		if page := int32(page); s.survey.firstRun[page] != 0 && s.isAllowed(page) {
			s.pageOrder = append(s.pageOrder, newListed(page, s.promise(page)))
		}
	}
	slices.Sort(s.pageOrder)
	pages, units := 0, int32(0)
	for _, listed := range s.pageOrder {
		page := listed.number()
		// A quoted phrase is looked for everywhere.
		if pages >= pageBudget && units >= unitBudget && s.ignoresQuotes {
			break
		}
		if base := float32(s.pageScore(page) * pageShare); s.mayList(base + s.ceiling(page)) {
			s.hits.fill(s.outline, &s.survey, page)
			s.selectFromPage(page, base)
			title := &s.outline.Scopes[s.outline.Pages[page]]
			pages, units = pages+1, units+title.End-title.Unit
		}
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
	return s.coverage(s.hits.countsOf(s.survey.counts, page), 1+float32(title.End-title.Unit)/100)
}

// promise is like pageScore, but kinder to a short page that has each word only once.
func (s *Searcher) promise(page int32) float32 {
	title := &s.outline.Scopes[s.outline.Pages[page]]
	return s.coverage(s.hits.countsOf(s.survey.counts, page), 0.2+float32(title.End-title.Unit)/50)
}

func (s *Searcher) sectionScore(section int32) float32 {
	return s.coverage(s.hits.countsOf(s.hits.sections, section), 1.5)
}

// ceiling is the most that a unit could score on top of its page's score, given
// the slots that the page matches at all.
func (s *Searcher) ceiling(page int32) float32 {
	var present float32
	for slot, peak := range s.survey.peaks[int(page)*s.hits.slots:][:s.hits.slots] {
		present += float32(s.weights[slot] * float32(peak))
	}
	return float32(present*((1.15+labelShare*(1-overlapShare)+sectionShare)/full)) + leadBonus + startBonus
}

func (s *Searcher) selectFromPage(page int32, pageBase float32) {
	outline := s.outline
	title := outline.Pages[page]
	s.frames = s.frames[:0]
	end := outline.Scopes[title].End
	for unit := outline.Scopes[title].Unit; unit < end; {
		number := outline.ScopeOf[unit]
		scope := &outline.Scopes[number]
		if scope.Unit == unit {
			for len(s.frames) > 0 && s.frames[len(s.frames)-1].scope != scope.Parent {
				s.frames = s.frames[:len(s.frames)-1]
			}
			if s.isHopeless(number) {
				unit = scope.End
				continue
			}
			s.enter(number, pageBase)
		}
		for s.frames[len(s.frames)-1].scope != number {
			s.frames = s.frames[:len(s.frames)-1]
		}
		current := &s.frames[len(s.frames)-1]
		isTouched, isHopeful := s.hits.isTouched[number], s.mayList(current.ceiling)
		for ; unit < end && outline.ScopeOf[unit] == number; unit++ {
			if isHopeful && (isTouched || unit == scope.Unit+1) {
				s.consider(unit, scope, current)
			}
		}
	}
}

// mayList reports whether a score could reach the shortlist at the site's greatest weight.
func (s *Searcher) mayList(score float32) bool { return score*s.list.boost > s.list.floor }

// maxBonus is the most that a unit's place adds to its score, with room for rounding.
const maxBonus = leadBonus + startBonus + 1e-4

// isHopeless reports whether a scope has no hit and no scope inside it, and
// its parent's context is too weak to list a unit.
func (s *Searcher) isHopeless(number int32) bool {
	scopes := s.outline.Scopes
	isLeaf := int(number)+1 == len(scopes) || scopes[number+1].Parent != number
	return isLeaf && !s.hits.isTouched[number] && len(s.frames) > 0 && !s.mayList(s.frames[len(s.frames)-1].base+maxBonus)
}

// enter opens a scope, whose context is its parent's with its own words added.
func (s *Searcher) enter(number int32, pageBase float32) {
	scope := &s.outline.Scopes[number]
	s.frames = append(s.frames, frame{scope: number})
	depth := len(s.frames)
	current := &s.frames[depth-1]
	if scope.Section == number {
		current.section = s.sectionScore(number)
	} else {
		current.section = s.frames[depth-2].section
	}
	base, own := pageBase+float32(sectionShare*current.section), float32(0)
	peaks := s.hits.peaks[int(number)*s.hits.slots:][:s.hits.slots]
	share := float32(titleShare)
	switch scope.Kind {
	case bundle.Heading:
		share = headingShare
	case bundle.Label:
		share = labelShare
	}
	for slot, strength := range s.hits.in(scope.Unit) {
		value := float32(strength) * (share / full)
		if depth > 1 {
			value = larger(value, larger(s.frames[depth-2].context[slot]*outerDecay, s.frames[0].context[slot]))
		}
		current.context[slot] = value
		base += float32(s.weights[slot] * value)
		own += float32(float32(s.weights[slot]*float32(peaks[slot])) * (1 - float32(overlapShare*value)))
	}
	current.base, current.ceiling = base, base+float32(own*(lengthNorm[0]/full))+maxBonus
}

// larger is max for numbers that are not negative, without its slow care for NaN.
func larger(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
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
