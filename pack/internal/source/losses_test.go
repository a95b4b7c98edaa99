package source_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/config"
	"quoth/pack/internal/source"
)

func (f files) strictError(t *testing.T) error {
	t.Helper()
	_, err := source.Read(t.Context(), f.write(t, t.TempDir()), config.Config{Strict: true, Exclude: []string{"*.odt"}}, source.Options{})
	return err
}

func TestUnreadKindsAreNamed(t *testing.T) {
	site := files{
		"a.md": "A.", "b.RST": "B.", "c.adoc": "C.", "d.docx": "", "logo.png": "", ".e.rst": "", "Makefile": "",
		"install": "", "f.md.j2": "", "g.php": "",
	}
	skipped := reasons(site.read(t))
	assert.Len(t, skipped, 6)
	assert.Equal(t, "reStructuredText, which is not read; pack the HTML built from it", skipped["b.RST"])
	require.ErrorContains(t, site.strictError(t), `"b.RST" is reStructuredText`)
	assert.NoError(t, files{"a.md": "A.", "f.odt": ""}.strictError(t))
}

func TestADraftTakesOnlyItsOwnPartsWithIt(t *testing.T) {
	skipped := reasons(files{
		"draft.md": "---\ndraft: true\n---\n{{#include part.md}}\n{{#include titled.md}}\n{{#include linked.md}}",
		"part.md":  "One.", "titled.md": "# Two\n\nSee [three](linked.md).", "linked.md": "Three.",
	}.read(t))
	assert.Equal(t, map[string]string{"draft.md": "draft", "part.md": "part of another page"}, skipped)
}

func TestLossesAreNamed(t *testing.T) {
	stray := files{"a.md": "Caf\xc3\xa9 and a stray \xff.", "b.html": "<meta charset=windows-1252>Caf\xe9."}
	assert.Equal(t, []string{"a.md"}, stray.read(t).Guessed)
	require.ErrorContains(t, stray.strictError(t), `"a.md" was guessed`)

	framed := files{}
	for i := range 4 {
		framed[fmt.Sprint(i, ".html")] = fmt.Sprintf("<div>Needs a licence.</div><p>Page %d.", i)
	}
	assert.Equal(t, []source.Repeat{{"Needs a licence.", []string{"0.html", "1.html", "2.html", "3.html"}}}, framed.read(t).Repeated)
	assert.ErrorContains(t, framed.strictError(t), "Needs a licence.")
}

func TestASourceIsACopyOnlyOfItsOwnText(t *testing.T) {
	site := files{
		"install.md": "Run the installer on the server.", "install.html": "<p>The app is in the store.",
		"use.md": "Press *start* to begin.", "use.html": "<nav>Menu</nav><p>Press <em>start</em> to begin.", "z.md": "Z.",
	}.read(t)
	assert.Equal(t, map[string]string{"use.md": "source copy"}, reasons(site))
	assert.Equal(t, "/install.md", urls(site)["install.md"])
}

func TestPagefindsSettingsAreFollowed(t *testing.T) {
	for name, content := range map[string]string{
		"pagefind.yml":  "site: public\nexclude_selectors: ['.ad']\nglob: 'g/**/*.{html}'\nkeep_index_url: true\nforce_language: de\ninclude_characters: '$'",
		"pagefind.toml": "exclude_selectors = ['.ad']\nglob = 'g/**/*.html'\nkeep_index_url = true\nforce_language = 'de'\ninclude_characters = '$'",
		"pagefind.json": `{"exclude-selectors": [".ad"], "glob": "g/*.html", "keep_index_url": true, "force_language": "de", "include_characters": "$"}`,
	} {
		docs := filepath.Join(files{name: content, "public/g/index.html": "<p>Kept.<p class=ad>Buy.", "public/b.html": "B."}.write(t, t.TempDir()), "public")
		site := readDir(t, docs, source.Options{})
		require.Equal(t, map[string]string{"g/index.html": "/g/index.html"}, urls(site), name)
		assert.Equal(t, []string{"Kept."}, texts(site.Documents[0]))
		assert.Equal(t, "de", site.Documents[0].Lang)
		cfg, err := config.Load(docs, "")
		require.NoError(t, err)
		require.Len(t, cfg.Warnings, 1)
		assert.Contains(t, cfg.Warnings[0], "include_characters")
	}
	other := files{"pagefind.yml": "site: public\nexclude_selectors: [p]", "docs/a.html": "<p>Kept."}.write(t, t.TempDir())
	assert.Len(t, readDir(t, filepath.Join(other, "docs"), source.Options{}).Documents, 1, "the settings are for another folder")
}
