package source

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"quoth/pack/internal/read"
)

// resolver finds the page that a link's path means.
type resolver struct {
	byPath, byRoute, byManName map[string]*read.Page
}

func newResolver(pages []*read.Page, aliases map[string]string) *resolver {
	r := &resolver{map[string]*read.Page{}, map[string]*read.Page{}, map[string]*read.Page{}}
	for _, page := range pages {
		r.register(page.Path, page)
	}
	for _, page := range pages {
		r.register(page.Rendered, page)
	}
	for _, alias := range slices.Sorted(maps.Keys(aliases)) {
		target := aliases[alias]
		if page := cmp.Or(r.byPath[target], r.byManName[path.Base(stem(target))]); page != nil {
			r.register(alias, page)
		}
	}
	return r
}

// register gives the page one more name. Of two pages with one name, the first keeps it.
func (r *resolver) register(name string, page *read.Page) {
	r.byPath[name] = cmp.Or(r.byPath[name], page)
	r.byRoute[route(name)] = cmp.Or(r.byRoute[route(name)], page)
	if page.Format == read.Man {
		manName := path.Base(stem(name))
		r.byManName[manName] = cmp.Or(r.byManName[manName], page)
	}
}

func (r *resolver) find(from *read.Page, target string) *read.Page {
	switch {
	case target == "":
		return from
	case from.Format == read.Man:
		return r.byManName[target]
	case strings.HasPrefix(target, "/"):
		return bySuffix(r.byRoute, route(target))
	}
	beside := relativeTo(from.Path, target)
	if page := cmp.Or(r.byPath[beside], r.byRoute[route(beside)]); page != nil || from.Format == read.HTML {
		return page
	}
	// A source may link from where it is published, as in "../setup/".
	return r.byRoute[route(path.Join(route(from.Rendered), target))]
}

// Resolve returns the document that a link in the document at fromPath leads
// to, or nil. The link is a decoded path, without a query or fragment.
func (s *Site) Resolve(fromPath, link string) *read.Document {
	if s.resolver == nil || s.resolver.byPath[fromPath] == nil {
		return nil
	}
	if page := s.resolver.find(s.resolver.byPath[fromPath], link); page != nil {
		return &page.Document
	}
	return nil
}

// resolveLinks points each link at a page's Path, and drops those that lead to none.
func (s *site) resolveLinks() {
	s.resolver = newResolver(slices.Concat(s.pages, s.unlisted), s.aliases)
	isSearched := map[*read.Page]bool{}
	for _, page := range s.pages {
		isSearched[page] = true
		if address := s.places[page].Address; address != "" {
			s.resolver.register(address, page) // which is what the sources link to
		}
	}
	for _, page := range slices.Concat(s.pages, s.unlisted) {
		var links []read.Link
		for _, link := range page.Links {
			if target := s.resolver.find(page, link.Path); isSearched[target] && (target != page || link.Anchor != "") {
				link.Path = target.Path
				links = append(links, link)
			}
		}
		page.Links = links
	}
}

// bySuffix finds the page for a route from the host's root, which may begin
// with folders above the site's own.
func bySuffix(byRoute map[string]*read.Page, route string) *read.Page {
	for {
		if page := byRoute[route]; page != nil {
			return page
		}
		var more bool
		if _, route, more = strings.Cut(route, "/"); !more {
			return nil
		}
	}
}
