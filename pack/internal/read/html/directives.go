package html

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/dom"
)

// directive follows a data-quoth-* attribute, and reports whether those inside n count.
func (s *survey) directive(n *html.Node, name, value string) bool {
	switch name {
	case "body":
		if len(s.bodies) == 0 || s.bodies[len(s.bodies)-1] != n {
			s.bodies = append(s.bodies, n)
		}
	case "ignore":
		return value != "all"
	case "filter":
		eachCapture(n, value, s.page.AddFilter)
	case "meta":
		eachCapture(n, value, s.page.SetMeta)
	case "default-meta":
		eachCapture(n, value, s.defaults.SetMeta)
	case "sort":
		s.warn("data-pagefind-sort has no effect: results are always in order of relevance")
	}
	return true
}

// eachCapture reads Pagefind's list of captures: "name" takes the element's
// text, "name[attribute]" an attribute, and a final "name:value" the rest.
func eachCapture(n *html.Node, list string, found func(name, value string)) {
	for list != "" {
		item, rest, _ := strings.Cut(list, ",")
		name, attribute, bracketed := strings.Cut(item, "[")
		switch {
		case strings.Contains(name, ":"):
			name, value, _ := strings.Cut(list, ":")
			found(name, value)
			return
		case bracketed:
			found(name, dom.Attr(n, strings.ToLower(strings.Trim(attribute, "] "))))
		default:
			found(name, dom.TextOf(n))
		}
		list = rest
	}
}

func (s *survey) warn(warning string) {
	if !slices.Contains(s.page.Warnings, warning) {
		s.page.Warnings = append(s.page.Warnings, warning)
	}
}

// settleMeta fills in default metadata, takes the page's address from it, and makes its words searchable.
func (s *survey) settleMeta() {
	page := s.page
	for name, value := range s.defaults.Meta {
		if page.Meta[name] == "" {
			page.SetMeta(name, value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(page.Meta)) {
		switch value := page.Meta[name]; name {
		case "url":
			s.setAddress(value)
		case "title", "image":
		default:
			page.AddKeyword(value)
		}
	}
}

func (s *survey) setAddress(written string) {
	if !s.page.SetAddress(written) {
		s.warn("a url in data-pagefind-meta has no effect unless it is a path or an http(s) address")
	}
}
