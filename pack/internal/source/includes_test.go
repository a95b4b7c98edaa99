package source_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/config"
	"quoth/pack/internal/source"
)

// cachedDocs is a folder whose docs are read again and again with one cache.
type cachedDocs struct {
	*testing.T
	root, cache string
}

func newCachedDocs(t *testing.T, files map[string]string) cachedDocs {
	t.Helper()
	p := cachedDocs{t, t.TempDir(), t.TempDir()}
	for name, text := range files {
		p.save(name, text)
	}
	return p
}

func (p cachedDocs) save(name, text string) {
	require.NoError(p, os.MkdirAll(filepath.Dir(filepath.Join(p.root, name)), 0o750))
	require.NoError(p, os.WriteFile(filepath.Join(p.root, name), []byte(text), 0o600))
}

// texts returns each page's address and text.
func (p cachedDocs) texts(cfg config.Config) map[string]string {
	site, err := source.Read(p.Context(), filepath.Join(p.root, "docs"), cfg, source.Options{CacheDir: p.cache})
	require.NoError(p, err)
	texts := map[string]string{}
	for _, doc := range site.Documents {
		for block := range doc.Blocks() {
			texts[doc.URL] = strings.TrimSpace(texts[doc.URL] + " " + block.Text)
		}
	}
	return texts
}

func TestIncludedTextFollowsItsSources(t *testing.T) {
	p := newCachedDocs(t, map[string]string{
		"mkdocs.yml": "site_name: A\nextra:\n  java: '1.10'", "docs/a.md": "Java {{ java }}.\n\n--8<-- \"part.md\"", "docs/part.md": "Old.",
	})
	assert.Equal(t, map[string]string{"/a/": "Java 1.10. Old."}, p.texts(config.Config{}))
	p.save("docs/part.md", "New.")
	p.save("mkdocs.yml", "site_name: A\nextra:\n  java: 21")
	assert.Equal(t, map[string]string{"/a/": "Java 21. New."}, p.texts(config.Config{}))
}

func TestNothingWithheldIsIncluded(t *testing.T) {
	p := newCachedDocs(t, map[string]string{
		"out.md": "Secret.", "docs/.env.md": "Secret.", "docs/_drafts/a.md": "Secret.", "docs/excluded.md": "Secret.",
		"docs/draft.md": "---\ndraft: true\n---\nSecret.", "docs/hugo.toml": "baseURL = '/'\ncontentDir = '.'",
		"docs/wip/_index.md": "---\ncascade:\n  draft: true\n---", "docs/wip/a.md": "Secret.",
	})
	require.NoError(t, os.Symlink("../out.md", filepath.Join(p.root, "docs/link.md")))
	require.NoError(t, os.Symlink("..", filepath.Join(p.root, "docs/up")))
	page := "Public."
	for name := range strings.FieldsSeq("../out.md /../out.md link.md up/out.md .env.md _drafts/a.md excluded.md draft.md wip/a.md") {
		page += "\n\n{{< include \"" + name + "\" >}}"
	}
	p.save("docs/a.md", page)
	assert.Equal(t, map[string]string{"/a/": "Public."}, p.texts(config.Config{Exclude: []string{"excluded.md"}}))
}

func TestPagesThatIncludeEachOtherStay(t *testing.T) {
	p := newCachedDocs(t, map[string]string{"docs/a.md": "Ant.\n\n{{#include b.md}}", "docs/b.md": "Bee.\n\n{{#include a.md}}"})
	assert.Equal(t, map[string]string{"/a.html": "Ant. Bee.", "/b.html": "Bee. Ant."}, p.texts(config.Config{}))
}

func TestMetadataGivesTheAddress(t *testing.T) {
	p := newCachedDocs(t, map[string]string{"docs/a.html": `<p data-pagefind-meta="url:/tea/">Tea.`})
	assert.Equal(t, map[string]string{"/docs/tea/": "Tea."}, p.texts(config.Config{BaseURL: "/docs/"}))
}

func TestIncludesMayComeFromTheGeneratorsProject(t *testing.T) {
	p := newCachedDocs(t, map[string]string{
		"mkdocs.yml": "site_name: A", "part.txt": "Shared.", "README.md": "About.", ".private/a.md": "Secret.", "docs/excluded.md": "Secret.",
		"docs/a.md": "--8<-- 'part.txt'\n\n--8<-- '../README.md'\n\n--8<-- '../.private/a.md'\n\n--8<-- '../docs/excluded.md'",
	})
	assert.Equal(t, map[string]string{"/a/": "Shared. About."}, p.texts(config.Config{Exclude: []string{"/excluded.md"}}))
}
