package answer

import (
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/order"
)

// Where names a result's place.
type Where struct {
	// URL is the result's. Without its fragment it stands for the whole page.
	URL string
	// Page is the result's too. It is needed only where the URL does not resemble it.
	Page string
}

// Section is the whole text under a heading, with that of its subsections.
type Section struct {
	Page, Title string
	Headings    []string
	// Text is the page's own words, with Markdown's marks for headings, items and blocks of code.
	Text string
	// At is the offset in Text, in bytes, of what the URL leads to.
	At int
}

// shownUnit is a unit with its text.
type shownUnit struct {
	bundle.Text
	shape bundle.Shape
	link  string
}

func (u *shownUnit) isUnder(headings []string) bool {
	return len(u.Place.Headings) >= len(headings) && slices.Equal(u.Place.Headings[:len(headings)], headings)
}

// opens reports whether the unit is the last of some headings. Two sections in a row may have the same.
func (u *shownUnit) opens(headings []string) bool {
	return u.shape.Kind() == bundle.Heading && len(headings) > 0 && slices.Equal(u.Place.Headings, headings)
}

// ReadSection returns the section that a URL leads to, or nil. It is of no use if the view then misses files.
func ReadSection(view *bundle.View, where Where) *Section {
	outline, facets := view.Outline(), view.Facets()
	if len(view.Missing) > 0 {
		return nil
	}
	address, _, _ := strings.Cut(where.URL, "#")
	for _, part := range likelyPages(facets, address, where.Page) {
		first := outline.Scopes[outline.Pages[part]].Unit
		if texts := view.TextRun(first); !texts.Has(first) || texts.Text(first).Place.Page.URL != address {
			continue
		}
		last := part
		for last+1 < len(facets) && facets[last+1].Path == facets[part].Path {
			last++
		}
		if units := unitsOf(view, outline, first, outline.Scopes[outline.Pages[last]].End); len(view.Missing) == 0 {
			return sectionOf(units, where.URL)
		}
	}
	return nil
}

// likelyPages returns the first parts of the pages that may have an address. Only their
// texts hold their addresses, so the paths that share most of it are tried.
func likelyPages(facets []bundle.Facet, address, path string) (parts []int) {
	const mostTried = 16
	likeness := make([]int, len(facets))
	for part, facet := range facets {
		if part > 0 && facets[part-1].Path == facet.Path {
			continue
		}
		if facet.Path == path {
			return []int{part}
		}
		names := strings.FieldsFunc(facet.Path, func(r rune) bool { return r == '/' || r == '.' })
		for _, name := range names[:max(len(names)-1, 0)] {
			if strings.Contains(address, percentEncode(name, "-_~")) {
				likeness[part] += 2 * len(name)
			} else {
				likeness[part]--
			}
		}
		parts = append(parts, part)
	}
	order.Sort(parts, func(a, b *int) int { return likeness[*b] - likeness[*a] })
	return parts[:min(len(parts), mostTried)]
}

// unitsOf returns a page's units, without the title and headings that each of its parts repeats.
func unitsOf(view *bundle.View, outline *bundle.Outline, first, end int32) (units []shownUnit) {
	var texts bundle.TextRun
	for unit := first; unit < end; unit++ {
		if !texts.Has(unit) {
			if texts = view.TextRun(unit); !texts.Has(unit) {
				continue
			}
		}
		shape := outline.Shape(unit)
		if unit == first || !shape.Has(bundle.Hidden) {
			text := texts.Text(unit)
			units = append(units, shownUnit{text, shape, link(unit, &text, texts)})
		}
	}
	return units
}

func sectionOf(units []shownUnit, url string) *Section {
	// Several units may share a link, as all on one page of a PDF do.
	first, last := rangeOf(units, func(u *shownUnit) bool { return u.link == url })
	if place, _, _ := strings.Cut(url, directiveMark); first < 0 {
		first, _ = rangeOf(units, func(u *shownUnit) bool { return anchored(u.Place) == place })
		last = first
	}
	if first < 0 || !strings.Contains(url, "#") {
		first, last = 0, 0
	}
	start, end := first, last+1
	for headings := units[first].Place.Headings; start > 0 && !units[start].opens(headings) && units[start-1].isUnder(headings); {
		start--
	}
	for headings := units[last].Place.Headings; end < len(units) && !units[end].opens(headings) && units[end].isUnder(headings); {
		end++
	}
	page := units[0].Place.Page
	section := &Section{Page: page.Path, Title: page.Title, Headings: append([]string{}, units[first].Place.Headings...)}
	var text strings.Builder
	for i := start; i < end; i++ {
		if i == first {
			section.At = text.Len()
		}
		writeUnit(&text, &units[i], &units[max(i-1, start)])
	}
	section.Text = text.String()
	return section
}

func rangeOf(units []shownUnit, matches func(*shownUnit) bool) (first, last int) {
	first = -1
	for i := range units {
		if matches(&units[i]) {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	return first, last
}

func writeUnit(text *strings.Builder, u, before *shownUnit) {
	kind := u.shape.Kind()
	switch {
	case text.Len() == 0:
	case !kind.OpensScope() && !u.shape.Has(bundle.StartsBlock):
		text.WriteString(" " + u.Text.Text)
		return
	case kind == bundle.Item && before.shape.Kind() == kind, before.shape.Kind() == bundle.Label, kind == bundle.Cell && u.Place.Label == before.Place.Label:
		text.WriteString("\n")
	default:
		text.WriteString("\n\n")
	}
	// The name of a tab is no unit of its own, and an entry may go on after one inside it.
	if label := u.Place.Label; label != "" && label != before.Place.Label && !kind.OpensScope() {
		text.WriteString(label + "\n")
	}
	if column := u.Place.ColumnHeading; column != "" && kind == bundle.Code {
		text.WriteString(column + ":\n")
	} else if column != "" {
		text.WriteString(column + ": ")
	}
	switch kind {
	case bundle.Title, bundle.Heading:
		text.WriteString(strings.Repeat("#", len(u.Place.Headings)+1) + " " + u.Text.Text)
	case bundle.Item:
		text.WriteString("- " + u.Text.Text)
	case bundle.Code:
		fence := "```"
		for strings.Contains(u.Text.Text, fence) {
			fence += fence
		}
		text.WriteString(fence + "\n" + u.Text.Text + "\n" + fence)
	default:
		text.WriteString(u.Text.Text)
	}
}
