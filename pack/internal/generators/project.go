// Package generators knows where site generators publish their sources. Each
// generator has a file of its own, which turns its configuration into mounts:
// the folders that it publishes, each with its rule for addresses.
package generators

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"quoth/pack/internal/read"
	"quoth/pack/internal/settings"
)

// generator is one row of the table.
type generator struct {
	name    string
	configs []string // the names of its configuration file, in order, or of a folder that only it has
	anchors Anchors
	// load fills in the project. It adds no mount if the file is another tool's.
	load func(p *Project, config settings.Table) error
}

var all = []generator{docusaurus, vitepress, starlight, mkdocs, mdbook, hugo, jekyll}

// Project is the site that a docs folder belongs to. The project of a folder
// with no generator has no Name, and no opinion on addresses.
type Project struct {
	Name    string
	Config  string // the configuration file, on disk
	Dir     string // the project's folder, on disk
	Base    string // the path of the site's root on its host, with no slash at either end
	Title   string // the site's name, where it is known
	Anchors Anchors
	// IncludeDirs are the folders, on disk, from which the generator includes files.
	IncludeDirs []string

	docs            string // the docs folder; like all paths below, it starts from Dir
	mounts          []mount
	buildsNotebooks bool               // as it does Markdown
	chapters        map[string]Chapter // the pages in reading order, if the project has one
	// inherit adds what a page's front matter takes from elsewhere.
	inherit func(name string, matter read.Fields)
	// withholds says why the front matter keeps a page unpublished, if it does.
	withholds func(name string, matter read.Fields) string
	now       time.Time
	matters   map[string]read.Fields // of the files that pages inherit from
}

// mount is a folder that a generator publishes.
type mount struct {
	folder string
	route  string // the address of the folder, from the site's root
	// excludes reports whether the file, named from folder, is no page. It may be nil.
	excludes func(name string) bool
	// address gives a source's address from route, or from the site's root if it
	// starts with a slash. That of a folder is empty or ends with a slash.
	address func(page source) string
	Edition
}

// Edition says which of a site's parallel texts a page belongs to.
type Edition struct {
	Version, Locale   string
	Superseded, Dated bool
}

// source is a page as a generator sees it.
type source struct {
	folder, name string // from the mount; the name has no extension
	title        string
	matter       read.Fields
}

func (s source) path() string { return path.Join(s.folder, s.name) }

// Plain returns the project of a folder that no generator builds.
func Plain(docs string) *Project {
	p := &Project{Dir: docs, docs: ".", now: time.Now(), matters: map[string]read.Fields{}}
	// Only Hugo has these fields, so they hold wherever its sources are found.
	p.inherit = p.hugoCascade(".", nil)
	p.withholds = hugoSchedule{now: p.now}.withholds
	return p
}

// Find looks in and above docs, an absolute path, for a generator that would
// publish one of the given files of it.
func Find(docs string, sources []string) (*Project, error) {
	if len(sources) == 0 {
		return Plain(docs), nil
	}
	for dir := range settings.Folders(docs) {
		for _, g := range all {
			p, err := g.open(dir, docs)
			if err != nil {
				return nil, fmt.Errorf(`%w; if %s does not build these docs, set generator = "none"`, err, g.name)
			}
			if p != nil && slices.ContainsFunc(sources, func(name string) bool { return p.Excludes(name) == "" }) {
				return p, nil
			}
		}
	}
	return Plain(docs), nil
}

// open returns nil if dir is not the generator's project.
func (g generator) open(dir, docs string) (*Project, error) {
	for _, name := range g.configs {
		file := filepath.Join(dir, filepath.FromSlash(name))
		info, err := os.Stat(file)
		if err != nil {
			continue
		}
		var config settings.Table
		if !info.IsDir() {
			if config, err = settings.Load(file); err != nil {
				return nil, err
			}
		}
		inside, err := filepath.Rel(dir, docs)
		if err != nil {
			return nil, err
		}
		p := Plain(dir)
		p.Name, p.Config, p.Anchors, p.docs = g.name, file, g.anchors, filepath.ToSlash(inside)
		return p, g.load(p, config)
	}
	return nil, nil
}

func (p *Project) onDisk(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

func (p *Project) has(name string) bool { return settings.Exists(p.onDisk(name)) }

func (p *Project) add(m mount) {
	m.folder = path.Clean(m.folder)
	p.mounts = append(p.mounts, m)
}

// mountOf returns the innermost mount that holds a file of the docs folder, and
// the file's name in it. Of two mounts of one folder, the later counts.
func (p *Project) mountOf(name string) (found *mount, inside string) {
	name = path.Join(p.docs, name)
	for i, m := range p.mounts {
		if rest, isInside := below(m.folder, name); isInside && (found == nil || len(rest) <= len(inside)) {
			found, inside = &p.mounts[i], rest
		}
	}
	return found, inside
}

// below returns name as seen from folder, and whether it is inside it.
func below(folder, name string) (string, bool) {
	if folder == "." || folder == "" {
		return name, true
	}
	return strings.CutPrefix(name, folder+"/")
}

// Excludes says why the generator makes no page of a file, if its name is enough to tell.
func (p *Project) Excludes(name string) string {
	m, inside := p.mountOf(name)
	if p.Name != "" && (m == nil || m.excludes != nil && m.excludes(inside)) {
		return p.Name + " makes no page of it"
	}
	return ""
}

// Chapter is a page's entry in a table of contents.
type Chapter struct {
	Number int
	Title  string
}

// Chapter returns a file's entry in the project's table of contents.
func (p *Project) Chapter(name string) (chapter Chapter, found bool) {
	chapter, found = p.chapters[path.Join(p.docs, name)]
	return chapter, found
}

// basePath returns the path of a site's address, with no slash at either end.
func basePath(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return cleanRoute(parsed.Path)
}

func cleanRoute(route string) string { return path.Clean("/" + route)[1:] }

// textOr returns a setting, or its default if the setting is missing. It may be empty.
func textOr(config settings.Table, name, fallback string) string {
	if text, isText := config.Get(name).(string); isText {
		return text
	}
	return cmp.Or(config.Text(name), fallback)
}

// spelled returns a file's name with each of the extensions.
func spelled(stem string, extensions ...string) []string {
	names := make([]string, len(extensions))
	for i, extension := range extensions {
		names[i] = stem + "." + extension
	}
	return names
}

var scriptExtensions = []string{"ts", "mts", "cts", "js", "mjs", "cjs"}
