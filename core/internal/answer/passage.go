package answer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"quoth/core/bundle"
)

// Limits on a passage's text, in code points.
const (
	maxPassage = 900
	maxColumn  = 100
	maxLabel   = 120
	// minCode is the least room in which a part of a block of code is worth showing.
	minCode = 24
)

var partKinds = [...]string{"sentence", "item", "cell", "code", "sentence", "sentence", "sentence"}

// addPassage gives a result the passage around its key unit.
func (p *Presenter) addPassage(result *Result, key int32, texts bundle.TextRun) {
	first, end := p.Outline.Body(p.Outline.PassageOf(key))
	if key < first {
		first, end = key, key+1
	}
	parts := make([]Part, 0, end-first+1)
	isAside := false
	for unit := first; unit < end && texts.Has(unit); unit++ {
		text, shape := texts.Text(unit), p.Outline.Shape(unit)
		// An entry's notes on its history are left out, unless the key is or follows one.
		if shape.Has(bundle.StartsBlock) {
			isAside = shape.Has(bundle.Aside) && unit > key && (p.Query == nil || !p.Query.AsksHistory)
		}
		if isAside {
			continue
		}
		if unit == first && text.Place.LeadIn != "" {
			parts = append(parts, Part{Kind: "sentence", Text: text.Place.LeadIn, Starts: true})
		}
		parts = append(parts, Part{
			Kind: partKinds[shape.Kind()], Text: text.Text, Column: cutText(text.Place.ColumnHeading, maxColumn), InlineCode: inlineCode(text),
			Starts: unit == first || shape.Has(bundle.StartsBlock), Key: unit == key,
		})
	}
	// A row's label is its first cell. An entry's stands above the passage, like a heading.
	label := ""
	if len(parts) > 0 && parts[0].Kind == "cell" {
		label = result.Label
	}
	head := columnsOf(parts, label) + cutText(label, maxLabel)
	result.Parts = fit(parts, maxPassage-utf8.RuneCountInString(head))
	result.Passage = joinParts(head, result.Parts)
}

// cellGap stands between the cells of a row. No other gap between parts is longer.
const cellGap = " | "

// columnsOf returns the line of column headings that stands above a row.
func columnsOf(parts []Part, label string) string {
	var columns []string
	for _, part := range parts {
		if part.Kind == "cell" && part.Column != "" && !slices.Contains(columns, part.Column) {
			columns = append(columns, part.Column)
		}
	}
	if len(columns) == 0 {
		return ""
	}
	if label != "" {
		columns = slices.Insert(columns, 0, "")
	}
	return cutText(strings.TrimSpace(strings.Join(columns, cellGap)), maxLabel) + "\n"
}

// fit keeps the key, then the prose outwards from it, then as much of the code as there is room for.
func fit(parts []Part, room int) []Part {
	if sizeAtMost(parts) <= room*2/3 {
		return parts
	}
	key := slices.IndexFunc(parts, func(part Part) bool { return part.Key })
	isKept := make([]bool, len(parts))
	keep := func(i int, mayCut bool) bool {
		part := &parts[i]
		extra := len(cellGap) + utf8.RuneCountInString(part.caption())
		size := utf8.RuneCountInString(part.Text) + extra
		if size > room && (!mayCut || room-extra < minCode) {
			return false
		}
		if size > room {
			part.Whole, part.Text = part.Text, cutText(part.Text, room-extra)
			size = utf8.RuneCountInString(part.Text) + extra
			part.InlineCode = slices.DeleteFunc(part.InlineCode, func(span [2]int) bool { return span[1] >= size-extra })
		}
		room, isKept[i] = room-size, true
		return true
	}
	if parts[key].Kind == "code" {
		// Long code must leave room for the sentence that it belongs to.
		spared := room / 3
		room -= spared
		keep(key, true)
		room += spared
	} else {
		keep(key, true)
	}
	first, last := key, key
	for first > 0 && (parts[first-1].Kind == "code" || keep(first-1, false)) {
		first--
	}
	for last+1 < len(parts) && (parts[last+1].Kind == "code" || keep(last+1, false)) {
		last++
	}
	var kept []Part
	for i := first; i <= last; i++ {
		if isKept[i] || keep(i, true) {
			kept = append(kept, parts[i])
		}
	}
	return kept
}

// sizeAtMost counts bytes, which is quicker than counting code points.
func sizeAtMost(parts []Part) (size int) {
	for i := range parts {
		size += len(parts[i].Text) + len(cellGap) + len(parts[i].Column) + 1
	}
	return size
}

// cutText shortens a text to a number of code points, at a line or a word if it can, and marks the cut.
func cutText(text string, most int) string {
	if len(text) <= most || utf8.RuneCountInString(text) <= most {
		return text
	}
	text = string([]rune(text)[:most-1])
	for _, gap := range [...]byte{'\n', ' '} {
		if at := strings.LastIndexByte(text, gap); at > len(text)/2 {
			return text[:at+1] + "…"
		}
	}
	return text + "…"
}

// caption returns the line that stands above a block of code that has a title.
func (p *Part) caption() string {
	if p.Kind != "code" || p.Column == "" {
		return ""
	}
	return p.Column + "\n"
}

func joinParts(head string, parts []Part) string {
	var text strings.Builder
	text.Grow(len(head) + sizeAtMost(parts))
	text.WriteString(head)
	for i := range parts {
		part := &parts[i]
		switch {
		case text.Len() == 0 || strings.HasSuffix(text.String(), "\n"):
		case !part.Starts:
			text.WriteByte(' ')
		case part.Kind == "cell":
			text.WriteString(cellGap)
		default:
			text.WriteByte('\n')
		}
		text.WriteString(part.caption())
		text.WriteString(part.Text)
	}
	return text.String()
}

func inlineCode(text bundle.Text) (spans [][2]int) {
	for _, span := range text.Code {
		spans = append(spans, codePoints(text.Text, span))
	}
	return spans
}

// followingCode returns the code that comes straight after the key's paragraph.
func followingCode(parts []Part) string {
	for _, part := range parts[1+slices.IndexFunc(parts, func(part Part) bool { return part.Key }):] {
		switch {
		case part.Kind == "code" && part.Whole != "":
			return part.Whole
		case part.Kind == "code":
			return part.Text
		case part.Starts:
			return ""
		}
	}
	return ""
}
