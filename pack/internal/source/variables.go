package source

import (
	"path"
	"path/filepath"
	"strings"

	"quoth/pack/internal/read"
	"quoth/pack/internal/settings"
)

// variableSources says where generators keep the values that pages can name:
// in which file, under which of its keys, and under what name a page knows them.
var variableSources = []struct{ files, key, name string }{
	{"mkdocs.yml mkdocs.yaml", "extra", ""},
	{"mkdocs.yml mkdocs.yaml", "", "config"},
	{"_config.yml _config.yaml", "", "site"},
	{"_config.yml", "parse.myst_substitutions", ""},
	{"hugo.toml hugo.yaml hugo.yml hugo.json config.toml config.yaml config/_default/hugo.toml", "params", ""},
	{"hugo.toml hugo.yaml hugo.yml hugo.json config.toml config.yaml config/_default/hugo.toml", "", "site"},
	{"config/_default/params.toml config/_default/params.yaml", "", ""},
	{"docs.json", "variables", ""},
	{"docusaurus.config.js docusaurus.config.ts docusaurus.config.mjs", "", "siteconfig"},
	{".vitepress/config.js .vitepress/config.ts .vitepress/config.mjs .vitepress/config.mts", "themeconfig", "theme"},
	{".vitepress/config.js .vitepress/config.ts .vitepress/config.mjs .vitepress/config.mts", "", "site"},
	{"_variables.yml", "", ""},
}

// readVariables collects the values of the nearest folder, at or above the
// docs, that has any. A file that cannot be read gives none, which leaves holes.
func (l *listing) readVariables() read.Fields {
	variables := read.Fields{}
	add := func(file, key, name string) {
		table, err := settings.Load(file)
		if err != nil {
			return
		}
		fields := read.Fields{}
		fields.Add("", map[string]any(table))
		for field, values := range fields {
			if inside, found := strings.CutPrefix(field, key+"."); found || key == "" {
				variables[strings.TrimPrefix(name+"."+inside, ".")] = values
			}
		}
	}
	for folder := range settings.Folders(l.root) {
		for _, source := range variableSources {
			for file := range strings.FieldsSeq(source.files) {
				add(filepath.Join(folder, filepath.FromSlash(file)), source.key, source.name)
			}
		}
		if len(variables) > 0 {
			break
		}
	}
	for _, name := range l.public {
		if data, isData := strings.CutPrefix(name, "_data/"); isData {
			add(l.onDisk(name), "", "site.data."+strings.ToLower(strings.ReplaceAll(strings.TrimSuffix(data, path.Ext(data)), "/", ".")))
		}
	}
	return variables
}
