package index

import (
	"slices"
	"strings"

	"quoth/core/bundle"
)

// A keyword on more pages than this is the site's, not a page's.
const mostKeywordPages = 12

// chooseKeywords gives each page those of its author's keywords that few others have.
func chooseKeywords(pages []page) {
	counts := map[string]int{}
	for _, p := range pages {
		for i := 0; !p.continues && !p.document.Superseded && i < len(p.document.Keywords); i++ {
			counts[bundle.NameKey(p.document.Keywords[i])]++
		}
	}
	for i := range pages {
		for _, keyword := range pages[i].document.Keywords {
			if !pages[i].continues && counts[bundle.NameKey(keyword)] <= mostKeywordPages {
				pages[i].keywords = append(pages[i].keywords, keyword)
			}
		}
	}
}

// addKeywordRows lets a page's keywords count in any question, as words of its title.
func (a *analyser) addKeywordRows(p *page) {
	if len(p.keywords) > 0 {
		a.rows, a.unit = a.rows[:0], 0
		a.addBorrowed(strings.Join(p.keywords, ", "), bundle.NewRow(keyword|bundle.Borrowed, 0, noArgs))
		p.rows = slices.Concat(a.rows, p.rows)
	}
}
