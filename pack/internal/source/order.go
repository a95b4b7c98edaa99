package source

import (
	"strconv"

	"quoth/pack/internal/read"
)

// order returns, by path, each page's place in its book, and the position in its folder that its front matter gives.
func (s *site) order() (chapters, positions map[string]float64) {
	chapters, positions = map[string]float64{}, map[string]float64{}
	for _, page := range s.pages {
		if chapter, found := s.project.Chapter(page.Path); found {
			chapters[page.Path] = float64(chapter.Number)
		}
		written := page.FrontMatter.First("sidebar_position", "sidebar.order", "nav_order", "order", "weight")
		if position, err := strconv.ParseFloat(written, 64); err == nil {
			positions[page.Path] = position
		}
	}
	return chapters, positions
}

// nameChapters gives a page that has no title of its own the one in its book's contents.
func (s *site) nameChapters() {
	for _, page := range s.pages {
		chapter, _ := s.project.Chapter(page.Path)
		if chapter.Title == "" || hasOwnTitle(page) {
			continue
		}
		page.Title = chapter.Title
		for i := range page.Sections {
			if section := &page.Sections[i]; len(section.Headings) > 0 && section.Headings[0] == page.Title {
				section.Headings = section.Headings[1:]
			}
		}
	}
}

// aliasTargets returns the page behind each symbolic link and .so stub.
func (s *site) aliasTargets() map[string]*read.Document {
	targets := map[string]*read.Document{}
	for alias := range s.aliases {
		if page := s.resolver.byPath[alias]; page != nil {
			targets[alias] = &page.Document
		}
	}
	return targets
}
