package source

import (
	"path"
	"slices"
	"strings"

	"quoth/pack/internal/read"
)

const (
	minRepeats = 4  // fewer pages than this may share a sentence by chance
	edgeBlocks = 60 // how far into a page, from either end, furniture is looked for
)

// dropRepeatedText removes the furniture that markup did not give away: text
// that most HTML pages have at their start or end.
func (s *site) dropRepeatedText() {
	// Pages are counted by name, so that the versions of one page count once.
	names := map[string]bool{}
	seen := map[string]bool{}
	counts := map[string]int{}
	for _, page := range s.pages {
		if !mayHaveFurniture(page) {
			continue
		}
		name := path.Base(route(page.Path))
		if names[name] {
			continue
		}
		names[name] = true
		clear(seen)
		blocks := slices.Collect(page.Blocks())
		for i, block := range blocks {
			if (i < edgeBlocks || i >= len(blocks)-edgeBlocks) && !seen[block.Text] {
				seen[block.Text] = true
				counts[block.Text]++
			}
		}
	}
	isRepeated := func(block *read.Block) bool {
		count := counts[block.Text]
		return count >= minRepeats && 3*count >= 2*len(names)
	}
	s.drop(func(page *read.Page) string {
		if mayHaveFurniture(page) && s.trimEdges(&page.Document, isRepeated) && !page.HasText() {
			return reasonRepeats
		}
		return ""
	})
}

// mayHaveFurniture is false where the page itself says what its text is.
func mayHaveFurniture(page *read.Page) bool {
	return page.Format == read.HTML && !page.Delimited
}

// trimEdges removes the repeated blocks before and after a page's own text,
// and reports whether there were any. One or two short lines of its own, such
// as its name in a breadcrumb or a date, do not end the furniture.
func (s *site) trimEdges(doc *read.Document, isRepeated func(*read.Block) bool) bool {
	const maxStrays, maxStrayLen = 2, 60
	blocks := slices.Collect(doc.Blocks())
	remove := map[*read.Block]bool{}
	for range 2 { // from the start, then from the end
		strays := 0
		for _, block := range blocks {
			if isRepeated(block) {
				remove[block] = block.Kind != read.Heading && block.Kind != read.Label && block.Kind != read.Code
				continue
			}
			strays++
			if strays > maxStrays || len(block.Text) > maxStrayLen || strings.HasSuffix(block.Text, ".") ||
				block.Kind == read.Heading || block.Kind == read.Label {
				break
			}
		}
		slices.Reverse(blocks)
	}
	if len(remove) == 0 {
		return false
	}
	var sections []read.Section
	for _, section := range doc.Sections {
		var kept []read.Block
		for i := range section.Blocks {
			if !remove[&section.Blocks[i]] {
				kept = append(kept, section.Blocks[i])
			} else {
				text := section.Blocks[i].Text
				s.repeated[text] = append(s.repeated[text], doc.Path)
			}
		}
		if section.Blocks = kept; len(kept) > 0 {
			sections = append(sections, section)
		}
	}
	doc.Sections = sections
	return true
}

// dropSiteName retitles pages whose title is the same as most others': it is
// the site's name, and the page's own is in the rest of <title>.
func (s *site) dropSiteName() {
	counts := map[string]int{}
	for _, page := range s.pages {
		counts[page.Title]++
	}
	for _, page := range s.pages {
		count := counts[page.Title]
		if !mayHaveFurniture(page) || count < minRepeats || 3*count < len(s.pages) {
			continue
		}
		if rest := strings.Trim(strings.Replace(page.WindowTitle, page.Title, "", 1), " |—–-·:"); rest != "" {
			page.Title = rest
		}
	}
}

// trimSiteName takes the site's name off titles such as "Kiln: Install" and
// "Install (Kiln manual)", if most pages have it in the same place.
func (s *site) trimSiteName() {
	counts := map[string]int{}
	for _, page := range s.pages {
		for _, affix := range titleAffixes(page) {
			counts[affix]++
		}
	}
	for _, page := range s.pages {
		for _, affix := range titleAffixes(page) {
			if count := counts[affix]; count >= minRepeats && 3*count >= 2*len(s.pages) {
				page.Title = strings.Replace(page.Title, affix, "", 1)
			}
		}
	}
}

// titleAffixes returns the ends of a title that may name the site. A title that
// the page shows as its heading is the author's, and has none.
func titleAffixes(page *read.Page) []string {
	if !mayHaveFurniture(page) || page.Title != page.WindowTitle {
		return nil
	}
	if first := page.Sections[0].Blocks[0]; first.Kind == read.Heading && first.Text == page.Title {
		return nil
	}
	var affixes []string
	if colon := strings.Index(page.Title, ": "); colon > 0 {
		affixes = append(affixes, page.Title[:colon+2])
	}
	if bracket := strings.LastIndex(page.Title, " ("); bracket > 0 && strings.HasSuffix(page.Title, ")") {
		affixes = append(affixes, page.Title[bracket:])
	}
	return affixes
}
