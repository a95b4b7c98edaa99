package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"quoth/pack/config"
	"quoth/pack/internal/generators"
	"quoth/pack/internal/read"
)

// findProject recognises the generator that builds the folder's Markdown.
func findProject(found *listing) (*generators.Project, error) {
	var sources []string
	for _, f := range found.files {
		if read.FormatOf(f.name) == read.Markdown && !strings.EqualFold(found.cfg.Generator, config.NoGenerator) {
			sources = append(sources, f.name)
		}
	}
	return generators.Find(found.root, sources)
}

// pageFiles returns the files that the generator would make pages of, and skips
// the rest. Those may still be included in a page.
func (s *site) pageFiles(found *listing) []file {
	s.skipped = slices.DeleteFunc(s.skipped, func(skip Skip) bool { return skip.Unread && s.project.Excludes(skip.Path) != "" })
	return slices.DeleteFunc(slices.Clone(found.files), func(f file) bool {
		reason := s.project.Excludes(f.name)
		if reason != "" {
			s.skipped, s.withheld[f.name] = append(s.skipped, Skip{Path: f.name, Reason: reason}), true
		}
		return reason != ""
	})
}

// placePages asks the generator about each page, and withholds those that it would not publish.
func (s *site) placePages() {
	s.withhold(func(page *read.Page) string {
		if page.Skip == read.ReasonDraft || page.Skip == read.ReasonOwnOutput {
			return page.Skip
		}
		place := s.project.Place(page)
		s.places[page] = place
		page.NotSearchable = page.NotSearchable || place.Unlisted
		return place.Withheld
	})
}

// followGenerator gives each page the address that the generator will, unless a setting says otherwise.
func (s *site) followGenerator() {
	style := s.urlStyle()
	for _, page := range s.pages {
		address := s.places[page].Address
		if address == "" || s.publishedPath(page) != page.Path {
			continue
		}
		base := baseOf("/" + escapePath(s.project.Base))
		if s.cfg.BaseURL != "" { // which is the address of the docs folder, not of the site
			base = baseOf(s.cfg.BaseURL)
			if inside, found := strings.CutPrefix(address+"/", s.project.DocsAddress()); found {
				address = "/" + strings.TrimSuffix(inside, "/")
			}
		}
		address = address[1:]
		isFolder := address == "" || strings.HasSuffix(address, "/")
		switch isIndex := isIndexName(path.Base(stem(page.Path))); {
		case read.FormatOf(address) == read.HTML || page.Format != read.Markdown && !isFolder:
			page.Rendered = address
		case address == "" || isFolder && (isIndex || style == config.URLAuto || style == config.URLFile):
			page.Rendered = address + "index.html"
		default:
			page.Rendered = strings.TrimSuffix(address, "/") + ".html"
		}
		if style != config.URLAuto || path.Base(address) == "index.html" {
			address = styled(page.Rendered, style)
		}
		page.URL = base + escapePath(address)
		if s.project.Anchors.NoTitle {
			dropTitleAnchor(page)
		}
	}
}

func (s *site) urlStyle() config.URLStyle {
	return cmp.Or(config.URLStyle(strings.ToLower(string(s.cfg.URLStyle))), config.URLAuto)
}

func dropTitleAnchor(page *read.Page) {
	first := page.Sections[0].Blocks[0]
	if page.Format != read.Markdown || first.Kind != read.Heading || len(page.Sections[0].Headings) > 0 {
		return
	}
	for block := range page.Blocks() {
		if block.Anchor == first.Anchor {
			block.Anchor = ""
		}
	}
}

// base returns the address of the site's root, if a setting or the generator gives one.
func (s *site) base(rendering bool) string {
	if s.cfg.BaseURL != "" || rendering || s.project.Base == "" {
		return s.cfg.BaseURL
	}
	return baseOf("/" + escapePath(s.project.Base))
}
