package index

import (
	"maps"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
	"quoth/pack/internal/memo"
	"quoth/pack/internal/read"
)

// unit is a sentence, a block of code or a piece of context.
type unit struct {
	bundle.Unit
	text   bundle.Text
	marked []token.Span
	// section tells apart the rows of a table that has no labels.
	section *read.Section
}

// page is a document, or a part of a long one, on its way into the bundle.
type page struct {
	document *read.Document
	sections []read.Section
	// continues marks every part but the first.
	continues bool
	keywords  []string // of its author's, those that set it apart
	units     []unit
	rows      []keyedRow
	digest    memo.Key
	pairs     []uint64 // of neighbouring words, while a cache key is still to be made
}

func (p *page) isEnglish() bool { return p.document.Lang == "en" }

// openScope is a heading or label whose units are still being added. An entry
// with several terms has a unit for each.
type openScope struct {
	text        string
	kind        bundle.UnitKind
	first, last int
}

// splitter cuts a document into units.
type splitter struct {
	document *read.Document
	page     *bundle.Page
	place    *bundle.Place
	section  *read.Section
	leadIn   string // of the list that is being added
	open     []openScope
	units    []unit
}

func splitUnits(document *read.Document, sections []read.Section) []unit {
	s := splitter{document: document, section: new(read.Section), units: make([]unit, 0, likelyUnits(sections))}
	s.page = &bundle.Page{Path: document.Path, URL: document.URL, Title: document.Title}
	for _, name := range slices.Sorted(maps.Keys(document.Meta)) {
		s.page.Meta = append(s.page.Meta, name, document.Meta[name])
	}
	for _, name := range slices.Sorted(maps.Keys(document.Filters)) {
		for _, value := range document.Filters[name] {
			s.page.Filters = append(s.page.Filters, name, value)
		}
	}
	title := document.Title
	if !strings.Contains(title, document.Subject) {
		title = document.Subject + " " + title
	}
	s.add(&read.Block{Text: title, Weight: 1}, token.Span{End: len(title)}, bundle.Shape(bundle.Title)|bundle.Hidden)
	for i := range sections {
		s.addSection(&sections[i])
	}
	s.closeScopes(0)
	s.units[0].Covers = int32(len(s.units) - 1)
	if document.Superseded {
		s.units[0].Shape |= bundle.Superseded
	}
	if document.Dated {
		s.units[0].Shape |= bundle.Dated
	}
	markPassages(s.units)
	return s.units
}

// likelyUnits is a guess, a little high, that spares the list from being copied as it grows.
func likelyUnits(sections []read.Section) int {
	count := 1
	for _, section := range sections {
		for i := range section.Blocks {
			count += 1 + strings.Count(section.Blocks[i].Text, ". ")
		}
	}
	return count + count/16
}

func (s *splitter) addSection(section *read.Section) {
	s.section, s.place, s.leadIn = section, nil, ""
	blocks := section.Blocks
	own := 0
	for own < len(blocks) && (blocks[own].Kind == read.Heading || blocks[own].Kind == read.Label) {
		own++
	}
	s.openScopes(blocks[:own])
	leadIn := -1
	for i := own; i < len(blocks); i++ {
		block, first := &blocks[i], len(s.units)
		if block.Kind == read.Item && leadIn == first-1 && s.units[leadIn].Shape.Kind() != bundle.Item {
			s.leadIn = s.units[leadIn].text.Text
		} else if block.Kind != read.Item && block.Kind != read.Code {
			s.leadIn = ""
		}
		s.addBlock(block)
		isIntroduced := block.Kind == read.Code && leadIn == first-1 ||
			block.Kind == read.Item && leadIn >= 0 && s.units[leadIn].Shape.Kind() != bundle.Item
		if leadIn >= 0 && isIntroduced && len(s.units)-leadIn <= maxIntroduced {
			s.units[leadIn].text.Introduces = len(s.units) - 1 - leadIn
			s.units[leadIn].Shape |= bundle.LeadsIn
		} else {
			leadIn = -1
		}
		if block.Kind == read.Code {
			leadIn = -1
		} else if len(s.units) > first && (strings.HasSuffix(block.Text, ":") || strings.HasSuffix(block.Text, "：")) {
			leadIn = len(s.units) - 1
		}
	}
}

// maxIntroduced bounds the list that a lead-in carries into a result.
const maxIntroduced = 40

// openScopes makes the open scopes those of the current section, whose own
// heading or labels are given.
func (s *splitter) openScopes(own []read.Block) {
	var path []openScope
	for _, heading := range s.section.Headings {
		path = append(path, openScope{text: heading, kind: bundle.Heading})
	}
	for _, label := range s.section.Labels {
		path = append(path, openScope{text: label, kind: bundle.Label})
	}
	kept := 0
	for kept < len(path) && kept < len(s.open) && path[kept].text == s.open[kept].text && path[kept].kind == s.open[kept].kind {
		kept++
	}
	if len(own) > 0 {
		kept = max(0, min(kept, len(path)-1))
	}
	s.closeScopes(kept)
	for i := kept; i < len(path); i++ {
		scope := path[i]
		scope.first = len(s.units)
		if i < len(path)-1 || len(own) == 0 {
			s.add(&read.Block{Text: scope.text, Weight: 1}, token.Span{End: len(scope.text)}, bundle.Shape(scope.kind)|bundle.Hidden)
		} else {
			s.addWhole(own, scope.kind)
		}
		scope.last = len(s.units) - 1
		s.open = append(s.open, scope)
	}
	if len(path) == 0 {
		s.addTitle(own)
	}
}

// addTitle adds the heading that a page shows for itself, unless it only
// repeats the title, which then takes its place.
func (s *splitter) addTitle(own []read.Block) {
	if title := &s.units[0]; len(own) == 1 && len(s.units) == 1 && own[0].Text == title.text.Text {
		s.units = s.units[:0]
		s.addWhole(own, bundle.Title)
		return
	}
	s.addWhole(own, bundle.Heading)
}

func (s *splitter) closeScopes(kept int) {
	for _, scope := range s.open[kept:] {
		for i := scope.first; i <= scope.last; i++ {
			s.units[i].Covers = int32(len(s.units) - 1 - i)
		}
	}
	s.open = s.open[:kept]
}

func (s *splitter) addWhole(blocks []read.Block, kind bundle.UnitKind) {
	for i := range blocks {
		s.add(&blocks[i], token.Span{End: len(blocks[i].Text)}, bundle.Shape(kind))
	}
}

func (s *splitter) addBlock(block *read.Block) {
	kind := bundle.Sentence
	switch block.Kind {
	case read.Code:
		s.add(block, token.Span{End: len(block.Text)}, bundle.Shape(bundle.Code)|bundle.StartsBlock)
		return
	case read.Item:
		kind = bundle.Item
	case read.Cell:
		kind = bundle.Cell
	}
	shape := bundle.Shape(kind) | bundle.StartsBlock
	for _, sentence := range token.Sentences(block.Text, block.Code) {
		s.add(block, sentence, shape)
		shape = bundle.Shape(kind)
	}
}

func (s *splitter) add(block *read.Block, span token.Span, shape bundle.Shape) {
	if s.place == nil || s.place.Anchor != block.Anchor || s.place.ColumnHeading != block.Column || s.place.LeadIn != s.leadIn {
		s.place = &bundle.Place{Page: s.page, Headings: s.section.Headings, Anchor: block.Anchor, ColumnHeading: block.Column, LeadIn: s.leadIn}
		s.place.Label = s.section.Label()
	}
	// A zero byte ends a text in the bundle, and no page shows one.
	text := strings.ReplaceAll(block.Text[span.Start:span.End], "\x00", " ")
	u := unit{text: bundle.Text{Text: text, Code: spansWithin(block.Code, span), Place: s.place}, marked: spansWithin(block.Marked, span)}
	u.Shape, u.Weight = shape, float32(block.Weight*s.document.Weight)
	u.section = s.section
	u.Shape |= asideMarks(text, s.place.Label)
	if len(spansWithin(block.Holes, span)) > 0 {
		u.Shape |= bundle.HasHole
	}
	if len(u.text.Code) > 0 {
		u.Shape |= bundle.HasCode
	}
	s.units = append(s.units, u)
}

// spansWithin returns the spans that lie inside outer, relative to its start.
func spansWithin(spans []token.Span, outer token.Span) []token.Span {
	first, _ := slices.BinarySearchFunc(spans, outer.Start, func(span token.Span, start int) int { return span.Start - start })
	var within []token.Span
	for _, span := range spans[first:] {
		if span.End > outer.End {
			break
		}
		within = append(within, token.Span{Start: span.Start - outer.Start, End: span.End - outer.Start})
	}
	return within
}

// isProse reports whether a unit is running text, as opposed to code or a signature.
func (u *unit) isProse() bool {
	kind := u.Shape.Kind()
	return kind != bundle.Code && kind != bundle.Label
}
