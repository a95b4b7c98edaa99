package source

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quoth/pack/internal/read"
)

// family is the folders of one parent whose names are of one sort, such as
// versions. Each holds its pages by their paths inside it.
type family struct {
	folders map[string]map[string]*read.Page
	rest    map[string]*read.Page // the parent's other pages
}

// families groups pages by each folder above them whose name is of the sort, outermost first.
func families(pages []*read.Page, isOfSort func(name string) bool) []*family {
	byParent, known := map[string]*family{}, map[string]bool{}
	eachFolder(pages, func(page *read.Page, parent, name, inside string) {
		if _, isKnown := known[name]; !isKnown {
			known[name] = name != "" && isOfSort(name)
		}
		if !known[name] {
			return
		}
		if byParent[parent] == nil {
			byParent[parent] = &family{map[string]map[string]*read.Page{}, map[string]*read.Page{}}
		}
		if byParent[parent].folders[name] == nil {
			byParent[parent].folders[name] = map[string]*read.Page{}
		}
		byParent[parent].folders[name][inside] = page
	})
	eachFolder(pages, func(page *read.Page, parent, name, _ string) {
		if f := byParent[parent]; f != nil && !known[name] {
			f.rest[page.Path[len(parent):]] = page
		}
	})
	var sorted []*family
	for _, parent := range slices.Sorted(maps.Keys(byParent)) {
		sorted = append(sorted, byParent[parent])
	}
	return sorted
}

// eachFolder cuts each page's path at each of its folders, and last before the file, with no name.
func eachFolder(pages []*read.Page, visit func(page *read.Page, parent, name, inside string)) {
	for _, page := range pages {
		for rest, isFolder := page.Path, true; isFolder; {
			parent := page.Path[:len(page.Path)-len(rest)]
			var name string
			if name, rest, isFolder = strings.Cut(rest, "/"); !isFolder {
				name = ""
			}
			visit(page, parent, name, rest)
		}
	}
}

// mirrors reports whether a folder and other pages are largely the same pages:
// half of the fewer have the same path, and half of those the same title too.
// Any folder may have an index, so one with another title does not count.
func (f *family) mirrors(folder string, other map[string]*read.Page) bool {
	shared, sameTitle, own := 0, 0, 0
	for name, page := range f.folders[folder] {
		twin := other[name]
		if twin != nil && twin.Title == page.Title {
			sameTitle++
		} else if path.Dir(name) == "." && isIndexName(stem(name)) {
			continue
		}
		if own++; twin != nil {
			shared++
		}
	}
	return 2*shared >= min(own, len(other)) && 2*sameTitle >= shared && sameTitle > 0
}
