package source

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"quoth/pack/internal/read"
)

var (
	// changesName names a page or a folder that lists changes, wherever it is.
	changesName = regexp.MustCompile(`^(change[-_ ]?logs?|rel(ease)?[-_ ]?(notes?|logs?)|what'?s[-_ ]?new|_posts)([-_. ]+(in[-_ ])?v?\d.*)?$|^release[-_]v?\d`)
	// journalName does so only at the top of a site. Deeper down, the docs are about blogs or releases.
	journalName = regexp.MustCompile(`^(blogs?|news|posts|announcements|releases|changes)$`)
	datedPath   = regexp.MustCompile(`(^|/)(19|20)\d\d([-/][01]\d[-/][0-3]\d[-/]|/[01]\d/)`)
	changesLine = regexp.MustCompile(`(?i)^(change ?log|release (notes|history)|version history|what['’]s new)( (in|for) .*\d.*)?$|\d (release notes|change ?log)$`)
	// releaseHeading starts with a version or a date.
	releaseHeading = regexp.MustCompile(`(?i)^\[?((version|release) )?(v\d+(\.\d+)+|\d+\.\d+\.\d+[\w.-]*\]?($| ?[-(–—:])|\d+\.\d+\]?($| ?[-(–—])|\d{4}-\d\d-\d\d)`)
	containerNames = strings.Fields("doc docs content src source site pages")
)

// markDated marks changelogs, release notes, blog posts and news.
func (s *site) markDated() {
	all := true
	for _, page := range s.pages {
		page.Dated = s.places[page].Dated || page.Format != read.Man && (hasDatedPath(page) || listsReleases(page))
		all = all && page.Dated
	}
	for _, page := range s.pages {
		page.Dated = page.Dated && !all // a blog has nothing more current
	}
}

func hasDatedPath(page *read.Page) bool {
	name := strings.ToLower(route(page.Path))
	atTop := true
	for segment := range strings.SplitSeq(name, "/") {
		// One page called "releases" may well say how to make them.
		isJournal := atTop && journalName.MatchString(segment) && (segment == "news" || segment != path.Base(name))
		if isJournal || changesName.MatchString(segment) {
			return true
		}
		atTop = atTop && (slices.Contains(containerNames, segment) || isLocaleName(segment) || isVersionName(segment))
	}
	return datedPath.MatchString(name)
}

// listsReleases goes by the title, or by outer headings that are mostly versions or dates.
func listsReleases(page *read.Page) bool {
	const minReleases = 3
	headings, releases := 0, 0
	for _, section := range page.Sections {
		if len(section.Headings) == 1 && section.Blocks[0].Kind == read.Heading {
			if headings++; releaseHeading.MatchString(section.Headings[0]) {
				releases++
			}
		}
	}
	return releases >= minReleases && 3*releases >= 2*headings || changesLine.MatchString(page.Title)
}
