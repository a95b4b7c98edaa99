package config_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"quoth/pack/config"
)

// load writes pairs of a name and a content to a folder, and loads its configuration.
func load(t *testing.T, files ...string) (config.Config, error) {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		require.NoError(t, os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600))
	}
	return config.Load(dir, "")
}

func TestOnlyAnExplicitFileMustExist(t *testing.T) {
	cfg, err := load(t)
	require.NoError(t, err)
	assert.Zero(t, cfg)
	_, err = config.Load(t.TempDir(), "nowhere.toml")
	assert.EqualError(t, err, "nowhere.toml: no such file")
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("# Ours\r\ncafé table\r\n\r\n#include\r\n")
	require.NoError(t, err)
	cfg, err := load(t,
		"Quoth.TOML", "\ufeffterms = ['lane']\r\nsynonyms = [['a', 'b']]\r\nterms_file = 't.txt'\r\nsynonyms_file = 's.csv'\r\n",
		"t.txt", utf16,
		"s.csv", "\"log, in\", sign in,\n,,\nerase;wipe\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"lane", "café table", "#include"}, cfg.Terms)
	assert.Equal(t, [][]string{{"a", "b"}, {"log, in", "sign in"}, {"erase", "wipe"}}, cfg.Synonyms)
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`baseurl = "/"`:                         `unknown key "baseurl"; the nearest valid key is "base_url"`,
		`exlude = []`:                           `nearest valid key is "exclude"`,
		"[[page]]\nmatch = 'a'":                 `nearest valid key is "pages"`,
		"[[pages]]\nmatch = 'a'\nwieght = 2":    `nearest valid key is "pages.weight"`,
		"[[pages]]\nmatch = 'a'\nstrict = true": `"strict" must come before`,
		"[xml]\nparagraf = ['p']":               `nearest valid key is "xml.paragraph"`,
		"[xml]\nitem = ['p']\ncode = ['p']":     `both code and item`,
		"\nstrict = 'yes'":                      "line 2",
		`base_url = "javascript:alert(1)"`:      "base_url",
		`base_url = "//example.com/"`:           "base_url",
		`base_url = "example.com/docs"`:         "base_url",
		`url_style = "pretty"`:                  "is not one of",
		`root = "main["`:                        "not a CSS selector",
		`include = ["[a"]`:                      "not a valid glob",
		`synonyms = [["alone"]]`:                "at least two",
		"[[pages]]\nweight = 2":                 `"match" is missing`,
		"[[pages]]\nmatch = 'a'\nweight = nan":  "must be above 0",
	} {
		_, err := load(t, "quoth.toml", text)
		require.ErrorContains(t, err, want, text)
		assert.ErrorContains(t, err, "quoth.toml: ")
	}
	_, err := load(t, "quoth.toml", "synonyms_file = 's.txt'", "s.txt", "a, b\nc d")
	assert.ErrorContains(t, err, "s.txt: line 2")
}

func TestMatches(t *testing.T) {
	for _, glob := range []string{"*.md", "blog", "blog/", "/blog", "./blog/**", `blog\2026`, "BLOG/**/*.{md,txt}", "2026", "**"} {
		assert.True(t, config.Matches(glob, "blog/2026/post.md"), glob)
	}
	for _, glob := range []string{"*.html", "blo", "/2026", "blog/*.md"} {
		assert.False(t, config.Matches(glob, "blog/2026/post.md"), glob)
	}
}
