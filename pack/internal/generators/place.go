package generators

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/settings"
)

// Place is what a generator does with one page.
type Place struct {
	Withheld string // why the page is not published; "" if it is
	Unlisted bool   // it is published, but not to be searched
	// Address starts at the site's root with a slash, and is not encoded. It is
	// empty if there is no generator.
	Address string
	Edition
}

// Place applies the generator's rules to a page that it does not exclude.
func (p *Project) Place(page *read.Page) Place {
	isSource := page.Format == read.Markdown || page.FrontMatter != nil || page.Format == read.Notebook && p.buildsNotebooks
	var place Place
	matter := read.Fields{}
	if isSource {
		maps.Copy(matter, page.FrontMatter)
		name := path.Join(p.docs, page.Path)
		p.inherit(name, matter)
		var inheritor read.Page
		frontmatter.Apply(&inheritor, matter)
		place.Withheld, place.Unlisted = cmp.Or(inheritor.Skip, p.withholds(name, matter)), inheritor.NotSearchable
	}
	m, name := p.mountOf(page.Path)
	if m == nil {
		return place
	}
	place.Edition, place.Address = m.Edition, joinAddress(m.route, name)
	if isSource {
		folder, base := path.Split(strings.TrimSuffix(name, path.Ext(name)))
		place.Address = joinAddress(m.route, m.address(source{strings.TrimSuffix(folder, "/"), base, page.Title, matter}))
	}
	return place
}

// DocsAddress returns the address of the docs folder itself, with a slash at each end.
func (p *Project) DocsAddress() string {
	m, name := p.mountOf("index")
	if m == nil {
		return "/"
	}
	// Unlike an index page's, an ordinary page's address always has a last part to cut.
	address := joinAddress(m.route, m.address(source{folder: cleanRoute(path.Dir(name)), name: "-page-", matter: read.Fields{}}))
	folder, _ := path.Split(strings.TrimSuffix(address, "/"))
	return cmp.Or(folder, "/")
}

// joinAddress keeps a final slash, and lets no ".." lead out of the site.
func joinAddress(route, address string) string {
	if strings.HasPrefix(address, "/") {
		route = ""
	}
	joined := path.Join("/", route, address)
	if joined != "/" && (address == "" || strings.HasSuffix(address, "/")) {
		joined += "/"
	}
	return joined
}

// asFolder gives an address a final slash, unless it is empty.
func asFolder(address string) string {
	if address == "" || address == "." {
		return ""
	}
	return strings.TrimSuffix(address, "/") + "/"
}

// matterOf returns the front matter of a file of the project, or nil.
func (p *Project) matterOf(name string) read.Fields {
	matter, known := p.matters[name]
	if known {
		return matter
	}
	if text, err := settings.ReadText(p.onDisk(name)); err == nil {
		var page read.Page
		if _, err := frontmatter.Read(&page, text); err != nil {
			// It may have been meant to withhold the pages below it.
			page.FrontMatter = read.Fields{"cascade.draft": {"true"}}
		}
		matter = page.FrontMatter
	}
	p.matters[name] = matter
	return matter
}

// fillIn gives matter the fields under a prefix of from that it lacks.
func fillIn(matter, from read.Fields, prefix string) {
	for key, values := range from {
		if name, isUnder := strings.CutPrefix(key, prefix); isUnder && matter[name] == nil {
			matter[name] = values
		}
	}
}

func flattened(value any) read.Fields {
	fields := read.Fields{}
	fields.Add("", value)
	return fields
}

var dateLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05", "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 Z07:00",
	"2006-01-02 15:04:05 Z0700", time.DateTime, "2006-1-2", "2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006",
}

// parseDate returns the zero time for a text that is no date.
func parseDate(text string) time.Time {
	// If the time of day is in no known form, the day alone will do.
	for _, text := range []string{text, text[:min(len(text), len(time.DateOnly))]} {
		for i := 0; i < len(dateLayouts) && text != ""; i++ {
			if moment, err := time.Parse(dateLayouts[i], text); err == nil {
				return moment
			}
		}
	}
	return time.Time{}
}

var datedName = regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?)-(.+)$`)

// splitDate splits the name of a post, such as 2020-03-04-news.
func splitDate(name string) (date, rest string) {
	if match := datedName.FindStringSubmatch(name); match != nil {
		return match[1], match[2]
	}
	return "", name
}

var patternToken = regexp.MustCompile(`:[a-z_]+`)

// expand fills in the :tokens of a permalink, with dates given as layouts of package time.
func expand(pattern string, date time.Time, layouts, values map[string]string) string {
	return patternToken.ReplaceAllStringFunc(pattern, func(token string) string {
		// An underscore may be part of a token, or stand between two.
		name := strings.TrimRight(token[1:], "_")
		if layout := layouts[name]; layout != "" {
			return date.Format(layout) + token[1+len(name):]
		}
		return values[name] + token[1+len(name):]
	})
}

// globs returns a test for the files that a glob matches, or that lie in a folder that it matches.
func globs(patterns ...string) func(name string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			pattern = strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
			return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
		})
	}
}

// eachSegment changes every folder and name of a path.
func eachSegment(name string, change func(string) string) string {
	segments := strings.Split(name, "/")
	for i, segment := range segments {
		segments[i] = change(segment)
	}
	return strings.Join(segments, "/")
}
