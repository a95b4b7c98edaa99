package source

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quoth/pack/internal/read"
)

// Reasons for skipping a page that the site still has.
const (
	reasonUnlisted     = "kept out of search"
	reasonUnmarked     = "no data-quoth-body or data-pagefind-body, which other pages have"
	reasonOutsideGlob  = "outside Pagefind's glob"
	reasonPrint        = "print copy"
	reasonList         = "list of other pages"
	reasonRepeats      = "only repeats other pages"
	reasonCanonical    = "copy of its canonical page"
	reasonUntranslated = "untranslated copy"
	reasonIndex        = "index page"
)

// stillPublished lists them all. Any other skipped HTML is published only where
// a page links to it, and any other skipped source is not rendered.
var stillPublished = []string{
	reasonUnlisted, reasonUnmarked, reasonOutsideGlob, reasonPrint, reasonList, reasonRepeats, reasonCanonical,
	reasonUntranslated, reasonIndex, "redirect", "404 page", "search page",
}

// skip records why a page is not searched, and keeps it if it is still to be rendered.
func (s *site) skip(page *read.Page, reason string) {
	s.skipped = append(s.skipped, Skip{Path: page.Path, Reason: reason})
	// XML with no text is data, such as a file of settings.
	if page.HTML != "" && (reason == read.ReasonNoText && page.Format == read.Markdown || slices.Contains(stillPublished, reason)) {
		s.unlisted = append(s.unlisted, page)
	}
}

// withhold drops the pages that must reach no output, not even where another links to them.
func (s *site) withhold(reasonFor func(*read.Page) string) {
	s.drop(func(page *read.Page) string {
		reason := reasonFor(page)
		if reason != "" {
			s.withheld[page.Path], s.privateParts = true, append(s.privateParts, page.Included...)
		}
		return reason
	})
}

// dropUnlinked gives up the pages that ask robots to stay away, unless a published page links to them.
func (s *site) dropUnlinked() {
	waiting := map[*read.Page]bool{}
	for _, page := range s.unlisted {
		robots := strings.ToLower(strings.Join(page.FrontMatter["robots"], " "))
		if strings.Contains(robots, "noindex") || robots == "none" || page.FrontMatter.Says("noindex", true) {
			waiting[page] = route(page.Path) != ""
		}
	}
	if len(waiting) == 0 {
		return
	}
	all := slices.Concat(s.pages, s.unlisted)
	r := newResolver(all, s.aliases)
	published := slices.DeleteFunc(all, func(page *read.Page) bool { return waiting[page] })
	for i := 0; i < len(published); i++ {
		for _, link := range published[i].Links {
			if target := r.find(published[i], link.Path); waiting[target] {
				waiting[target], published = false, append(published, target)
			}
		}
	}
	s.unlisted = slices.DeleteFunc(s.unlisted, func(page *read.Page) bool { return waiting[page] })
}

// publicFiles returns the files that may be copied, with the symbolic links to
// them. Markdown, a notebook or an API description holds much that its page does not show, so
// it never is, but for a description that the settings name: a viewer such as Swagger UI loads it.
func (s *site) publicFiles(found *listing) []string {
	public := map[string]bool{}
	for _, name := range found.public {
		public[name] = true
	}
	for _, f := range found.files {
		if format := read.FormatOf(f.name); format == read.Markdown || format == read.Notebook || s.withheld[f.name] {
			delete(public, f.name)
		}
	}
	for _, page := range slices.Concat(s.pages, s.unlisted) {
		if page.HTML != "" {
			delete(public, page.Path)
		}
	}
	for _, skip := range s.skipped {
		if skip.Unreadable && read.FormatOf(skip.Path) != read.PDF { // so it may be a draft
			delete(public, skip.Path)
		}
	}
	for _, f := range found.files {
		if read.MayBeSpec(f.name) {
			public[f.name] = s.cfg.Publishes(f.name) && !s.withheld[f.name]
		}
	}
	maps.DeleteFunc(public, func(_ string, isPublic bool) bool { return !isPublic })
	for name, target := range found.links {
		if public[target] && found.mayPublish(name) {
			public[name] = true
		}
	}
	return slices.Sorted(maps.Keys(public))
}

// ownPages returns the public files that are pages as they stand.
func (s *site) ownPages(public []string) []string {
	isPage := map[string]bool{"index.html": true, "index.htm": true, "404.html": true}
	for _, page := range s.pages {
		isPage[page.Path] = true
	}
	for _, skip := range s.skipped {
		isPage[skip.Path] = isPage[skip.Path] || skip.Reason != reasonUnlisted && slices.Contains(stillPublished, skip.Reason)
	}
	return slices.DeleteFunc(slices.Clone(public), func(name string) bool {
		return read.FormatOf(name) != read.HTML || path.Ext(name) == ".gz" || !isPage[name] && !isPage[s.aliases[name]]
	})
}
