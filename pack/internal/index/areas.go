package index

import (
	"maps"
	"slices"
	"strings"

	"quoth/core/bundle"
	"quoth/pack/internal/read"
)

// maxAreas keeps the manifest small on a site that labels its pages one by one.
const maxAreas = 400

// addAreas tells the version and language filters which addresses each of their
// values holds, so that a dialog can know what the page that it is on belongs to.
func addAreas(filters []bundle.Filter, documents []*read.Document) {
	for i := range filters {
		filter := &filters[i]
		if filter.Name != "version" && filter.Name != "language" || len(filter.Values) < 2 {
			continue
		}
		pages := make([]placed, len(documents))
		for j, document := range documents {
			pages[j].folder = asFolder(document.URL)
			if values := document.Filters[filter.Name]; len(values) > 0 {
				pages[j].value = values[0]
			}
		}
		if areas := appendAreas(nil, "", "", pages); len(areas) <= 2*maxAreas {
			filter.Areas = areas
		}
	}
}

// placed is a page's address, as a folder, and its value of a filter.
type placed struct{ folder, value string }

// asFolder gives the same for all the addresses under which hosts serve one page.
func asFolder(url string) string {
	for _, ending := range [...]string{"/index.html", "/index.htm", ".html", ".htm", "/"} {
		if name, ok := strings.CutSuffix(url, ending); ok {
			return name + "/"
		}
	}
	return url + "/"
}

// appendAreas adds a folder and its value if that is not the one that it inherits, and then those of the folders in it.
func appendAreas(areas []string, folder, inherited string, pages []placed) []string {
	children := map[string][]placed{}
	for _, page := range pages {
		end := len(folder) + strings.IndexByte(page.folder[len(folder):], '/') + 1
		children[page.folder[:end]] = append(children[page.folder[:end]], page)
	}
	votes := map[string]int{}
	for _, child := range children {
		if !slices.ContainsFunc(child, func(page placed) bool { return page.value != child[0].value }) {
			votes[child[0].value]++
		}
	}
	value := inherited
	for candidate, count := range votes {
		if 2*count > len(children) {
			value = candidate
		}
	}
	// A folder's own page has no other way to be told from the rest.
	if own := children[folder]; own != nil {
		value = own[0].value
	}
	if value != inherited {
		areas = append(areas, folder, value)
	}
	for _, name := range slices.Sorted(maps.Keys(children)) {
		if name != folder {
			areas = appendAreas(areas, name, value, children[name])
		}
	}
	return areas
}
