package source

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quoth/pack/read"
)

// resolveLinks points each link at a page's Path, and drops those that lead to none.
func (s *site) resolveLinks() {
	byPath, byRoute, byManName := map[string]*read.Page{}, map[string]*read.Page{}, map[string]*read.Page{}
	register := func(name string, page *read.Page) {
		byPath[name] = page
		if byRoute[route(name)] == nil {
			byRoute[route(name)] = page
		}
		if manName := path.Base(stem(name)); page.Format == read.Man && byManName[manName] == nil {
			byManName[manName] = page
		}
	}
	for _, page := range s.pages {
		register(page.Path, page)
	}
	for _, page := range s.pages {
		register(page.Rendered, page)
	}
	for _, alias := range slices.Sorted(maps.Keys(s.aliases)) {
		target := s.aliases[alias]
		if page := byPath[target]; page != nil {
			register(alias, page)
		} else if page := byManName[path.Base(stem(target))]; page != nil {
			register(alias, page)
		}
	}
	find := func(from *read.Page, target string) *read.Page {
		switch {
		case target == "":
			return from
		case from.Format == read.Man:
			return byManName[target]
		case strings.HasPrefix(target, "/"):
			return bySuffix(byRoute, route(target))
		}
		target = relativeTo(from.Path, target)
		if page := byPath[target]; page != nil {
			return page
		}
		return byRoute[route(target)]
	}
	for _, page := range s.pages {
		var links []read.Link
		for _, link := range page.Links {
			if target := find(page, link.Path); target != nil && (target != page || link.Anchor != "") {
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
