package generators

import (
	"path"
	"strconv"
	"strings"
	"time"

	"quoth/pack/internal/read"
)

// hugoCascade returns the rule by which a page takes fields from the sections
// above it, the nearest first, and last from the site's settings.
func (p *Project) hugoCascade(content string, shared read.Fields) func(string, read.Fields) {
	return func(name string, matter read.Fields) {
		inside, _ := below(content, name)
		// A translation inherits from the section in its own language too.
		language := path.Ext(strings.TrimSuffix(name, path.Ext(name)))
		for dir := inside; dir != "."; {
			dir = path.Dir(dir)
			for _, index := range []string{"_index" + language + ".md", "_index.md", "_index.markdown", "_index.html"} {
				cascade(inside, matter, p.matterOf(path.Join(content, dir, index)))
			}
		}
		cascade(inside, matter, shared)
	}
}

// cascade applies the cascade of from, which is one table or a list of them.
func cascade(name string, matter, from read.Fields) {
	if len(from) == 0 {
		return
	}
	logical, kind := strings.ToLower(strings.TrimSuffix("/"+name, path.Ext(name))), "page"
	if path.Base(logical) == "_index" {
		kind = "section"
	}
	logical = strings.TrimSuffix(strings.TrimSuffix(logical, "/index"), "/_index")
	prefixes := []string{"cascade."}
	for i := range len(from) {
		prefixes = append(prefixes, "cascade."+strconv.Itoa(i)+".")
	}
	for _, prefix := range prefixes {
		targets := func(key, value string) bool {
			glob := from.First(prefix+"target."+key, prefix+"_target."+key)
			return glob == "" || globs(strings.ToLower(glob))(strings.TrimPrefix(value, "/")) || globs(strings.ToLower(glob))(value)
		}
		if targets("path", logical) && targets("kind", kind) && targets("environment", "production") {
			fillIn(matter, from, prefix)
		}
	}
}

// hugoSchedule withholds pages by their dates and build options.
type hugoSchedule struct {
	now time.Time
	// usesDate lets "date" stand for a missing publishDate. Other tools have that field too.
	usesDate, buildsFuture, buildsExpired bool
}

func (s hugoSchedule) withholds(_ string, matter read.Fields) string {
	published := parseDate(matter.First("publishdate", "pubdate", "published"))
	if published.IsZero() && s.usesDate {
		published = parseDate(matter.First("date"))
	}
	expires := parseDate(matter.First("expirydate", "unpublishdate"))
	switch render := strings.ToLower(matter.First("build.render", "_build.render")); {
	case render == "never" || render == "link" || render == "false" || matter.Says("headless", true):
		return "set not to be rendered"
	case published.After(s.now) && !s.buildsFuture:
		return reasonFuture
	case !expires.IsZero() && expires.Before(s.now) && !s.buildsExpired:
		return "expired"
	}
	return ""
}

const reasonFuture = "dated in the future"
