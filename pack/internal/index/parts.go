package index

import "quoth/pack/internal/read"

// A long page is cut into parts, which a search treats as pages. It then looks
// into only the likely parts, even of a manual that is all in one file.
// Each part is analysed and cached by itself, so such a manual uses every core.
const (
	longPageUnits = 300
	// A part may end before a top heading once it has minPartUnits. It must be
	// longer to end before a deeper heading or a label, up to maxPartUnits.
	minPartUnits = 50
	maxPartUnits = 200
)

// partsOf returns the parts of all documents, in order, without their units.
func partsOf(documents []*read.Document) []page {
	var pages []page
	for _, document := range documents {
		sections, start, units := document.Sections, 0, 0
		isLong := likelyUnits(sections) > longPageUnits
		for i := 0; isLong && i < len(sections); i++ {
			depth := len(sections[i].Headings) + len(sections[i].Labels)
			if !sections[i].Resumed && depth > 0 && units >= min(minPartUnits*depth*depth, maxPartUnits) {
				pages = append(pages, page{document: document, sections: sections[start:i], continues: start > 0})
				start, units = i, 0
			}
			units += likelyUnits(sections[i : i+1])
		}
		pages = append(pages, page{document: document, sections: sections[start:], continues: start > 0})
	}
	return pages
}
