// Package frontmatter reads the YAML, TOML or JSON at the top of a page.
package frontmatter

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"gopkg.in/yaml.v3"

	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

const maxFrontMatterSize = 256 << 10

// firstField tells front matter from prose between two horizontal rules.
var firstField = regexp.MustCompile(`^(\s*#.*\n)*[\s{]*(["']?[\pL\w.$-]+["']?\s*[:=]|\[[\w.\[]+\]|$)`)

// Read applies a page's YAML, TOML or JSON front matter and returns the text after it.
func Read(page *model.Page, text string) (string, error) {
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
		return "", fmt.Errorf("invalid front matter: %s", plain.Collapse(err.Error()))
	}
	page.FrontMatter = model.Fields{}
	page.FrontMatter.Add("", fields)
	Apply(page, page.FrontMatter)
	return body, nil
}

var (
	leadingComments = regexp.MustCompile(`^(?:\s*<!--(?s:.*?)-->)+`)
	// draftHeader is Pelican's and MultiMarkdown's metadata, which has no fence.
	draftHeader = regexp.MustCompile(`^(?:\w+: .*\n)*(?i:status: *draft|draft: *true) *(?:\n|$)`)
)

// SaysDraft reports whether a text calls itself a draft in a place where front matter is not looked for.
func SaysDraft(text string) bool {
	var page model.Page
	_, _ = Read(&page, text[len(leadingComments.FindString(text)):]) // what is not front matter is text
	return page.Skip != "" || draftHeader.MatchString(text)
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

// Apply gives a page what its front matter says.
func Apply(page *model.Page, f model.Fields) {
	robots := strings.ToLower(strings.Join(f["robots"], " "))
	switch {
	case f.Says("draft", true), f.Says("published", false), f.Says("publish", false), f.Says("private", true),
		strings.EqualFold(f.First("status"), "draft"), strings.EqualFold(f.First("visibility"), "private"):
		page.Skip = model.ReasonDraft
	case f.Says("unlisted", true), f.Says("noindex", true), f.Says("search", false), f.Says("pagefind", false),
		f.Says("quoth", false), f.Says("search_exclude", true), f.Says("exclude_search", true), f.Says("search.exclude", true),
		strings.Contains(robots, "noindex"), robots == "none", f.Says("robots.index", false):
		page.NotSearchable = true
	}
	for _, keyword := range slices.Concat(f.List("keywords"), f.List("params.keywords"), f.List("search.keywords")) {
		page.AddKeyword(keyword)
	}
	page.Title = f.First("title")
	page.Lang = f.First("lang", "language")
	page.Slug = f.First("permalink", "url", "slug")
	if strings.Contains(page.Slug, ":") {
		page.Slug = f.First("slug") // a pattern, or another site's address
	} else if f.First("permalink", "url") != "" {
		page.Slug = "/" + strings.TrimPrefix(page.Slug, "/")
	}
	for _, tag := range f.List("tags") {
		page.AddFilter("tag", tag)
	}
	for _, version := range f.List("version") {
		page.AddFilter("version", version)
	}
}
