package index

import (
	"maps"
	"slices"

	"quoth/core/bundle"
)

// countLinks records, on each title, heading and label, how many other pages
// link to it.
func countLinks(pages []page) {
	type target struct{ path, anchor string }
	type tally struct{ pages, lastPage int }
	tallies := map[target]tally{}
	for i, p := range pages {
		for _, link := range p.document.Links {
			if link.Path == p.document.Path {
				continue
			}
			for _, to := range [...]target{{link.Path, ""}, {link.Path, link.Anchor}} {
				if t := tallies[to]; t.lastPage != i+1 {
					tallies[to] = tally{t.pages + 1, i + 1}
				}
			}
		}
	}
	for _, p := range pages {
		previous := ""
		for i := range p.units {
			u := &p.units[i]
			anchor := u.text.Place.Anchor
			if i == 0 {
				anchor = ""
			}
			// A label with no id of its own has its section's, but not its links.
			if i == 0 || (u.Shape.Kind().OpensScope() && anchor != previous && anchor != "") {
				u.LinksIn = int32(tallies[target{p.document.Path, anchor}].pages)
			}
			previous = anchor
		}
	}
}

// markRepeats numbers the texts that occur more than once.
func markRepeats(units []*unit) {
	first := make(map[string]*unit, len(units))
	for _, u := range units {
		if u.Shape.Has(bundle.Hidden) {
			continue
		}
		if earlier, ok := first[u.text.Text]; ok {
			earlier.Shape |= bundle.Repeated
			u.Shape |= bundle.Repeated
		} else {
			first[u.text.Text] = u
		}
	}
	next := int32(0)
	for _, u := range units {
		if !u.Shape.Has(bundle.Repeated) {
			continue
		}
		if earlier := first[u.text.Text]; earlier != u {
			u.Copy = earlier.Copy
		} else {
			u.Copy = next
			next++
		}
	}
}

// facetsOf returns each page's filter values, and the filters of the whole site.
func facetsOf(pages []page) ([]bundle.Facet, []bundle.Filter) {
	facets := make([]bundle.Facet, len(pages))
	all := map[string][]string{}
	for i, p := range pages {
		facets[i].Path = p.document.Path
		for name, values := range p.document.Filters {
			all[name] = append(all[name], values...)
			for _, value := range values {
				facets[i].Values = append(facets[i].Values, bundle.FacetValue(name, value))
			}
		}
		slices.Sort(facets[i].Values)
	}
	var filters []bundle.Filter
	for _, name := range slices.Sorted(maps.Keys(all)) {
		slices.Sort(all[name])
		filters = append(filters, bundle.Filter{Name: name, Values: slices.Compact(all[name])})
	}
	return facets, filters
}
