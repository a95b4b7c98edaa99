package retrieve

import (
	"slices"
	"strings"

	"quoth/core/bundle"
)

// PathFilter is the filter that matches the start of a page's path.
const PathFilter = "path"

// AllowedPages marks the pages that have, for every filter, one of its values.
// The empty value is had by the pages that have no other.
func AllowedPages(facets []bundle.Facet, filters map[string][]string) []bool {
	allowed := make([]bool, len(facets))
	for page, facet := range facets {
		allowed[page] = true
		for name, values := range filters {
			has := func(value string) bool {
				if value == "" {
					none := bundle.FacetValue(name, "")
					return !slices.ContainsFunc(facet.Values, func(own string) bool { return strings.HasPrefix(own, none) })
				}
				return slices.Contains(facet.Values, bundle.FacetValue(name, value)) ||
					(name == PathFilter && strings.HasPrefix(facet.Path, strings.TrimPrefix(value, "/")))
			}
			if len(values) > 0 && !slices.ContainsFunc(values, has) {
				allowed[page] = false
			}
		}
	}
	return allowed
}

// isAllowed reports whether a page passes the filters and has every quoted phrase.
func (r *Retriever) isAllowed(page int32) bool {
	title := &r.outline.Scopes[r.outline.Pages[page]]
	for _, units := range r.quoted {
		if at := bundle.LowerBound(units, title.Unit); at == len(units) || units[at] >= title.End {
			return false
		}
	}
	return r.allowed == nil || r.allowed[page]
}
