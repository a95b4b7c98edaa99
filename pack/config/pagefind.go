package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"quoth/pack/internal/read"
	"quoth/pack/internal/settings"
)

var pagefindFiles = []string{"pagefind.toml", "pagefind.yml", "pagefind.yaml", "pagefind.json"}

// pagefindDifferences are Pagefind's settings that Quoth does not follow, with what it does instead.
var pagefindDifferences = map[string]string{
	"output_subdir":      "choose the output folder with -o",
	"output_path":        "choose the output folder with -o",
	"bundle_dir":         "choose the output folder with -o",
	"include_characters": "symbols in names and code are searched without it",
	"serve":              "run quoth serve",
}

// adoptPagefind follows the configuration that Pagefind has for this folder,
// which lies in or above it. Quoth's own settings win.
func (c *Config) adoptPagefind(docs string) error {
	docs, err := filepath.Abs(docs)
	if err != nil {
		return err
	}
	for dir := range settings.Folders(docs) {
		for _, name := range pagefindFiles {
			path := filepath.Join(dir, name)
			if !settings.Exists(path) {
				continue
			}
			table, err := settings.Load(path)
			if err != nil {
				return err
			}
			if site := cmp.Or(table.Text("site"), table.Text("source")); site != "" && !isSameFolder(dir, site, docs) {
				continue
			}
			c.Files = append(c.Files, path)
			for _, key := range slices.Sorted(maps.Keys(table)) {
				if instead := c.adoptPagefindKey(table, key); instead != "" {
					c.Warnings = append(c.Warnings, fmt.Sprintf("%s: %s has no equivalent; %s", name, key, instead))
				}
			}
			if err := c.Validate(); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			return nil
		}
	}
	return nil
}

// isSameFolder reports whether site, which may start from dir, is docs.
func isSameFolder(dir, site, docs string) bool {
	if site = filepath.FromSlash(slashed(site)); !filepath.IsAbs(site) {
		site = filepath.Join(dir, site)
	}
	return filepath.Clean(site) == docs
}

// adoptPagefindKey follows one setting, or returns what to do instead.
func (c *Config) adoptPagefindKey(table settings.Table, key string) (instead string) {
	switch name := strings.ReplaceAll(strings.ToLower(key), "-", "_"); name {
	case "site", "source", "verbose", "quiet", "silent", "logfile": // these change no index
	case "exclude_selectors":
		c.Ignore = append(c.Ignore, table.Texts(key)...)
	case "root_selector":
		if root := table.Text(key); root != "html" && root != "body" {
			c.Root = cmp.Or(c.Root, root)
		}
	case "glob":
		c.pagefindGlob = "/" + strings.TrimPrefix(table.Text(key), "./")
	case "force_language":
		c.Pages = slices.Insert(c.Pages, 0, PageRule{Match: "**", Language: table.Text(key)})
	case "keep_index_url":
		if table.Says(true, key) {
			c.URLStyle = cmp.Or(c.URLStyle, URLFile)
		}
	default:
		return cmp.Or(pagefindDifferences[name], "it is ignored")
	}
	return ""
}

// Searches is false for HTML that Pagefind's glob leaves out, unless Include names the files.
func (c *Config) Searches(path string) bool {
	return len(c.pagefindGlob) < 2 || len(c.Include) > 0 || read.FormatOf(path) != read.HTML || Matches(c.pagefindGlob, path)
}
