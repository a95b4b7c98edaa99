// Package model is the document model that every reader fills in.
package model

import (
	"iter"
	"slices"
	"strings"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read/plain"
)

// Document is the main text of one page.
type Document struct {
	Path   string // inside the docs folder, with forward slashes
	URL    string // percent-encoded, from the site's root ("/guide/") or absolute http(s)
	Format Format
	// Rendered is the path, from the site's root, of the HTML file that URL
	// leads to. It differs from Path for every format but HTML.
	Rendered string
	Title    string
	Subject  string  // the command that the page describes, where the format names one
	Lang     string  // primary language subtag, lower case; "en" unless the page shows otherwise
	Weight   float64 // 1 unless the maintainer says otherwise
	// Superseded marks a page of an older or unreleased version, and Dated one that
	// tells of a moment: a changelog, release notes, a blog post or news.
	Superseded, Dated bool
	Filters           map[string][]string
	Meta              map[string]string
	// Keywords are words that the author gave the page to be found by.
	Keywords []string
	// NotSearchable marks a page that is published but left out of answers.
	NotSearchable bool
	// Links are the links in the main text that stay inside the site.
	Links    []Link
	Sections []Section
	// HTML is the text of a source in any other format as an HTML fragment that
	// holds the blocks' anchors. It is not sanitised, and is kept only on request.
	HTML string
}

// Blocks yields every block in reading order.
func (d *Document) Blocks() iter.Seq[*Block] {
	return func(yield func(*Block) bool) {
		for _, section := range d.Sections {
			for i := range section.Blocks {
				if !yield(&section.Blocks[i]) {
					return
				}
			}
		}
	}
}

// Link points at a page, by its Document's Path, and optionally at an anchor in it.
type Link struct{ Path, Anchor, Text string }

// Section is a run of blocks that share their headings and labels. A new one
// starts at each heading, entry and table row, and where an entry ends.
type Section struct {
	Headings []string // outermost first, without the page's title
	// Labels are the options, signatures or row headings that the blocks sit
	// under, outermost first. The terms of one entry are joined by ", ".
	Labels []string
	// Qualifier is the title of the box or tab, or the badge, that the blocks
	// hold under. It is one of the Labels, but an entry inside it hides it.
	Qualifier string
	// Resumed marks the rest of an outer section, after a nested entry or table.
	Resumed bool
	Blocks  []Block
}

// BlockKind says what a block is on its page.
type BlockKind uint8

const (
	Paragraph BlockKind = iota
	Item                // a list item's text
	Cell                // a table cell's text
	Code                // preformatted; keeps its line breaks
	Heading             // the page's title or a section's own heading, first in its section
	Label               // an entry's term or a row's heading, first in its section
)

// Block is text as the page shows it, with white space collapsed.
type Block struct {
	Kind   BlockKind
	Text   string
	Code   []token.Span // inline code, in order and disjoint
	Marked []token.Span // phrases that the markup presents as terms
	Holes  []token.Span // what asserts nothing: a "…" for something unresolved, an unchecked item's sentences
	Anchor string       // the nearest id at or above the block, not encoded
	Column string       // a cell's column heading, or the title above a block of code
	Weight float64      // 1 unless the markup says otherwise
}

// AddFilter gives the document one more value to be selected by.
func (d *Document) AddFilter(name, value string) {
	const maxValues = 1000
	name, value = plain.Clip(plain.Collapse(name)), plain.Clip(plain.Collapse(value))
	if name == "" || value == "" || len(d.Filters[name]) >= maxValues || slices.Contains(d.Filters[name], value) {
		return
	}
	if d.Filters == nil {
		d.Filters = map[string][]string{}
	}
	d.Filters[name] = append(d.Filters[name], value)
}

// SetMeta records a value that results carry.
func (d *Document) SetMeta(name, value string) {
	name, value = plain.Clip(plain.Collapse(name)), plain.Clip(plain.Collapse(value))
	if name == "" || value == "" {
		return
	}
	if d.Meta == nil {
		d.Meta = map[string]string{}
	}
	d.Meta[name] = value
}

// HasText reports whether the document holds anything but headings.
func (d *Document) HasText() bool {
	for block := range d.Blocks() {
		if block.Kind != Heading {
			return true
		}
	}
	return false
}

// AddKeyword gives the document one more word or phrase to be found by.
func (d *Document) AddKeyword(keyword string) {
	const maxKeywords = 200
	if keyword = plain.Clip(plain.Collapse(keyword)); keyword != "" && len(d.Keywords) < maxKeywords && !slices.Contains(d.Keywords, keyword) {
		d.Keywords = append(d.Keywords, keyword)
	}
}

// Label is what a result shows above the section's text: its innermost label, and what qualifies that.
func (s *Section) Label() string {
	if len(s.Labels) == 0 {
		return ""
	}
	label := s.Labels[len(s.Labels)-1]
	if strings.HasSuffix(s.Qualifier, label) {
		return s.Qualifier
	}
	return Qualified(s.Qualifier, label)
}

// Qualified puts a qualifier, if there is one, before a label.
func Qualified(qualifier, label string) string {
	if qualifier == "" {
		return label
	}
	return plain.Clip(qualifier + " › " + label)
}
