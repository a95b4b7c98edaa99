package generators

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"quoth/pack/internal/read"
	"quoth/pack/internal/settings"
)

var jekyll = generator{name: "Jekyll", configs: append(spelled("_config", "yml", "yaml", "toml"), "_posts"), load: loadJekyll}

var (
	jekyllStyles = map[string]string{
		"date":    "/:categories/:year/:month/:day/:title:output_ext",
		"pretty":  "/:categories/:year/:month/:day/:title/",
		"ordinal": "/:categories/:year/:y_day/:title:output_ext",
		"none":    "/:categories/:title:output_ext",
	}
	jekyllDateLayouts = map[string]string{
		"year": "2006", "short_year": "06", "month": "01", "i_month": "1", "short_month": "Jan", "long_month": "January",
		"day": "02", "i_day": "2", "y_day": "002", "short_day": "Mon", "long_day": "Monday", "hour": "15", "minute": "04", "second": "05",
	}
)

// jekyllSite is a project's settings for addresses.
type jekyllSite struct {
	*Project
	config settings.Table
	folder string // of the sources
	style  string // the permalink of posts
	ending string // of other pages, which follows the style's
}

func loadJekyll(p *Project, config settings.Table) error {
	// Jupyter Book and Hexo have such files too, and Hexo keeps its posts one folder down.
	isHexo := config.Get("source_dir") != nil || !p.has("_config.yml") && p.has("../_config.yml")
	if p.has("_toc.yml") || p.has(".nojekyll") || isHexo {
		return nil
	}
	s := jekyllSite{Project: p, config: config, folder: path.Clean(textOr(config, "source", "."))}
	s.style = textOr(config, "permalink", "date")
	if s.style = cmp.Or(jekyllStyles[s.style], s.style); strings.HasSuffix(s.style, "/") {
		s.ending = "/"
	} else if strings.HasSuffix(s.style, ":output_ext") || strings.HasSuffix(s.style, ".html") {
		s.ending = ".html"
	}
	p.Base = basePath(config.Text("baseurl"))
	p.IncludeDirs = []string{p.onDisk(path.Join(s.folder, textOr(config, "includes_dir", "_includes")))}
	p.inherit, p.withholds = s.inheritDefaults, s.withholdsFuture
	s.addFolder("", mount{address: s.pageAddress})
	collections := config.Table("collections")
	for _, name := range slices.Sorted(maps.Keys(collections)) {
		if collections.Says(true, name, "output") {
			pattern := textOr(collections.Table(name), "permalink", "/:collection/:path"+s.ending)
			s.addFolder(path.Join(config.Text("collections_dir"), "_"+name), mount{route: name, address: func(page source) string {
				return jekyllAddress(pattern, name, page)
			}})
		}
	}
	s.addFolder(path.Join(config.Text("collections_dir"), "_posts"), mount{address: s.postAddress, Edition: Edition{Dated: true}})
	return nil
}

func (s jekyllSite) addFolder(folder string, m mount) {
	excluded := globs(append(s.config.Texts("exclude"), "vendor/{bundle,cache,gems,ruby}", textOr(s.config, "destination", "_site"))...)
	isIncluded, isSpecial := globs(s.config.Texts("include")...), globs("**/[_#]*")
	m.folder = path.Join(s.folder, folder)
	m.excludes = func(name string) bool {
		whole := path.Join(folder, name)
		if date, _ := splitDate(path.Base(name)); strings.Contains("/"+whole, "/_posts/") {
			return date == "" || excluded(whole)
		}
		return (excluded(whole) || isSpecial(name)) && !isIncluded(whole) && !isIncluded(path.Base(name))
	}
	s.add(m)
}

func (s jekyllSite) pageAddress(page source) string {
	switch {
	case strings.Contains("/"+page.folder+"/", "/_posts/"):
		return s.postAddress(page)
	case page.matter.First("permalink") != "":
		return jekyllAddress("", "", page)
	// GitHub Pages makes an index of a README.
	case page.name == "index", page.name == "README" && !s.has(path.Join(s.folder, page.folder, "index.md")):
		return asFolder(page.folder)
	}
	return page.path() + s.ending
}

func (s jekyllSite) postAddress(page source) string {
	return jekyllAddress(textOr(s.config.Table("collections", "posts"), "permalink", s.style), "posts", page)
}

func jekyllAddress(pattern, collection string, page source) string {
	date, name := splitDate(page.name)
	slug := cmp.Or(page.matter.First("slug"), name)
	var categories []string
	if above, _, isPost := strings.Cut(page.folder, "/_posts"); isPost {
		categories = append(categories, above)
	}
	listed := page.matter["categories"]
	if len(listed) == 1 {
		listed = strings.Fields(listed[0])
	}
	categories = slices.Concat(categories, page.matter["category"], listed)
	inside := page.path()
	if collection == "" {
		inside = page.folder
	}
	return "/" + expand(cmp.Or(page.matter.First("permalink"), pattern), parseDate(cmp.Or(page.matter.First("date"), date)), jekyllDateLayouts,
		map[string]string{
			"collection": collection, "path": inside, "basename": page.name, "output_ext": ".html",
			"name": strings.ToLower(hyphenated(page.name, "")), "slug": strings.ToLower(hyphenated(slug, "")),
			"title": hyphenated(slug, "._~!$&'()+,;=@"), "categories": strings.ToLower(strings.Join(categories, "/")),
		})
}

// hyphenated joins the runs of letters, digits and the given signs by hyphens.
func hyphenated(name, signs string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return !isLetterOrDigit(r) && !strings.ContainsRune(signs, r) }), "-")
}

// inheritDefaults applies the defaults whose scope covers a page. A longer path wins, and then a later entry.
func (s jekyllSite) inheritDefaults(name string, matter read.Fields) {
	name, _ = below(s.folder, name)
	kind := "pages"
	for segment := range strings.SplitSeq(path.Dir(name), "/") {
		if collection, found := strings.CutPrefix(segment, "_"); found && (collection == "posts" || s.config.Table("collections", collection) != nil) {
			kind = collection
		}
	}
	defaults := slices.Clone(s.config.List("defaults"))
	scopeOf := func(entry any) string { return cleanRoute(settings.AsTable(entry).Text("scope", "path")) }
	slices.SortStableFunc(defaults, func(a, b any) int { return len(scopeOf(a)) - len(scopeOf(b)) })
	for _, entry := range slices.Backward(defaults) {
		table := settings.AsTable(entry)
		if (scopeOf(entry) == "" || globs(scopeOf(entry))(name)) && cmp.Or(table.Text("scope", "type"), kind) == kind {
			fillIn(matter, flattened(table.Get("values")), "")
		}
	}
}

func (s jekyllSite) withholdsFuture(name string, matter read.Fields) string {
	date, _ := splitDate(path.Base(name))
	inCollection := strings.Contains("/"+path.Dir(name), "/_")
	if inCollection && !s.config.Says(true, "future") && parseDate(cmp.Or(matter.First("date"), date)).After(s.now) {
		return reasonFuture
	}
	return ""
}
