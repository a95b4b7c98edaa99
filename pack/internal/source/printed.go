package source

import (
	"hash/maphash"
	"strings"

	"quoth/pack/internal/read"
)

// dropPrintedEditions drops each PDF that mostly repeats the site's other pages, whose links
// and structure are better. Its lines break elsewhere, so runs of words are compared, not blocks.
func (s *site) dropPrintedEditions() {
	seed, isElsewhere := maphash.MakeSeed(), map[uint64]bool{}
	for _, page := range s.pages {
		if page.Format == read.PDF {
			eachPhrase(page, seed, func(phrase uint64) { isElsewhere[phrase] = false })
		}
	}
	for _, page := range s.pages {
		if page.Format != read.PDF && len(isElsewhere) > 0 {
			eachPhrase(page, seed, func(phrase uint64) {
				if _, isWanted := isElsewhere[phrase]; isWanted {
					isElsewhere[phrase] = true
				}
			})
		}
	}
	s.drop(func(page *read.Page) string {
		copied, all := 0, 0
		if page.Format == read.PDF {
			eachPhrase(page, seed, func(phrase uint64) {
				if all++; isElsewhere[phrase] {
					copied++
				}
			})
		}
		if 4*copied > 3*all {
			return reasonPrint
		}
		return ""
	})
}

// eachPhrase visits a hash of every four words in a row.
func eachPhrase(page *read.Page, seed maphash.Seed, visit func(uint64)) {
	const words = 4
	for block := range page.Blocks() {
		phrase, count := uint64(0), 0
		for word := range strings.FieldsSeq(block.Text) {
			// Each word's bits leave the hash four words later.
			phrase = phrase<<(64/words) ^ maphash.String(seed, strings.Trim(word, `"'“”‘’().,:;`))
			if count++; count >= words {
				visit(phrase)
			}
		}
	}
}
