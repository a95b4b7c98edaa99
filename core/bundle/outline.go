package bundle

import (
	"math/bits"
	"slices"
)

// UnitKind says what a unit is on its page.
type UnitKind uint8

const (
	Sentence UnitKind = iota
	Item              // a sentence of a list item
	Cell              // a sentence of a table cell
	Code
	Label
	Heading
	Title
)

// String returns the kind as a result names it.
func (k UnitKind) String() string {
	return [...]string{"sentence", "sentence", "cell", "code", "label", "heading", "heading"}[k]
}

// OpensScope reports whether units of this kind are context for those under them.
func (k UnitKind) OpensScope() bool { return k >= Label }

// Shape packs a UnitKind, in its low bits, with marks about the unit's place.
type Shape uint16

const (
	unitKindMask Shape = 7

	// StartsBlock marks the first sentence of a paragraph, item or cell.
	StartsBlock Shape = 1 << (iota + 2)
	// LeadsIn marks a sentence that introduces code or steps.
	LeadsIn
	// Hidden marks context that is not itself a text of the page.
	Hidden
	// Continues marks the title of every part of a page but the first.
	Continues
	// HasCode marks a text with inline code.
	HasCode
	// StartsPassage marks a passage's first unit, which may be a heading or label above its text.
	StartsPassage
	// HasHole marks a sentence from which something is missing.
	HasHole
	// Aside marks a note on an entry's history or source, Pointer a sentence that
	// sends the reader elsewhere, and Example one that brings in an example.
	Aside
	Pointer
	Example
	// Superseded and Dated mark a page's title: it is of another version than the
	// current one, or is a changelog or a post.
	Superseded
	Dated
)

// Kind returns what the unit is.
func (s Shape) Kind() UnitKind { return UnitKind(s & unitKindMask) }

// Has reports whether any of the marks is set.
func (s Shape) Has(marks Shape) bool { return s&marks != 0 }

// Unit is what the packer records about a unit, apart from its text.
type Unit struct {
	Shape  Shape
	Length uint8
	Weight float32
	// Covers and LinksIn belong to a unit that opens a scope: the units after it
	// that it governs, and the pages that link to it.
	Covers, LinksIn int32
	Detail
}

// EncodeOutline returns the outline file.
func EncodeOutline(units []Unit) []byte {
	n := len(units)
	file := outlineFile{Shapes: make([]byte, n), Marks: make([]byte, n), Lengths: make([]byte, n)}
	run := 0
	for i, unit := range units {
		file.Shapes[i], file.Marks[i] = uint8(unit.Shape), uint8(unit.Shape>>8)
		if unit.Shape.Kind().OpensScope() {
			file.Scopes = appendNumber(appendNumber(file.Scopes, int(unit.Covers)), int(unit.LinksIn))
		}
		if run++; i+1 == len(units) || units[i+1].Weight != unit.Weight {
			hundredths := int(float32(min(max(unit.Weight, 0), maxWeight)*100) + 0.5)
			file.Weights = appendNumber(appendNumber(file.Weights, run), hundredths)
			run = 0
		}
	}
	places := placesByKind(file.Shapes)
	for _, unit := range units {
		file.Lengths[places.next(unit.Shape)] = unit.Length
	}
	return encode(&file)
}

const maxWeight = 1000

// kindPlaces holds the next place for each kind of unit, in columns that are
// sorted by kind because like values then compress together.
type kindPlaces [unitKindMask + 1]int

func placesByKind(shapes []byte) *kindPlaces {
	var places kindPlaces
	for _, shape := range shapes {
		places[Shape(shape).Kind()]++
	}
	start := 0
	for kind, count := range places {
		places[kind], start = start, start+count
	}
	return &places
}

func (p *kindPlaces) next(shape Shape) int {
	p[shape.Kind()]++
	return p[shape.Kind()] - 1
}

// NoScope is the parent of a page.
const NoScope = -1

// Scope is a title, heading or label with the units under it.
type Scope struct {
	Unit, End int32 // the unit that opens it, and the first one after it
	Parent    int32 // the scope around it, or NoScope
	Section   int32 // the nearest heading or title, which may be the scope itself
	Page      int32 // its page's number
	LinksIn   int32
	Kind      UnitKind
}

// Outline is the structure of the whole site. Each part of a long page is a page here.
type Outline struct {
	Scopes []Scope
	// Pages holds the scope of each page's title.
	Pages []int32
	// ScopeOf holds each unit's innermost scope, which is its own if it opens one.
	ScopeOf []int32
	// Passages holds the first unit of each passage, and then the number of units.
	Passages []int32

	pageBlocks []pageBlock
	shapes     []Shape
	lengths    []uint8
	runEnds    []int32
	runWeights []float32
}

// pageBlock says where pages and passages start among 32 units. A search asks for the page of
// thousands of units, and these few bytes stay in the processor's cache.
type pageBlock struct {
	lastPage, lastPassage int32  // of those that start before the block
	titles, passages      uint32 // a bit a unit
}

func decodeOutline(data []byte, unitCount int) (*Outline, error) {
	var file outlineFile
	if _, err := file.UnmarshalMsg(data); err != nil || len(file.Shapes) != unitCount || len(file.Marks) != unitCount || len(file.Lengths) != unitCount {
		return nil, ErrDamaged
	}
	o := &Outline{shapes: make([]Shape, unitCount), lengths: make([]uint8, unitCount)}
	for unit, low := range file.Shapes {
		o.shapes[unit] = Shape(low) | Shape(file.Marks[unit])<<8
	}
	if !o.decodeScopes(column{data: file.Scopes}) || !o.decodeWeights(column{data: file.Weights}) {
		return nil, ErrDamaged
	}
	places := placesByKind(file.Shapes)
	for unit, shape := range o.shapes {
		o.lengths[unit] = file.Lengths[places.next(shape)]
	}
	return o, nil
}

func (o *Outline) decodeScopes(scopes column) bool {
	scopeCount, passageCount := 0, 1
	for _, shape := range o.shapes {
		if shape.Kind().OpensScope() {
			scopeCount++
		}
		if shape.Has(StartsPassage) {
			passageCount++
		}
	}
	o.Scopes, o.Passages = make([]Scope, 0, scopeCount), make([]int32, 0, passageCount)
	o.pageBlocks = make([]pageBlock, 0, len(o.shapes)/32+1)
	o.ScopeOf = make([]int32, len(o.shapes))
	open := int32(NoScope)
	for i, shape := range o.shapes {
		unit, kind := int32(i), shape.Kind()
		for open != NoScope && o.Scopes[open].End <= unit {
			open = o.Scopes[open].Parent
		}
		if kind > Title || (kind == Title) != (open == NoScope) {
			return false
		}
		if unit&31 == 0 {
			o.pageBlocks = append(o.pageBlocks, pageBlock{lastPage: int32(len(o.Pages) - 1), lastPassage: int32(len(o.Passages) - 1)})
		}
		if shape.Has(StartsPassage) || kind == Title {
			o.Passages = append(o.Passages, unit)
			o.pageBlocks[unit>>5].passages |= 1 << (unit & 31)
		}
		if kind.OpensScope() {
			number := int32(len(o.Scopes))
			scope := Scope{Unit: unit, End: unit + 1 + int32(scopes.number()), Parent: open, Section: number, Kind: kind}
			scope.LinksIn = int32(scopes.number())
			switch kind {
			case Title:
				o.Pages = append(o.Pages, number)
				o.pageBlocks[unit>>5].titles |= 1 << (unit & 31)
			case Label:
				scope.Section = o.Scopes[open].Section
			}
			scope.Page = int32(len(o.Pages) - 1)
			if int(scope.End) > len(o.ScopeOf) || (open != NoScope && scope.End > o.Scopes[open].End) {
				return false
			}
			o.Scopes, open = append(o.Scopes, scope), number
		}
		o.ScopeOf[i] = open
	}
	o.Passages = append(o.Passages, int32(len(o.shapes)))
	return !scopes.broken
}

func (o *Outline) decodeWeights(weights column) bool {
	end := 0
	for len(weights.data) > 0 && end < len(o.ScopeOf) {
		end += weights.number()
		o.runEnds, o.runWeights = append(o.runEnds, int32(end)), append(o.runWeights, float32(weights.number())/100)
	}
	return !weights.broken && end == len(o.ScopeOf)
}

// PageOf returns the number of a unit's page.
func (o *Outline) PageOf(unit int32) int32 {
	block := o.pageBlocks[unit>>5]
	return block.lastPage + int32(bits.OnesCount32(block.titles<<(31-unit&31)))
}

// PassageOf returns the number of a unit's passage.
func (o *Outline) PassageOf(unit int32) int32 {
	block := &o.pageBlocks[unit>>5]
	return block.lastPassage + int32(bits.OnesCount32(block.passages<<(31-unit&31)))
}

// Body returns the range of a passage's units without the headings and labels
// that open it. Of a passage that has nothing else, it is the last of those.
func (o *Outline) Body(passage int32) (first, end int32) {
	first, end = o.Passages[passage], o.Passages[passage+1]
	for first < end-1 && o.shapes[first].Kind().OpensScope() {
		first++
	}
	return first, end
}

// Shape returns a unit's kind and marks.
func (o *Outline) Shape(unit int32) Shape { return o.shapes[unit] }

// PageShape returns the shape of a page's title, which holds the marks of the whole page.
func (o *Outline) PageShape(page int32) Shape { return o.shapes[o.Scopes[o.Pages[page]].Unit] }

// Length returns roughly how many content words a unit has.
func (o *Outline) Length(unit int32) int { return int(o.lengths[unit]) }

// HasWeights reports whether the maintainer weighted any unit above or below another.
func (o *Outline) HasWeights() bool { return len(o.runEnds) > 1 }

// MaxWeight returns the greatest weight of any unit.
func (o *Outline) MaxWeight() float32 { return slices.Max(o.runWeights) }

// Weight returns the weight that the maintainer gave a unit.
func (o *Outline) Weight(unit int32) float32 {
	return o.runWeights[LowerBound(o.runEnds, unit+1)]
}

// LowerBound returns the index of the first number that is at least target.
func LowerBound(ascending []int32, target int32) int {
	// It has no branch to be guessed wrong, unlike slices.BinarySearch.
	low := 0
	for size := len(ascending); size > 0; size >>= 1 {
		isBelow := int((int64(ascending[low+size>>1]) - int64(target)) >> 63)
		low += isBelow & (size - size>>1)
	}
	return low
}
