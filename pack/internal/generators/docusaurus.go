package generators

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"quoth/pack/internal/settings"
)

var docusaurus = generator{
	name:    "Docusaurus",
	configs: append(spelled("docusaurus.config", scriptExtensions...), spelled("website/docusaurus.config", scriptExtensions...)...),
	anchors: Anchors{NoTitle: true},
	load:    loadDocusaurus,
}

// docusaurusSite adds the mounts of a site's content plugins.
type docusaurusSite struct {
	*Project
	dir     string   // of the configuration file
	locales []string // other than the default
	bare    bool     // addresses have no final slash
}

func loadDocusaurus(p *Project, config settings.Table) error {
	dir, err := filepath.Rel(p.Dir, filepath.Dir(p.Config))
	if err != nil {
		return err
	}
	site := docusaurusSite{Project: p, dir: filepath.ToSlash(dir), bare: config.Says(false, "trailingSlash")}
	site.locales = slices.DeleteFunc(config.Texts("i18n", "locales"), func(locale string) bool { return locale == config.Text("i18n", "defaultLocale") })
	p.Base, p.IncludeDirs = basePath(config.Text("baseUrl")), []string{filepath.Dir(p.Config)}
	for _, options := range docusaurusPlugins(config, "pages") {
		site.addContent("pages", options, "src/pages", "", mount{address: func(page source) string {
			return asFolder(cmp.Or(page.matter.First("slug"), strings.TrimSuffix("/"+page.path(), "/index"), "/")[1:])
		}})
	}
	for _, options := range docusaurusPlugins(config, "blog") {
		site.addContent("blog", options, "blog", "blog", mount{address: docusaurusPost, Edition: Edition{Dated: true}})
	}
	for _, options := range docusaurusPlugins(config, "docs") {
		if err := site.addDocs(options); err != nil {
			return err
		}
	}
	return nil
}

// docusaurusPlugins returns the options of each use of a content plugin: that of
// the preset, which is there unless it is switched off, and any others.
func docusaurusPlugins(config settings.Table, kind string) (uses []settings.Table) {
	var preset any
	for _, entry := range config.List("presets") {
		if pair, _ := entry.([]any); len(pair) > 1 && preset == nil {
			preset = settings.AsTable(pair[1]).Get(kind)
		}
	}
	if preset != false {
		uses = append(uses, settings.AsTable(preset))
	}
	for _, entry := range config.List("plugins") {
		if pair, _ := entry.([]any); len(pair) > 1 && strings.HasSuffix(settings.AsText(pair[0]), "content-"+kind) {
			uses = append(uses, settings.AsTable(pair[1]))
		}
	}
	return uses
}

// instance returns the id of a plugin's use joined to its names by a sign, or "" for the first use.
func instance(options settings.Table, format string) string {
	if id := options.Text("id"); id != "" && id != "default" {
		return fmt.Sprintf(format, id)
	}
	return ""
}

func (s docusaurusSite) addContent(kind string, options settings.Table, folder, route string, m mount) {
	m.folder, m.route = textOr(options, "path", folder), textOr(options, "routeBasePath", route)
	s.addTranslated(m, options, kind+instance(options, "-%s"))
}

// addTranslated adds a mount, and one for each translation of it.
func (s docusaurusSite) addTranslated(m mount, options settings.Table, translations string) {
	m.excludes = globs("**/_*", "**/__tests__")
	if options.Get("exclude") != nil {
		m.excludes = globs(options.Texts("exclude")...) // which replaces the default
	}
	// Even a slug that starts with a slash stays under the plugin's route.
	address, route := m.address, cleanRoute(m.route)
	add := func(m mount, folder, route string) {
		m.folder, m.route = path.Join(s.dir, folder), route
		m.address = func(page source) string {
			whole := joinAddress(route, strings.TrimLeft(address(page), "/"))
			if s.bare && whole != "/" {
				return strings.TrimSuffix(whole, "/")
			}
			return whole
		}
		s.add(m)
	}
	add(m, m.folder, route)
	for _, m.Locale = range s.locales {
		add(m, "i18n/"+m.Locale+"/docusaurus-plugin-content-"+translations, m.Locale+"/"+route)
	}
}

// addDocs adds the working copy, "current", and each released version.
func (s docusaurusSite) addDocs(options settings.Table) error {
	released, err := s.versions(instance(options, "%s_") + "versions.json")
	if err != nil {
		return err
	}
	if options.Says(true, "disableVersioning") {
		released = nil
	}
	versions := slices.Clone(released)
	if !options.Says(false, "includeCurrentVersion") {
		versions = append(versions, "current")
	}
	if only := options.Texts("onlyIncludeVersions"); only != nil {
		versions = slices.DeleteFunc(versions, func(version string) bool { return !slices.Contains(only, version) })
	}
	for _, version := range versions {
		m := mount{address: docusaurusDoc(!options.Says(false, "numberPrefixParser"))}
		m.Superseded = version != cmp.Or(options.Text("lastVersion"), versions[0])
		name, route := "version-"+version, version
		m.folder = instance(options, "%s_") + "versioned_docs/" + name
		if version == "current" {
			name, route, m.folder = version, "next", textOr(options, "path", "docs")
		}
		if len(released) > 0 {
			m.Version = version
		}
		if !m.Superseded {
			route = ""
		}
		m.route = textOr(options, "routeBasePath", "docs") + "/" + textOr(options.Table("versions", version), "path", route)
		s.addTranslated(m, options, "docs"+instance(options, "-%s")+"/"+name)
	}
	return nil
}

// versions reads the list of released versions, newest first.
func (s docusaurusSite) versions(name string) (versions []string, err error) {
	if name = path.Join(s.dir, name); !s.has(name) {
		return nil, nil
	}
	text, err := settings.ReadText(s.onDisk(name))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(text), &versions); err != nil {
		return nil, fmt.Errorf("%s: %w", s.onDisk(name), err)
	}
	return versions, nil
}

var (
	orderPrefix   = regexp.MustCompile(`^\d+\s*[-_.]+\s*([^-_.\s].*)$`)
	dateOrVersion = regexp.MustCompile(`^\d+[-_.]\d`)
)

// unordered drops the number that orders a file in the sidebar, as in 02-install.
func unordered(name string) string {
	if dateOrVersion.MatchString(name) {
		return name
	}
	return orderPrefix.ReplaceAllString(name, "$1")
}

func docusaurusDoc(dropsNumbers bool) func(source) string {
	return func(page source) string {
		folder, name := page.folder, page.name
		if dropsNumbers && !page.matter.Says("parse_number_prefixes", false) {
			folder, name = eachSegment(folder, unordered), unordered(name)
		}
		slug := page.matter.First("slug")
		switch lower := strings.ToLower(page.name); {
		case strings.HasPrefix(slug, "/"):
			return asFolder(slug)
		case slug == "" && (lower == "index" || lower == "readme" || strings.EqualFold(page.name, path.Base(page.folder))):
			return asFolder(folder)
		}
		return asFolder(path.Join(folder, cmp.Or(slug, page.matter.First("id"), name)))
	}
}

var postDate = regexp.MustCompile(`^(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)$`)

func docusaurusPost(page source) string {
	name := strings.TrimSuffix(page.path(), "/index")
	return asFolder(cmp.Or(page.matter.First("slug"), postDate.ReplaceAllString(name, "$2/$3/$4/$1$5")))
}
