package source

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quoth/pack/internal/read"
)

const versionFilter = "version"

var (
	numberedVersion = regexp.MustCompile(`^(?i)(v|ver|version|release)?[-_ ]?(\d+(?:\.(?:\d+|x))*)([-.]?(?:alpha|beta|rc|pre|dev|preview)[-.\d]*)?$`)
	// currentNames are in order of preference: beside "stable", "latest" is the unreleased one.
	currentNames    = []string{"stable", "current", "latest"}
	unreleasedNames = strings.Fields("next dev devel develop development main master trunk nightly unreleased canary beta edge preview")
)

func isVersionName(name string) bool {
	name = strings.ToLower(name)
	return slices.Contains(currentNames, name) || slices.Contains(unreleasedNames, name) || numberedVersion.MatchString(name)
}

// isSurelyVersion is false for names such as 2 and 1.4, which may be chapters.
func isSurelyVersion(name string) bool {
	match := numberedVersion.FindStringSubmatch(name)
	return match != nil && (match[1] != "" || strings.HasSuffix(name, ".x")) || name == "stable" || name == "latest"
}

// versionRank orders versions by how current they are.
func versionRank(name string) []int {
	match := numberedVersion.FindStringSubmatch(name)
	if i := slices.Index(currentNames, strings.ToLower(name)); i >= 0 {
		return []int{3, -i}
	} else if match == nil {
		return []int{0}
	}
	rank := []int{2}
	if match[3] != "" {
		rank[0] = 1
	}
	for part := range strings.SplitSeq(match[2], ".") {
		number, _ := strconv.Atoi(part)
		rank = append(rank, number)
	}
	return rank
}

func newest(versions []string) string {
	return slices.MaxFunc(versions, func(a, b string) int {
		return cmp.Or(slices.Compare(versionRank(a), versionRank(b)), cmp.Compare(a, b))
	})
}

// markVersions gives pages their version, and marks those that another version supersedes.
// What the generator says comes first, then the names of folders, then the pages' own labels.
func (s *site) markVersions() {
	decided := map[*read.Page]bool{}
	mark := func(page *read.Page, version string, superseded bool) {
		if len(page.Filters[versionFilter]) == 0 {
			page.AddFilter(versionFilter, version)
		}
		page.Superseded, decided[page] = page.Superseded || superseded, true
	}
	undecided := func() []*read.Page {
		return slices.DeleteFunc(slices.Clone(s.pages), func(page *read.Page) bool { return decided[page] })
	}
	for _, page := range s.pages {
		if place := s.places[page]; place.Version != "" {
			mark(page, place.Version, place.Superseded)
		}
	}
	if len(decided) > 0 && !slices.ContainsFunc(s.pages, func(page *read.Page) bool { return decided[page] && !page.Superseded }) {
		supersedeByLabel(slices.Collect(maps.Keys(decided)), newest) // the current version is not in this folder
	}
	for _, family := range families(undecided(), isVersionName) {
		family.markVersions(mark)
	}
	labelled := slices.DeleteFunc(undecided(), func(page *read.Page) bool { return len(page.Filters[versionFilter]) == 0 })
	if haveTwins(labelled) {
		supersedeByLabel(labelled, func(versions []string) string { return cmp.Or(unprefixedVersion(labelled), newest(versions)) })
	}
}

// markVersions takes a family's folders for versions if their names or their content show it.
func (f *family) markVersions(mark func(page *read.Page, version string, superseded bool)) {
	names := slices.Sorted(maps.Keys(f.folders))
	sure := len(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isSurelyVersion(name) }))
	// The current version often lies in the parent, beside its archives.
	inParent := slices.ContainsFunc(names, func(name string) bool { return f.mirrors(name, f.rest) })
	names = slices.DeleteFunc(names, func(name string) bool {
		isTwin := slices.ContainsFunc(slices.Collect(maps.Keys(f.folders)), func(other string) bool {
			return other != name && f.mirrors(name, f.folders[other]) && (sure > 0 || numberedVersion.MatchString(name) || numberedVersion.MatchString(other))
		})
		return !isTwin && !f.mirrors(name, f.rest) && (sure < 2 || !isSurelyVersion(name))
	})
	if len(names) == 0 {
		return
	}
	current := newest(names)
	if inParent && !slices.Contains(currentNames, strings.ToLower(current)) {
		current = ""
		for _, page := range f.rest {
			mark(page, "latest", false)
		}
	}
	for _, name := range names {
		for _, page := range f.folders[name] {
			mark(page, name, name != current)
		}
	}
}

// haveTwins reports whether some page is there in two versions. If not, a version is only a label.
func haveTwins(pages []*read.Page) bool {
	byTitle := map[string][]string{}
	for _, page := range pages {
		versions := page.Filters[versionFilter]
		if other := byTitle[page.Title]; other != nil && !slices.Equal(other, versions) {
			return true
		}
		byTitle[page.Title] = versions
	}
	return false
}

// unprefixedVersion returns the one version that no folder is named for, if there
// is one: a built site shows its current version without a prefix.
func unprefixedVersion(pages []*read.Page) string {
	versions := map[string]bool{}
	for _, page := range pages {
		if !slices.ContainsFunc(strings.Split(page.Path, "/"), isVersionName) {
			versions[page.Filters[versionFilter][0]] = true
		}
	}
	if len(versions) != 1 {
		return ""
	}
	return slices.Collect(maps.Keys(versions))[0]
}

func supersedeByLabel(pages []*read.Page, choose func(versions []string) string) {
	versions := map[string]bool{}
	for _, page := range pages {
		for _, version := range page.Filters[versionFilter] {
			versions[version] = true
		}
	}
	current := choose(slices.Collect(maps.Keys(versions)))
	for _, page := range pages {
		page.Superseded = !slices.Contains(page.Filters[versionFilter], current)
	}
}
