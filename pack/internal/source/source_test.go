package source_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/config"
	"quoth/pack/internal/read"
	"quoth/pack/internal/source"
)

func needMandoc(t *testing.T) {
	t.Helper()
	if _, err := exec.LookPath("mandoc"); err != nil {
		t.Skip("mandoc is not installed")
	}
}

type files map[string]string

func (f files) write(t *testing.T, dir string) string {
	t.Helper()
	for name, content := range f {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
	}
	return dir
}

// readDir reads a folder with the quoth.toml that it holds.
func readDir(t *testing.T, dir string, o source.Options) *source.Site {
	t.Helper()
	cfg, err := config.Load(dir, "")
	require.NoError(t, err)
	site, err := source.Read(t.Context(), dir, cfg, o)
	require.NoError(t, err)
	return site
}

func (f files) read(t *testing.T) *source.Site {
	t.Helper()
	return readDir(t, f.write(t, t.TempDir()), source.Options{})
}

func urls(site *source.Site) map[string]string {
	byPath := map[string]string{}
	for _, doc := range site.Documents {
		byPath[doc.Path] = doc.URL
	}
	return byPath
}

func paths(site *source.Site) []string { return slices.Sorted(maps.Keys(urls(site))) }

func reasons(site *source.Site) map[string]string {
	byPath := map[string]string{}
	for _, skip := range site.Skipped {
		byPath[skip.Path] = skip.Reason
	}
	return byPath
}

func texts(doc *read.Document) []string {
	var all []string
	for block := range doc.Blocks() {
		all = append(all, block.Text)
	}
	return all
}

func TestFolderErrors(t *testing.T) {
	dir := files{"empty/logo.png": "", "drafts/a.md": "---\ndraft: true\n---\nA.", "bad/a.xml": "<book>"}.write(t, t.TempDir())
	for name, want := range map[string]string{
		"missing": "no such folder", "empty": "no documents found", "empty/logo.png": "not a folder",
		"drafts": `1 skipped, most as "draft"`, "bad": `cannot read "a.xml"`,
	} {
		_, err := source.Read(t.Context(), filepath.Join(dir, name), config.Config{}, source.Options{})
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "\n")
	}
}

func TestUnreadableFileStopsOnlyAStrictRun(t *testing.T) {
	dir := files{"a.md": "Fine.", "b.xml": "<book>", "huge.html": ""}.write(t, t.TempDir())
	require.NoError(t, os.Truncate(filepath.Join(dir, "huge.html"), read.MaxFileSize+1))
	site := readDir(t, dir, source.Options{})
	assert.Equal(t, []string{"a.md"}, paths(site))
	assert.True(t, site.Skipped[0].Unreadable)
	assert.Contains(t, reasons(site)["huge.html"], "limit of 64 MiB")
	_, err := source.Read(t.Context(), dir, config.Config{Strict: true}, source.Options{})
	assert.ErrorContains(t, err, "b.xml")
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	dir := files{"a.md": "A.", "b.md": "B."}.write(t, t.TempDir())
	_, err := source.Read(ctx, dir, config.Config{}, source.Options{Progress: func(int, int) { cancel() }})
	assert.ErrorIs(t, err, context.Canceled)
}

func TestPrivateFilesAreNeitherReadNorPublished(t *testing.T) {
	outside := files{"secret.md": "Secret."}.write(t, t.TempDir())
	dir := files{
		"a.md": "Public.", "logo.png": "", "_static/site.css": "", ".env.txt": "Secret.", ".git/b.md": "Secret.",
		"_drafts/c.md": "Secret.", "d.md": "---\ndraft: true\n---\nSecret.", "internal/e.md": "Secret.", "internal/e.png": "",
		"old/manifest.bin": "", "old/quoth.js": "", "old/f.html": "Ours.", "out/g.html": "Ours.", "terms.txt": "lane",
		"quoth.toml": "exclude = ['internal']\nterms_file = 'terms.txt'",
	}.write(t, t.TempDir())
	for link, target := range map[string]string{
		"leak.md": filepath.Join(outside, "secret.md"), "leaks": outside, "loop": ".", "broken.md": "nowhere",
		"same.md": "a.md", "draft.md": "d.md", "env.txt": ".env.txt",
	} {
		require.NoError(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	site := readDir(t, dir, source.Options{Output: filepath.Join(dir, "out")})
	assert.Equal(t, []string{"a.md"}, paths(site))
	assert.Equal(t, []string{"_static/site.css", "logo.png"}, site.Files)
	assert.Equal(t, "symbolic link that leaves the folder", reasons(site)["leaks"])
}

func TestCopies(t *testing.T) {
	canonical := func(target, text string) string { return `<link rel=canonical href="` + target + `"><p>` + text }
	site := files{
		"index.html":  "<title>Home</title>Welcome.",
		"v2/a.html":   canonical("https://example.com/docs/v2/a", "The newest text of all."),
		"old/a.html":  canonical("../v2/a.html", "Old."),
		"v0/a.html":   canonical("/v2/a.html", "Older."),
		"b.html":      canonical("/", "Names the home page by mistake."),
		"b.md":        "Names the *home page* by mistake.",
		"print.html":  "<p>Welcome.<p>The newest text of all.",
		"x/all.html":  "All is a function of its own.",
		"quoth.toml":  "[[pages]]\nmatch = 'v0'\nversion = '0'",
		"sitemap.xml": "<urlset/>",
	}.read(t)
	assert.Equal(t, map[string]string{
		"old/a.html": "copy of its canonical page", "b.md": "source copy", "print.html": "print copy", "sitemap.xml": "not documentation",
	}, reasons(site))
	assert.Equal(t, "v0/a.html", site.Documents[2].Path)
	assert.True(t, site.Documents[2].Superseded)
}

func TestAOnePageEditionIsSkippedUnderAnyName(t *testing.T) {
	site, whole := files{}, ""
	for i := range 6 {
		chapter := fmt.Sprintf("<p>Chapter %d explains one thing.", i)
		site[fmt.Sprint(i, ".html")], whole = chapter, whole+chapter
	}
	site["kiln-book.html"] = whole
	assert.Equal(t, map[string]string{"kiln-book.html": "print copy"}, reasons(site.read(t)))

	versions := files{"v1/book.html": whole + strings.Repeat("<p>More.", 3), "v2/book.html": whole, "about.html": strings.Repeat("Ours. ", 90)}
	assert.Empty(t, reasons(versions.read(t)))
}

func TestTheSiteNameIsTakenOffTitles(t *testing.T) {
	for form, want := range map[string]string{
		"<title>Kiln: Part %d</title>":                   "Part 0",
		"<title>Part %d (Kiln 2 manual)</title>":         "Part 0",
		"<title>Step: %[1]d</title><h1>Step: %[1]d</h1>": "Step: 0",
	} {
		site := files{}
		for i := range 4 {
			site[fmt.Sprint(i, ".html")] = fmt.Sprintf(form, i) + fmt.Sprint("<p>Text ", i)
		}
		assert.Equal(t, want, site.read(t).Documents[0].Title)
	}
}

func TestListPagesYieldToThePagesThatTheyQuote(t *testing.T) {
	const opening = "<p>Kettles boil water quickly."
	site := files{
		"docs/a/index.html": opening + "<p>More.", "docs/index.html": "<p>Our guides." + opening,
		"tags/index.html":     "<p><a href=../docs/a/>View all</a>",
		"tags/tea/index.html": "<h1>Tea</h1>" + opening, "fonts/SANS-LICENSE.txt": "Free.",
	}.read(t)
	require.Equal(t, []string{"docs/a/index.html", "docs/index.html"}, paths(site))
	assert.Greater(t, site.Documents[0].Weight, site.Documents[1].Weight)
}

func TestOneMarkedBodyMakesMarksRequired(t *testing.T) {
	site := files{"a.html": "<p data-pagefind-body>A.", "b.html": "B.", "c.md": "C."}.read(t)
	assert.Equal(t, []string{"a.html", "c.md"}, paths(site))
}

func TestRepeatedText(t *testing.T) {
	framed, versions := files{}, files{}
	for i := range 5 {
		framed[fmt.Sprint(i, ".html")] = fmt.Sprintf(`<title>Acme - P%d</title><div>Try our cloud today.</div>
			<p>First of %[1]d.<p>Defaults to off.<p>Last of %[1]d.<div>Made with love.</div>`, i)
		versions[fmt.Sprint(i, "/a.html")] = fmt.Sprintf("<p>Same in all.<p>Version %d.", i)
	}
	doc := framed.read(t).Documents[0]
	assert.Equal(t, []string{"First of 0.", "Defaults to off.", "Last of 0."}, texts(doc))
	assert.Equal(t, "P0", doc.Title)
	assert.Equal(t, []string{"Same in all.", "Version 0."}, texts(versions.read(t).Documents[0]))
}

func TestURLStyles(t *testing.T) {
	for style, want := range map[string][4]string{
		"auto":      {"/a/", "/a/b%20%23.html", "/c/", "/c/d.html"},
		"file":      {"/a/index.html", "/a/b%20%23.html", "/c/index.html", "/c/d.html"},
		"clean":     {"/a/", "/a/b%20%23", "/c/", "/c/d"},
		"Directory": {"/a/", "/a/b%20%23/", "/c/", "/c/d/"},
		"bare":      {"/a", "/a/b%20%23", "/c", "/c/d"},
	} {
		got := urls(files{
			"a/index.html": "A.", "a/b #.html": "B.", "c/README.md": "C.", "c/d.md": "D.", "quoth.toml": "url_style = '" + style + "'",
		}.read(t))
		assert.Equal(t, want, [4]string{got["a/index.html"], got["a/b #.html"], got["c/README.md"], got["c/d.md"]}, style)
	}
}

func TestPublishedPaths(t *testing.T) {
	slug := func(field string) string { return "---\n" + field + "\n---\nText." }
	sources := files{
		"index.md": "A.", "README.md": "B.", "g/a.md": slug("slug: start"), "g/b.md": slug("permalink: /b/"),
		"g/c.md": slug("slug: ../../../../x"), "g/d.md": slug("url: 'javascript:alert(1)'"), "g/e.md": slug("slug: //example.org/e"),
		"src/en/f.md": "F.", "notes.txt": "N.",
		"quoth.toml": "base_url = 'https://example.com/my docs'\n[[pages]]\nmatch = 'src/en/**'\npublished_as = 'manual'",
	}
	const base = "https://example.com/my%20docs/"
	assert.Equal(t, map[string]string{
		"index.md": base, "README.md": base + "README.html", "g/a.md": base + "g/start.html", "g/b.md": base + "b/",
		"g/c.md": base + "x.html", "g/d.md": base + "g/d.html", "g/e.md": base + "example.org/e.html",
		"src/en/f.md": base + "manual/f.html", "notes.txt": base + "notes.txt",
	}, urls(sources.read(t)))
	rendered := readDir(t, sources.write(t, t.TempDir()), source.Options{KeepHTML: true})
	assert.Equal(t, base+"notes.html", urls(rendered)["notes.txt"])
}

func TestRules(t *testing.T) {
	site := files{"blog/a.md": "A.", "b.md": "B.", "c.txt": "C.", "quoth.toml": `include = ["*.md"]
		pages = [{match = "**", tags = ["all"]}, {match = "blog/", weight = 0.5, language = "de-AT", version = "2", tags = ["news"]}]`,
	}.read(t)
	require.Equal(t, []string{"b.md", "blog/a.md"}, paths(site))
	blog := site.Documents[1]
	assert.Equal(t, []any{1.0, 0.5, "de"}, []any{site.Documents[0].Weight, blog.Weight, blog.Lang})
	assert.Equal(t, map[string][]string{"tag": {"all", "news"}, "version": {"2"}, "language": {"de"}}, blog.Filters)
}

func TestLinksLeadToDocuments(t *testing.T) {
	site := files{"a.md": "See [1](g/), [2](/docs/g/b.html#x), [3](g/b.md), [4](gone.md).", "g/README.md": "R.", "g/b.md": "B."}.read(t)
	assert.Equal(t, []read.Link{
		{Path: "g/README.md", Text: "1"}, {Path: "g/b.md", Anchor: "x", Text: "2"}, {Path: "g/b.md", Text: "3"},
	}, site.Documents[0].Links)
	assert.Same(t, site.Documents[0], site.Resolve("g/b.md", "../a"))
}

func TestManAliasesAndIncludes(t *testing.T) {
	needMandoc(t)
	dir := files{
		"man1/a.1": ".TH A 1\n.SH S\n.BR stub (1),\n.BR link (1)", "man1/b.1": ".TH B 1\n.SH S\nOwn.", "man1/stub.1": ".so man1/b.1\n",
		"man1/c.1": ".TH C 1\n.so man1/b.1\n.so .secret.1\n.if n .so man1/.secret.1\n", "man1/.secret.1": ".SH X\nhunter2",
		"man1/loop.1": ".TH L 1\n.so loop.1\n",
	}.write(t, t.TempDir())
	require.NoError(t, os.Symlink("b.1", filepath.Join(dir, "man1/link.1")))
	t.Chdir(dir)
	o := source.Options{CacheDir: t.TempDir()}
	site := readDir(t, dir, o)
	require.Equal(t, []string{"man1/a.1", "man1/b.1", "man1/c.1"}, paths(site))
	assert.Equal(t, []read.Link{{Path: "man1/b.1", Text: "stub(1)"}, {Path: "man1/b.1", Text: "link(1)"}}, site.Documents[0].Links)
	assert.Contains(t, fmt.Sprint(texts(site.Documents[2])), "Own.")
	assert.NotContains(t, fmt.Sprint(texts(site.Documents[2])), "hunter2")
	assert.Contains(t, reasons(site)["man1/loop.1"], "limit")

	files{"man1/b.1": ".TH B 1\n.SH S\nNew."}.write(t, dir)
	assert.Contains(t, fmt.Sprint(texts(readDir(t, dir, o).Documents[2])), "New.", "an included file is not cached")
}

func TestResultDependsOnNeitherThreadsNorCache(t *testing.T) {
	needMandoc(t)
	const docs = "../../testdata/cases"
	for _, name := range []string{"site-sphinx", "site-starlight", "markdown-front-matter", "man-roff", "tables-and-definitions"} {
		dir := filepath.Join(docs, name, "docs")
		want := readDir(t, dir, source.Options{KeepHTML: true})
		o := source.Options{KeepHTML: true, CacheDir: t.TempDir()}
		for _, threads := range []int{1, 8} {
			before := runtime.GOMAXPROCS(threads)
			assert.Equal(t, want, readDir(t, dir, o), name)
			runtime.GOMAXPROCS(before)
		}
	}
}

func TestCacheFollowsChangesAndSurvivesDamage(t *testing.T) {
	dir := files{"a.html": "<p>One.<p class=x>Two."}.write(t, t.TempDir())
	o := source.Options{CacheDir: t.TempDir()}
	cached := func() []string { return texts(readDir(t, dir, o).Documents[0]) }
	require.Equal(t, []string{"One.", "Two."}, cached())
	files{"a.html": "<p>Uno.<p class=x>Two."}.write(t, dir)
	assert.Equal(t, []string{"Uno.", "Two."}, cached())
	files{"quoth.toml": "ignore = ['.x']"}.write(t, dir)
	assert.Equal(t, []string{"Uno."}, cached())

	stored, err := filepath.Glob(filepath.Join(o.CacheDir, "*"))
	require.NoError(t, err)
	whole, err := os.ReadFile(stored[0])
	require.NoError(t, err)
	for i := range whole {
		altered := slices.Clone(whole)
		altered[i] ^= 1
		for _, damaged := range [][]byte{altered, whole[:i]} {
			require.NoError(t, os.WriteFile(stored[0], damaged, 0o600))
			require.Equal(t, []string{"Uno."}, cached())
		}
	}
	o.CacheDir = filepath.Join(stored[0], "not a folder")
	assert.Equal(t, []string{"Uno."}, cached())
}
