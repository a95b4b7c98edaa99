package source

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"quoth/pack/config"
	"quoth/pack/internal/read"
)

// stem returns a path without its format's extension. A man page keeps its
// section, which is part of its name.
func stem(name string) string {
	name = read.TrimGzip(name)
	if format := read.FormatOf(name); format == "" || format == read.Man {
		return name
	}
	return strings.TrimSuffix(name, path.Ext(name))
}

// route reduces the ways to write a page's address to one: guide/index.html,
// /guide/, guide.html and guide/README.md all give "guide".
func route(name string) string {
	name = stem(strings.TrimPrefix(path.Clean("/"+name), "/"))
	if folder, base := path.Split(name); isIndexName(base) {
		return strings.TrimSuffix(folder, "/")
	}
	return name
}

func isIndexName(base string) bool {
	return strings.EqualFold(base, "index") || strings.EqualFold(base, "_index") || strings.EqualFold(base, "readme")
}

// relativeTo resolves a link's path against the page that it is on.
func relativeTo(page, target string) string {
	if strings.HasPrefix(target, "/") {
		return target
	}
	return path.Join(path.Dir(page), target)
}

// assignAddresses gives each page its URL and the HTML file behind it.
func (s *site) assignAddresses(rendering bool) {
	style := s.urlStyle()
	base := baseOf(s.cfg.BaseURL)
	taken := map[string]bool{}
	for _, skip := range s.skipped {
		if read.FormatOf(skip.Path) == read.HTML && skip.Reason != read.ReasonOwnOutput {
			taken[strings.ToLower(skip.Path)] = true
		}
	}
	// HTML pages have their place already, and an index.md comes before a README.md.
	turnOf := func(page *read.Page) int {
		switch {
		case page.Format == read.HTML:
			return 0
		case strings.EqualFold(path.Base(stem(page.Path)), "readme"):
			return 2
		}
		return 1
	}
	built, htmlStems := s.isMostlyHTML(), map[string]bool{}
	for turn := range 3 {
		for _, page := range slices.Concat(s.pages, s.unlisted) {
			if turnOf(page) != turn {
				continue
			}
			if page.Format == read.PDF { // which a browser shows as it is
				page.Rendered = insideSite(s.publishedPath(page))
				page.URL = base + escapePath(page.Rendered)
				continue
			}
			page.Rendered = s.htmlFile(page, style)
			isBesideHTML := htmlStems[stem(page.Path)]
			htmlStems[stem(page.Path)] = isBesideHTML || page.Format == read.HTML
			if page.Format != read.HTML {
				page.Rendered = freeFile(taken, page.Rendered, stem(page.Path)+".html", page.Path+".html")
			}
			taken[strings.ToLower(page.Rendered)] = true
			page.URL = base + escapePath(styled(page.Rendered, style))
			// No generator will make a page of a text file or an API description, or of a source in a built site or beside its namesake.
			isAsset := page.Format == read.Text || page.Format == read.OpenAPI
			if !rendering && page.Format != read.HTML && page.Slug == "" && (isAsset || built || isBesideHTML) {
				page.URL = base + escapePath(insideSite(s.publishedPath(page)))
			}
		}
	}
}

func (s *site) isMostlyHTML() bool {
	count := 0
	for _, page := range s.pages {
		if page.Format == read.HTML {
			count++
		}
	}
	return 2*count > len(s.pages)
}

// freeFile returns the first of the names that is not taken, in any letter case.
func freeFile(taken map[string]bool, names ...string) string {
	for _, name := range names {
		if !taken[strings.ToLower(name)] {
			return name
		}
	}
	return freeFile(taken, stem(names[len(names)-1])+"_.html")
}

// baseOf returns the base URL, encoded and with a final slash.
func baseOf(baseURL string) string {
	base, _ := url.Parse(baseURL) // Validate has parsed it
	base.Path, base.RawPath = strings.TrimSuffix(path.Clean("/"+base.Path), "/")+"/", ""
	return base.String()
}

// publishedPath returns the page's path, moved as quoth.toml says.
func (s *site) publishedPath(page *read.Page) string {
	name := page.Path
	for _, rule := range s.cfg.Pages {
		if rule.PublishedAs != nil && config.Matches(rule.Match, page.Path) {
			name = rule.Publish(page.Path)
		}
	}
	return name
}

// htmlFile returns the path, from the site's root, of the HTML that shows page.
func (s *site) htmlFile(page *read.Page, style config.URLStyle) string {
	name := s.publishedPath(page)
	if page.Format == read.HTML {
		return insideSite(read.TrimGzip(name))
	}
	folder, base := path.Split(stem(asPageName(page, name)))
	if slug := strings.ReplaceAll(page.Slug, `\`, "/"); slug != "" {
		if isIndexName(base) && !strings.HasPrefix(slug, "/") {
			slug = "../" + slug // the page stands for its folder, so the slug renames that
		}
		target := relativeTo(name, slug)
		switch {
		case read.FormatOf(target) == read.HTML:
			return insideSite(target)
		case strings.HasSuffix(slug, "/") || insideSite(target) == "" || isIndexName(base):
			return insideSite(target + "/index.html")
		}
		folder, base = path.Split(insideSite(target))
	}
	switch {
	case isIndexName(base):
		return insideSite(folder + "index.html")
	case style == config.URLDirectory:
		return insideSite(folder + base + "/index.html")
	}
	return insideSite(folder + base + ".html")
}

// insideSite cleans a path so that no ".." leads out of the site.
func insideSite(name string) string {
	return path.Clean("/" + name)[1:]
}

// styled returns the address of an HTML file, without the leading slash.
func styled(file string, style config.URLStyle) string {
	folder, base := path.Split(file)
	isIndex := base == "index.html" || base == "index.htm"
	switch {
	case style == config.URLFile:
		return file
	case isIndex && style == config.URLBare:
		return strings.TrimSuffix(folder, "/")
	case isIndex:
		return folder
	case style == config.URLClean || style == config.URLBare:
		return stem(file)
	case style == config.URLDirectory:
		return stem(file) + "/"
	}
	return file
}

func escapePath(name string) string {
	segments := strings.Split(name, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return strings.Join(segments, "/")
}

// takeOwnAddresses gives a page the URL that its metadata names. A path starts from the site's root.
func (s *site) takeOwnAddresses() {
	for _, page := range s.pages {
		if inside, isPath := strings.CutPrefix(page.Address, "/"); isPath {
			page.URL = baseOf(s.cfg.BaseURL) + inside
		} else if page.Address != "" {
			page.URL = page.Address
		}
	}
}
