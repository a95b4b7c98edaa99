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
	for i := range pages {
		p := &pages[i]
		if p.continues {
			continue
		}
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
	for k := range pages {
		p, previous := &pages[k], ""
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

// markRepeats counts and numbers the texts that occur more than once.
func markRepeats(units []*unit) {
	firsts, originals := make(map[string]*unit, len(units)), make([]*unit, len(units))
	for i, u := range units {
		if originals[i] = u; u.Shape.Has(bundle.Hidden) {
			continue
		}
		if first, ok := firsts[u.text.Text]; ok {
			originals[i] = first
		} else {
			firsts[u.text.Text] = u
		}
		originals[i].Copies++
	}
	next := int32(0)
	for i, u := range units {
		if first := originals[i]; first != u {
			u.Copies, u.Text = first.Copies, first.Text
		} else if u.Copies > 1 {
			u.Text, next = next, next+1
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
		filter := bundle.Filter{Name: name}
		for i, value := range all[name] {
			if i == 0 || value != all[name][i-1] {
				filter.Values, filter.Counts = append(filter.Values, value), append(filter.Counts, 0)
			}
			filter.Counts[len(filter.Counts)-1]++
		}
		filters = append(filters, filter)
	}
	return facets, filters
}
