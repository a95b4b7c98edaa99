package index

import (
	"iter"

	"quoth/core/bundle"
	"quoth/pack/internal/read"
)

// A passage is what a reader needs to see at once: a paragraph with its code, a
// lead-in with its list, an entry or a row. These sizes are in bytes of text.
const (
	// A paragraph shorter than briefPassage seldom stands alone, so it takes in
	// the next if the two fit in fullPassage.
	briefPassage = 240
	fullPassage  = 600
	// A section, entry, row or paragraph is cut only beyond longestPassage, since a
	// list shows just one passage of each.
	longestPassage = 720
	// codeWorth is the most that a block of code counts for, since a card may cut it.
	codeWorth = 160
)

func (u *unit) size() int {
	if u.Shape.Kind() == bundle.Code {
		return min(len(u.text.Text), codeWorth)
	}
	return len(u.text.Text) + 1
}

func sizeOf(units []unit) (size int) {
	for i := range units {
		size += units[i].size()
	}
	return size
}

// markPassages cuts a page's units into passages. Headings and labels go with
// the passage that follows them.
func markPassages(units []unit) {
	scopeEnds := []int{len(units)}
	isEntry := []bool{false}
	for i := 0; i < len(units); {
		for scopeEnds[len(scopeEnds)-1] <= i {
			scopeEnds, isEntry = scopeEnds[:len(scopeEnds)-1], isEntry[:len(isEntry)-1]
		}
		if i == 0 || !units[i-1].Shape.Kind().OpensScope() || units[i-1].Covers == 0 {
			units[i].Shape |= bundle.StartsPassage
		}
		if kind := units[i].Shape.Kind(); kind.OpensScope() {
			scopeEnds, isEntry = append(scopeEnds, i+1+int(units[i].Covers)), append(isEntry, kind == bundle.Label)
			i++
			continue
		}
		end := i + 1
		for end < scopeEnds[len(scopeEnds)-1] && !units[end].Shape.Kind().OpensScope() {
			end++
		}
		cutRun(units[i:end], isEntry[len(isEntry)-1])
		i = end
	}
}

// cutRun marks where later passages start in a run of one scope's own units.
func cutRun(run []unit, isEntry bool) {
	if sizeOf(run) <= longestPassage && run[0].section == run[len(run)-1].section {
		return
	}
	filled := 0
	for start := 0; start < len(run); {
		end, size := pieceAt(run, start)
		if start > 0 && !joins(run, start, filled, size, isEntry) {
			run[start].Shape |= bundle.StartsPassage
			filled = 0
		}
		start, filled = end, filled+size
	}
}

// pieceAt returns the end and size of what is never parted: a paragraph, item or
// cell with the code after it, or about half of one that is too long.
func pieceAt(run []unit, start int) (end, size int) {
	end = blockEnd(run, start)
	if size = sizeOf(run[start:end]); size > longestPassage {
		whole, wanted := end, size/(1+size/fullPassage)
		for end, size = start+1, run[start].size(); end < whole && size+run[end].size()/2 <= wanted; end++ {
			size += run[end].size()
		}
	}
	for codes := 0; end < len(run) && run[end].Shape.Kind() == bundle.Code && (codes == 0 || size < fullPassage); end, codes = end+1, codes+1 {
		size += run[end].size()
	}
	return end, size
}

// joins reports whether the piece at start belongs to the passage before it.
func joins(run []unit, start, filled, size int, isEntry bool) bool {
	piece, before := &run[start], &run[start-1]
	switch kind := piece.Shape.Kind(); {
	case piece.section != before.section:
		return false
	case before.Shape.Has(bundle.LeadsIn), kind == bundle.Cell:
		return filled+size <= longestPassage || filled < briefPassage/2
	case kind == bundle.Item && piece.text.Place.LeadIn != "":
		return filled+size <= fullPassage
	case isEntry:
		return filled+size <= longestPassage && filled < 3*briefPassage/2
	case before.Shape.Kind() == bundle.Code && run[blockEnd(run, start)-1].Shape.Has(bundle.LeadsIn):
		// Another example, with a sentence of its own.
		return filled < briefPassage/2
	}
	return filled < briefPassage && filled+size <= fullPassage
}

func blockEnd(run []unit, start int) int {
	end := start + 1
	for end < len(run) && !run[end].Shape.Has(bundle.StartsBlock) {
		end++
	}
	return end
}

// Passage is a text that a bundle can return, with its context.
type Passage struct {
	Page     string   `json:"page"`
	Title    string   `json:"title"`
	Headings []string `json:"headings"`
	Label    string   `json:"label"`
	// Text is all of its sentences, cells and code, after the lead-in of a list that started earlier.
	Text      string   `json:"text"`
	Sentences []string `json:"sentences"`
}

// Passages returns the documents' passages, numbered as a bundle numbers them.
func Passages(documents []*read.Document) []Passage {
	var passages []Passage
	for _, p := range newBuild(documents, nil).pages {
		for units := range p.passages() {
			place := units[len(units)-1].text.Place
			passage := Passage{Page: place.Page.Path, Title: place.Page.Title, Headings: place.Headings, Label: place.Label, Text: string(appendText(nil, units))}
			for i := range units {
				if !units[i].Shape.Kind().OpensScope() {
					passage.Sentences = append(passage.Sentences, units[i].text.Text)
				}
			}
			passages = append(passages, passage)
		}
	}
	return passages
}

// passages yields the units of each of the page's passages.
func (p *page) passages() iter.Seq[[]unit] {
	return func(yield func([]unit) bool) {
		for start, end := 0, 0; start < len(p.units); start = end {
			for end++; end < len(p.units) && !p.units[end].Shape.Has(bundle.StartsPassage); {
				end++
			}
			if !yield(p.units[start:end]) {
				return
			}
		}
	}
}

// appendText adds what Passage.Text holds.
func appendText(text []byte, units []unit) []byte {
	start := len(text)
	for i := range units {
		u := &units[i]
		if u.Shape.Kind().OpensScope() {
			continue
		}
		if leadIn := u.text.Place.LeadIn; len(text) == start && leadIn != "" {
			text = append(append(text, leadIn...), ' ')
		}
		if column := u.text.Place.ColumnHeading; column != "" && u.Shape.Has(bundle.StartsBlock) {
			text = append(append(text, column...), ": "...)
		}
		text = append(append(text, u.text.Text...), ' ')
	}
	return text[:max(len(text)-1, start)]
}
