package source_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// versionsOf gives each page's version, with a "-" before one that is superseded.
func versionsOf(t *testing.T, site files) (versions []string) {
	t.Helper()
	for _, doc := range site.read(t).Documents {
		version := strings.Join(doc.Filters["version"], ",")
		if doc.Superseded {
			version = "-" + version
		}
		versions = append(versions, version)
	}
	return versions
}

func TestVersionFolders(t *testing.T) {
	for names, want := range map[string][]string{
		"v10/a v2/b z":                     {"v10", "-v2", ""},
		"d/4.10.x/a d/4.9.x/a d/next/a":    {"4.10.x", "-4.9.x", "-next"},
		"1.0/a 2.0-rc1/a":                  {"1.0", "-2.0-rc1"},
		"latest/a stable/a":                {"-latest", "stable"},
		"a b v1/a":                         {"latest", "latest", "-v1"},
		"1/a 2/b":                          {"", ""},
		"api/v1/a guide/b":                 {"", ""},
		"dev/setup main/setup user/setup":  {"", "", ""},
		"development/tests index v3/intro": {"", "", ""},
	} {
		site := files{}
		for name := range strings.FieldsSeq(names) {
			site[name+".md"] = "The text of " + name
		}
		assert.Equal(t, want, versionsOf(t, site), names)
	}
}

func TestVersionsFromTheGeneratorAndFromMetaTags(t *testing.T) {
	assert.Equal(t, []string{"-current", "-1.0", "2.0"}, versionsOf(t, files{
		"docusaurus.config.js": "", "versions.json": `["2.0", "1.0"]`,
		"docs/a.md": "A.", "versioned_docs/version-1.0/a.md": "B.", "versioned_docs/version-2.0/a.md": "C.",
	}))
	assert.Equal(t, []string{"current"}, versionsOf(t, files{"docusaurus.config.js": "", "versions.json": `["2.0"]`, "docs/a.md": "A."}),
		"nothing in the pack supersedes it")

	page := func(version string) string {
		return `<meta name="docsearch:version" content="` + version + `"><title>A</title><p>Of ` + version
	}
	assert.Equal(t, []string{"-1.0", "2.0", "-current"},
		versionsOf(t, files{"docs/1.0/a.html": page("1.0"), "docs/a.html": page("2.0"), "docs/next/a.html": page("current")}))
	assert.Equal(t, []string{"10", "-9"}, versionsOf(t, files{"new/a.html": page("10"), "old/a.html": page("9")}))
	assert.Equal(t, []string{"1", "2"}, versionsOf(t, files{"a.md": matter("version: 1"), "b.md": matter("version: 2")}), "these are only labels")
}

func TestUntranslatedCopiesYieldToTheOriginal(t *testing.T) {
	const english, german = "<p>The door opens when you scan the code.", "<p>Die Tür öffnet sich, wenn Sie den Code auf der Karte mit der App scannen."
	site := files{
		"da/a.html": "<html lang=da>" + english, "de/a.html": english, "en/a.html": english,
		"de/b.html": german, "en/b.html": german,
		"de/c.html": german + german + english, "it/printers.html": "<p>Ask the helpdesk.",
	}.read(t)
	require.Equal(t, []string{"de/b.html", "de/c.html", "en/a.html", "it/printers.html"}, paths(site))
	assert.ElementsMatch(t, []string{"en", "da", "de"}, site.Documents[2].Filters["language"])
	assert.Equal(t, []string{"en"}, site.Documents[3].Filters["language"])
	partly := site.Documents[1].Sections[0].Blocks
	assert.Less(t, partly[2].Weight, partly[0].Weight)
}

func TestDatedPages(t *testing.T) {
	site := files{
		"CHANGELOG.md": "A.", "docs/blog/a.md": "A.", "whatsnew/3.11.md": "A.", "release-15-1.html": "A.", "2020-03-04-launch.md": "A.",
		"past.md": "## 1.2.0\nA.\n## 1.1.0 - 2020-01-01\nB.\n## v1.0\nC.", "notes.md": "# Release notes\nA.",

		"keep/plugins/blog.md": "A.", "keep/tutorial/blog/a.md": "A.", "keep/history.md": "A.", "keep/changes.md": "A.",
		"keep/steps.md": "## 1.1 Buy\nA.\n## 1.2 Open\nB.\n## 1.3 Use\nC.", "keep/writing-release-notes.md": "A.",
	}
	for _, doc := range site.read(t).Documents {
		assert.Equal(t, !strings.HasPrefix(doc.Path, "keep/"), doc.Dated, doc.Path)
	}
}
