package retrieve

import (
	"math"
	"slices"

	"quoth/core/bundle"
	"quoth/core/internal/numeric"
	"quoth/core/internal/question"
)

// The first score is BM25 in spirit: what the unit and its context cover of the
// question, with a little for its section, its page and its place.
const (
	headingShare = 0.8  // of a match in a title or label
	outerDecay   = 0.8  // of a scope's context, for each scope further in
	overlapShare = 0.75 // of a match that the context already has, this much adds nothing
	beforeShare  = 0.4  // of a match that only the sentence before has
	pageShare    = 0.35
	sectionShare = 0.2
	linksBonus   = 0.2
	leadBonus    = 0.07
	openingBonus = 0.1 // for a lead among a page's first units
	startBonus   = 0.05
	codeShare    = 0.3
)

// context is what a scope's title, headings and labels match, slot by slot.
type context [question.MaxSlots]float32

// lengthNorm holds what a match is worth in a unit of each length.
var lengthNorm = func() (norms [256]float32) {
	for length := range norms {
		norms[length] = 1.15 / (1 + float32(0.016*float32(length)))
	}
	return norms
}()

// Listed is a unit or a page with a score that is not negative. It is one number,
// so that lists sort quickly: best first, and then in the order of the site.
type Listed uint64

func newListed(number int32, score float32) Listed {
	return Listed(^math.Float32bits(score))<<32 | Listed(number)
}

// Number returns the unit or the page.
func (l Listed) Number() int32 { return int32(l) }

// Score returns its score.
func (l Listed) Score() float32 { return math.Float32frombits(^uint32(l >> 32)) }

// shortlist keeps the best unit of each of the best passages seen so far.
type shortlist struct {
	size  int
	floor float32
	boost float32 // the most that a weight multiplies a score by
	units []Listed
	// pending is the best unit so far of the passage that is being read.
	pending    Listed
	passage    int32
	hasPending bool
}

// offer takes a passage's units one after the other.
func (l *shortlist) offer(passage int32, unit Listed) {
	if l.hasPending && passage == l.passage {
		l.pending = min(l.pending, unit)
		return
	}
	l.flush()
	l.pending, l.passage, l.hasPending = unit, passage, true
}

func (l *shortlist) flush() {
	if !l.hasPending {
		return
	}
	if l.units, l.hasPending = append(l.units, l.pending), false; len(l.units) >= 3*l.size/2 {
		l.trim()
		l.floor = l.units[l.size-1].Score()
	}
}

func (l *shortlist) trim() {
	slices.Sort(l.units)
	l.units = l.units[:min(len(l.units), l.size)]
}

// frame is an open scope on the way through a page.
type frame struct {
	scope    int32
	context  context
	section  float32 // its section's score
	ceiling  float32 // the most that a unit of its own can score
	currency float32
	base     float32 // the part of the first score that all its units share
}

// SectionScore is how much of the question a section of the page in hand is about.
func (r *Retriever) SectionScore(section int32) float32 {
	var sum float32
	for slot, hit := range r.InScope(section) {
		if hit.Section != 0 {
			sum += float32(r.weights[slot] * Saturated(hit.Section, 0.5))
		}
	}
	return sum
}

func (r *Retriever) selectFromPage(page int32, pageBase float32) {
	outline := r.outline
	title := outline.Pages[page]
	r.frames = r.frames[:0]
	end := outline.Scopes[title].End
	for unit := outline.Scopes[title].Unit; unit < end; {
		number := outline.ScopeOf[unit]
		scope := &outline.Scopes[number]
		if scope.Unit == unit {
			for len(r.frames) > 0 && r.frames[len(r.frames)-1].scope != scope.Parent {
				r.frames = r.frames[:len(r.frames)-1]
			}
			if r.isHopeless(number) {
				unit = scope.End
				continue
			}
			r.enter(number, pageBase)
		}
		for r.frames[len(r.frames)-1].scope != number {
			r.frames = r.frames[:len(r.frames)-1]
		}
		current := &r.frames[len(r.frames)-1]
		for isHopeful := r.mayList(current.ceiling); unit < end && outline.ScopeOf[unit] == number; unit++ {
			if isHopeful && (unit == scope.Unit+1 || r.isPromising(unit, current)) {
				r.consider(unit, scope, current)
			}
		}
	}
}

// isPromising is a quick test of a unit that is not its scope's first.
func (r *Retriever) isPromising(unit int32, f *frame) bool {
	own, before := r.coverage(unit)
	return own > 0 && r.mayList(f.base+float32(own*lengthNorm[0])+float32(before*beforeShare)+(startBonus+rounding))
}

// mayList reports whether a score could reach the shortlist at the site's greatest weight.
func (r *Retriever) mayList(score float32) bool {
	return score*r.list.boost > r.list.floor || r.isExhaustive
}

// rounding keeps a bound above every score that it stands for.
const rounding = 1e-4

// leadBonusIn is what the first unit of a scope gains.
func (r *Retriever) leadBonusIn(scope *bundle.Scope) float32 {
	if title := r.outline.Scopes[r.frames[0].scope].Unit; scope.Unit < title+3 && !r.outline.Shape(title).Has(bundle.Continues) {
		return leadBonus + openingBonus
	}
	return leadBonus
}

// isHopeless reports whether a scope has no hit and no scope inside it, and
// its parent's context is too weak to list a unit.
func (r *Retriever) isHopeless(number int32) bool {
	scopes := r.outline.Scopes
	isLeaf := int(number)+1 == len(scopes) || scopes[number+1].Parent != number
	return isLeaf && !r.touches(number) && len(r.frames) > 0 &&
		!r.mayList(r.frames[len(r.frames)-1].base+r.leadBonusIn(&scopes[number])+startBonus+rounding)
}

// enter opens a scope, whose context is its parent's with its own words added.
func (r *Retriever) enter(number int32, pageBase float32) {
	scope := &r.outline.Scopes[number]
	r.frames = append(r.frames, frame{scope: number, currency: r.currency(scope.Page)})
	depth := len(r.frames)
	current := &r.frames[depth-1]
	if scope.Section == number {
		current.section = r.SectionScore(number)
	} else {
		current.section = r.frames[depth-2].section
	}
	base, own := pageBase+float32(sectionShare*current.section), float32(0)
	inScope := r.InScope(number)
	share := float32(1)
	if scope.Kind == bundle.Heading {
		share = headingShare
	}
	for slot, strength := range r.In(scope.Unit) {
		value := float32(strength) * (share / Full)
		if depth > 1 {
			value = numeric.Larger(value, numeric.Larger(r.frames[depth-2].context[slot]*outerDecay, r.frames[0].context[slot]))
		}
		current.context[slot] = value
		base += float32(r.weights[slot] * value)
		own += float32(float32(r.weights[slot]*float32(inScope[slot].peak)) * (1 - float32(overlapShare*value)))
	}
	current.base, current.ceiling = base, base+float32(own*(lengthNorm[0]/Full))+r.leadBonusIn(scope)+startBonus+rounding
}

func (r *Retriever) consider(unit int32, scope *bundle.Scope, f *frame) {
	own := r.ownScore(unit, f)
	if own == 0 && (unit != scope.Unit+1 || f.context == context{}) {
		return
	}
	score := r.score(unit, scope, f, own)
	if score <= r.list.floor && !r.isExhaustive || r.outline.Shape(unit).Has(bundle.Hidden) {
		return
	}
	// A heading or label is context for the text under it, unless there is none.
	passage := r.outline.PassageOf(unit)
	if first, _ := r.outline.Body(passage); unit >= first {
		r.list.offer(passage, newListed(unit, score))
	}
}

// ownScore is what a unit's own words add to those of its context.
func (r *Retriever) ownScore(unit int32, f *frame) (own float32) {
	for slot, strength := range r.In(unit) {
		if strength != 0 {
			own += float32(float32(r.weights[slot]*float32(strength)) * (1 - float32(overlapShare*f.context[slot])))
		}
	}
	return own * (lengthNorm[r.outline.Length(unit)] / Full)
}

func (r *Retriever) score(unit int32, scope *bundle.Scope, f *frame, own float32) float32 {
	shape, score := r.outline.Shape(unit), f.base
	switch kind := shape.Kind(); {
	case kind.OpensScope():
		score *= codeShare
	case kind == bundle.Code:
		score += float32(own * codeShare)
	default:
		score += float32(own)
		if unit == scope.Unit+1 {
			score += r.leadBonusIn(scope)
		}
		if shape.Has(bundle.StartsBlock) {
			score += startBonus
		} else {
			score += r.carriedOver(unit, f)
		}
	}
	if r.outline.HasWeights() {
		score *= weightFactor(r.outline.Weight(unit))
	}
	return score * f.currency
}

// carriedOver is what a unit gains from the words that only the sentence before it has.
func (r *Retriever) carriedOver(unit int32, f *frame) float32 {
	var sum float32
	own := r.In(unit)
	for slot, before := range r.In(unit - 1) {
		if before > own[slot] {
			sum += float32(float32(r.weights[slot]*float32(before-own[slot])) * (1 - f.context[slot]))
		}
	}
	return float32(sum * (beforeShare / Full))
}

// weightFactor keeps a maintainer's weight from drowning relevance: it rises
// from 0.5 to 1.25, and is 1 at the default weight.
func weightFactor(weight float32) float32 {
	if weight >= 1 {
		return 1 + (weight-1)/(4*weight)
	}
	return (1 + weight) / 2
}
