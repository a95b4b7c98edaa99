package generators

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"quoth/pack/internal/read"
	"quoth/pack/internal/settings"
)

var hugoExtensions = []string{"toml", "yaml", "yml", "json"}

var hugo = generator{
	name: "Hugo",
	configs: slices.Concat(spelled("hugo", hugoExtensions...), spelled("config/_default/hugo", hugoExtensions...),
		spelled("config/_default/config", hugoExtensions...), spelled("config", hugoExtensions...)),
	load: loadHugo,
}

// hugoSite is a project's settings for addresses.
type hugoSite struct {
	*Project
	config    settings.Table
	languages settings.Table
}

func loadHugo(p *Project, config settings.Table) error {
	if !strings.HasPrefix(filepath.Base(p.Config), "hugo") && config.Get("baseURL") == nil {
		return nil
	}
	site := hugoSite{Project: p, config: settings.Table{}}
	maps.Copy(site.config, config)
	for _, key := range []string{"languages", "permalinks", "module"} {
		for _, name := range spelled("config/_default/"+key, hugoExtensions...) {
			if !p.has(name) {
				continue
			}
			table, err := settings.Load(p.onDisk(name))
			if err != nil {
				return err
			}
			site.config[key] = map[string]any(table)
		}
	}
	site.languages = site.config.Table("languages")
	p.Base = basePath(config.Text("baseURL"))
	p.withholds = hugoSchedule{p.now, true, config.Says(true, "buildFuture"), config.Says(true, "buildExpired")}.withholds
	site.addContent()
	shared := flattened(map[string]any{"cascade": config.Get("cascade")})
	p.inherit = func(name string, matter read.Fields) {
		if m, _ := p.mountOf(strings.TrimPrefix(name, p.docs+"/")); m != nil {
			p.hugoCascade(m.folder, shared)(name, matter)
		}
	}
	return nil
}

// addContent mounts the content folder, each language's own, and what modules mount as content.
func (s hugoSite) addContent() {
	mounted := false
	for _, entry := range s.config.List("module", "mounts") {
		entry := settings.AsTable(entry)
		if section, isContent := below("content", entry.Text("target")+"/"); isContent {
			s.addFolder(entry.Text("source"), section, entry.Text("lang"))
			mounted = true
		}
	}
	if !mounted {
		s.addFolder(textOr(s.config, "contentDir", "content"), "", "")
	}
	for _, language := range slices.Sorted(maps.Keys(s.languages)) {
		if folder := s.languages.Text(language, "contentDir"); folder != "" {
			s.addFolder(folder, "", language)
		}
	}
}

func (s hugoSite) addFolder(folder, section, language string) {
	var ignored []*regexp.Regexp
	for _, pattern := range s.config.Texts("ignoreFiles") {
		if compiled, err := regexp.Compile(pattern); err == nil {
			ignored = append(ignored, compiled)
		}
	}
	s.add(mount{
		folder: folder, route: section, Edition: Edition{Locale: language},
		excludes: func(name string) bool {
			whole := "/" + path.Join(folder, name)
			return slices.ContainsFunc(ignored, func(r *regexp.Regexp) bool { return r.MatchString(whole) }) ||
				slices.Contains(s.config.Texts("disableLanguages"), language) || s.isResource(folder, name)
		},
		address: func(page source) string {
			page.folder = path.Join(section, page.folder)
			return s.address(page, language)
		},
	})
}

// isResource reports whether a source lies in a leaf bundle, where only the index is a page.
func (s hugoSite) isResource(folder, name string) bool {
	if read.FormatOf(name) != read.Markdown {
		return false
	}
	dir := path.Dir(name)
	if strings.HasPrefix(path.Base(name), "index.") {
		dir = path.Dir(dir)
	}
	for ; dir != "."; dir = path.Dir(dir) {
		if s.has(path.Join(folder, dir, "index.md")) && !s.has(path.Join(folder, dir, "_index.md")) {
			return true
		}
	}
	return false
}

var hugoDateLayouts = map[string]string{
	"year": "2006", "month": "01", "monthname": "January", "day": "02", "weekdayname": "Monday", "yearday": "__2",
}

func (s hugoSite) address(page source, language string) string {
	if suffix := strings.TrimPrefix(path.Ext(page.name), "."); s.languages.Get(suffix) != nil {
		page.name, language = strings.TrimSuffix(page.name, "."+suffix), suffix
	}
	root := "/"
	main := textOr(s.config, "defaultContentLanguage", "en")
	if language = cmp.Or(language, main); language != main || s.config.Says(true, "defaultContentLanguageInSubdir") {
		root += strings.ToLower(language) + "/"
	}
	isSection := page.name == "_index" || page.path() == "index"
	if isSection || page.name == "index" {
		page.folder, page.name = path.Split(page.folder)
		page.folder = strings.TrimSuffix(page.folder, "/")
	}
	if url := page.matter.First("url"); url != "" {
		if strings.HasPrefix(url, "/") {
			root = "/"
		}
		if url = root + s.expand(url, page); path.Ext(url) != "" {
			return url
		}
		return asFolder(url)
	}
	section, _, _ := strings.Cut(page.path(), "/")
	pattern := s.config.Text("permalinks", "section", section)
	if !isSection {
		pattern = cmp.Or(s.config.Text("permalinks", "page", section), s.config.Text("permalinks", section))
		pattern = cmp.Or(pattern, "/:sections/:slugorfilename")
	}
	address := s.sanitize(cleanRoute(s.expand(cmp.Or(pattern, "/:sections/:filename"), page)))
	if !isSection && s.config.Says(true, "uglyURLs") {
		return root + address + ".html"
	}
	return root + asFolder(address)
}

var sectionRange = regexp.MustCompile(`:sections\[(?:(\d*):(last)?|(last))\]`)

func (s hugoSite) expand(pattern string, page source) string {
	sections := strings.Split(page.folder, "/")
	pattern = sectionRange.ReplaceAllStringFunc(pattern, func(token string) string {
		match := sectionRange.FindStringSubmatch(token)
		first, _ := strconv.Atoi(match[1])
		end := len(sections)
		if match[3] != "" {
			first = end - 1
		} else if match[2] != "" {
			end--
		}
		return strings.Join(sections[min(first, end):end], "/")
	})
	slug := page.matter.First("slug")
	title := keeping("-_.", page.title)
	return expand(pattern, parseDate(page.matter.First("date", "publishdate")), hugoDateLayouts, map[string]string{
		"section": sections[0], "sections": page.folder, "title": title, "slug": cmp.Or(slug, title),
		"filename": page.name, "contentbasename": page.name,
		"slugorfilename": cmp.Or(slug, page.name), "slugorcontentbasename": cmp.Or(slug, page.name),
	})
}

func (s hugoSite) sanitize(address string) string {
	if s.config.Says(true, "disablePathToLower") {
		return strings.ReplaceAll(address, " ", "-")
	}
	return keeping("-_./#+~@", strings.Join(strings.Fields(strings.ReplaceAll(address, " - ", "-")), " "))
}
