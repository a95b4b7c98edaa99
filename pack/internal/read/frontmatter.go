package read

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/BurntSushi/toml"
	"gopkg.in/yaml.v3"
)

const maxFrontMatterSize = 256 << 10

// firstField tells front matter from prose between two horizontal rules.
var firstField = regexp.MustCompile(`^(\s*#.*\n)*[\s{]*(["']?[\pL\w.$-]+["']?\s*[:=]|\[[\w.\[]+\]|$)`)

// readFrontMatter applies a page's YAML, TOML or JSON front matter and returns the text after it.
func readFrontMatter(page *Page, text string) (string, error) {
	fence, matter, body := splitFrontMatter(text)
	if fence == "" || fence == "{" && !json.Valid([]byte(matter)) || !firstField.MatchString(matter) {
		return text, nil
	}
	if len(matter) > maxFrontMatterSize {
		return "", fmt.Errorf("front matter is larger than the limit of %d KiB", maxFrontMatterSize>>10)
	}
	// The page may be a draft, so front matter that cannot be read is an error.
	fields, err := parseFrontMatter(fence, matter)
	if err != nil {
		return "", fmt.Errorf("invalid front matter: %s", collapse(err.Error()))
	}
	lowered := make(frontMatter, len(fields))
	for key, value := range fields {
		if _, exact := fields[strings.ToLower(key)]; !exact || key == strings.ToLower(key) {
			lowered[strings.ToLower(key)] = value
		}
	}
	lowered.apply(page)
	return body, nil
}

func parseFrontMatter(fence, matter string) (map[string]any, error) {
	source := []byte("\n" + matter) // a line for the fence keeps line numbers right
	var fields map[string]any
	if fence == "+++" {
		err := toml.Unmarshal(source, &fields)
		return fields, err
	}
	var root yaml.Node
	if err := yaml.Unmarshal(source, &root); err != nil {
		return nil, err
	}
	keepAsWritten(&root)
	err := root.Decode(&fields)
	return fields, err
}

// keepAsWritten stops "version: 1.10" from becoming the number 1.1.
func keepAsWritten(n *yaml.Node) {
	if n.Tag == "!!float" || n.Tag == "!!timestamp" {
		n.Tag = "!!str"
	}
	for _, child := range n.Content {
		keepAsWritten(child)
	}
}

func splitFrontMatter(text string) (fence, matter, body string) {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, " \t\n"), "\n")
	fence = strings.TrimSpace(first)
	if fence == "{" { // JSON, which YAML includes
		if fields, body, closed := strings.Cut(rest+"\n", "\n}\n"); closed {
			return fence, "{" + fields + "}", body
		}
	}
	if fence != "---" && fence != "+++" {
		return "", "", text
	}
	offset := 0
	for line := range strings.Lines(rest) {
		if closing := strings.TrimRight(line, " \t\n"); closing == fence || fence == "---" && closing == "..." {
			return fence, rest[:offset], rest[offset+len(line):]
		}
		offset += len(line)
	}
	return "", "", text
}

// frontMatter holds a page's fields by their lower-case names.
type frontMatter map[string]any

func (f frontMatter) apply(page *Page) {
	switch {
	case f.says("draft", true), f.says("published", false):
		page.Skip = ReasonDraft
	case f.says("unlisted", true), f.says("noindex", true), f.says("search", false), f.says("pagefind", false),
		f.says("quoth", false), f.says("search_exclude", true), f.says("exclude_search", true),
		f.table("search").says("exclude", true):
		page.Skip = "front matter keeps it out of search"
	}
	page.Title = f.first("title")
	page.Lang = f.first("lang", "language")
	page.Slug = f.first("permalink", "url", "slug")
	if strings.Contains(page.Slug, ":") {
		page.Slug = f.first("slug") // a pattern, or another site's address
	} else if f.first("permalink", "url") != "" {
		page.Slug = "/" + strings.TrimPrefix(page.Slug, "/")
	}
	for _, tag := range f.list("tags") {
		page.AddFilter("tag", tag)
	}
	for _, version := range f.list("version") {
		page.AddFilter("version", version)
	}
}

// says reports whether a field is the given truth value, however it is spelled.
func (f frontMatter) says(name string, want bool) bool {
	switch strings.ToLower(f.first(name)) {
	case "true", "yes", "on", "1":
		return want
	case "false", "no", "off", "0":
		return !want
	}
	return false
}

func (f frontMatter) table(name string) frontMatter {
	table, _ := f[name].(map[string]any)
	return table
}

// first returns the value of the first of the fields that has one.
func (f frontMatter) first(names ...string) string {
	for _, name := range names {
		if value := scalar(f[name]); value != "" {
			return value
		}
	}
	return ""
}

func (f frontMatter) list(name string) []string {
	items, ok := f[name].([]any)
	if !ok {
		return strings.Split(scalar(f[name]), ",")
	}
	values := make([]string, len(items))
	for i, item := range items {
		values[i] = scalar(item)
	}
	return values
}

func scalar(value any) string {
	switch value.(type) {
	case string, bool, int, int64, float64:
		return collapse(fmt.Sprint(value))
	}
	return ""
}
