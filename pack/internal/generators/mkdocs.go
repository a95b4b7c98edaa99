package generators

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"quoth/pack/internal/read"
	"quoth/pack/internal/settings"
)

var mkdocs = generator{name: "MkDocs", configs: spelled("mkdocs", "yml", "yaml"), load: loadMkDocs}

func loadMkDocs(p *Project, config settings.Table) error {
	if parent := config.Text("INHERIT"); parent != "" && p.has(parent) {
		inherited, err := settings.Load(p.onDisk(parent))
		if err != nil {
			return err
		}
		merged := settings.Table{}
		maps.Copy(merged, inherited)
		maps.Copy(merged, config)
		config = merged
	}
	folder := textOr(config, "docs_dir", "docs")
	p.Base = basePath(config.Text("site_url"))
	toc, _ := mkdocsEntry(config, "markdown_extensions", "toc")
	p.Anchors = mkdocsAnchors(toc)
	snippets, _ := mkdocsEntry(config, "markdown_extensions", "pymdownx.snippets")
	for _, dir := range append(snippets.Texts("base_path"), ".") {
		if filepath.IsLocal(dir) {
			p.IncludeDirs = append(p.IncludeDirs, p.onDisk(dir))
		}
	}
	_, p.buildsNotebooks = mkdocsEntry(config, "plugins", "mkdocs-jupyter")
	if _, isOn := mkdocsEntry(config, "plugins", "meta"); isOn {
		p.inherit = p.mkdocsMeta
	}

	excluder, _ := mkdocsEntry(config, "plugins", "exclude")
	// In that plugin's globs, a star also matches slashes.
	byPlugin := globs(excluder.Texts("glob")...)
	excluded, drafts := ignoreList("/templates/\n"+config.Text("exclude_docs")), ignoreList(config.Text("draft_docs"))
	excludes := func(name string) bool {
		return excluded(name) || drafts(name) || byPlugin(name) || byPlugin(path.Base(name)) ||
			path.Base(name) == "README.md" && p.has(path.Join(folder, path.Dir(name), "index.md"))
	}
	ending := "/"
	if config.Says(false, "use_directory_urls") {
		ending = ".html"
	}
	p.add(mount{folder: folder, excludes: excludes, address: func(page source) string {
		if page.name == "index" || page.name == "README" {
			return asFolder(page.folder)
		}
		return page.path() + ending
	}})
	if blog, isOn := mkdocsEntry(config, "plugins", "blog"); isOn {
		route := textOr(blog, "blog_dir", "blog")
		posts := strings.ReplaceAll(textOr(blog, "post_dir", "{blog}/posts"), "{blog}", route)
		p.add(mount{
			folder: path.Join(folder, posts), route: route, Edition: Edition{Dated: true},
			excludes: func(name string) bool { return excludes(path.Join(posts, name)) },
			address:  func(page source) string { return mkdocsPost(blog, page) + ending },
		})
	}
	return nil
}

// mkdocsEntry returns the options of a plugin or an extension, which may be
// listed by name, listed with options, or be a key of a table.
func mkdocsEntry(config settings.Table, list, name string) (options settings.Table, isOn bool) {
	for _, entry := range config.List(list) {
		for _, name := range []string{name, "material/" + name, "markdown.extensions." + name} {
			if value, isKey := settings.AsTable(entry)[name]; isKey || settings.AsText(entry) == name {
				return settings.AsTable(value), true
			}
		}
	}
	return nil, false
}

func mkdocsAnchors(toc settings.Table) Anchors {
	slugify, separator := toc.Text("slugify"), textOr(toc, "separator", "-")
	anchors := Anchors{Name: "python " + separator + slugify, RepeatMark: "_"}
	if !strings.Contains(slugify, "pymdownx") { // whose rule is GitHub's
		anchors.ID = func(heading string) string { return pythonID(heading, separator, strings.Contains(slugify, "unicode")) }
	}
	return anchors
}

// mkdocsMeta gives a page the fields of each .meta.yml above it.
func (p *Project) mkdocsMeta(name string, matter read.Fields) {
	for name != "." {
		name = path.Dir(name)
		file := path.Join(name, ".meta.yml")
		if _, known := p.matters[file]; !known {
			table, _ := settings.Load(p.onDisk(file)) // most folders have none
			p.matters[file] = flattened(map[string]any(table))
		}
		fillIn(matter, p.matters[file], "")
	}
}

var mkdocsDateLayout = strings.NewReplacer("yyyy", "2006", "MM", "01", "dd", "02")

func mkdocsPost(blog settings.Table, page source) string {
	date := parseDate(page.matter.First("date", "date.created"))
	categories := page.matter["categories"]
	return cleanRoute(strings.NewReplacer(
		"{date}", date.Format(mkdocsDateLayout.Replace(textOr(blog, "post_url_date_format", "yyyy/MM/dd"))),
		"{slug}", cmp.Or(page.matter.First("slug"), keeping("-_", page.title)),
		"{file}", page.name,
		"{categories}", keeping("-_", strings.Join(categories[:min(1, len(categories))], "")),
	).Replace(textOr(blog, "post_url_format", "{date}/{slug}")))
}

// ignoreList returns a test for the files that the lines of a .gitignore cover.
func ignoreList(text string) func(name string) bool {
	return func(name string) (ignored bool) {
		for line := range strings.Lines(text) {
			line, _, _ = strings.Cut(" "+line, " #")
			pattern, isException := strings.CutPrefix(strings.TrimSpace(line), "!")
			if pattern == "" {
				continue
			}
			if !strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
				pattern = "**/" + pattern
			}
			if globs(pattern)(name) {
				ignored = !isException
			}
		}
		return ignored
	}
}
