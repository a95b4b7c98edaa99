package render_test

import (
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
	"quoth/pack/config"
	"quoth/pack/internal/read"
	"quoth/pack/internal/render"
	"quoth/pack/internal/source"
	"quoth/pack/internal/terms"
)

// rendered renders a docs folder with the given files.
func rendered(t *testing.T, files map[string]string, siteTerms ...terms.Term) *render.Output {
	t.Helper()
	folder, dir := fstest.MapFS{}, t.TempDir()
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	require.NoError(t, os.CopyFS(dir, folder))
	docs, err := source.Read(t.Context(), dir, config.Config{}, source.Options{KeepHTML: true})
	require.NoError(t, err)
	out, err := render.New("docs", docs, render.Options{}).Render(siteTerms)
	require.NoError(t, err)
	return out
}

func TestThePagesAreListedInReadingOrder(t *testing.T) {
	out := rendered(t, map[string]string{
		"a #1.md": "One.", "guide/a.md": "Two.", "guide/index.md": "Three.", "z.md": "Four.",
		"index.md": "# Kettle\n\nRead [this](z.md) first.", "old.html": "<p>This page is old.</p>",
	})
	assert.NotContains(t, out.Files, "old.html", "a page that is HTML already is not rendered")
	assert.Regexp(t, `(?s)>Kettle<.*class="contents".*"../index.html".*"../z.html".*"../a%20%231.html".*"../old.html".*"../guide/index.html".*"../guide/a.html"`,
		string(out.Files["quoth/site-pages.html"]))
}

func TestLinksLeadToRenderedPagesAndPublicFiles(t *testing.T) {
	out := rendered(t, map[string]string{
		"guide/a.md":     "See [1](../b.md#x)[2](/b)[3](#y)[4](https://example.com/) and [5](../../out.md)[6](draft.md)![Logo](logo.png).",
		"guide/draft.md": "---\ndraft: true\n---\nLater.",
		"guide/logo.png": "image", "unused.png": "image", "b.md": "Text.",
	})
	page := string(out.Files["guide/a.html"])
	assert.Contains(t, page, `<a href="../b.html#x">1</a><a href="../b.html">2</a><a href="#y">3</a><a href="https://example.com/">4</a>`)
	assert.Contains(t, page, `<a>5</a><a>6</a><img src="../guide/logo.png" alt="Logo">`)
	assert.Equal(t, []string{"guide/logo.png"}, out.Linked)
	assert.Contains(t, out.Files, "index.html", "a site without a home page gets one")
}

func TestMarkupInASourceNeverRuns(t *testing.T) {
	doc := &read.Document{Path: "a.md", Rendered: "a.html", Format: read.Markdown, Title: "</title><i>", Lang: `"><i>`, HTML: `
		<h2 id='"><i>'>H</h2><p onclick="run()" style="run()">Kept &lt;script&gt;</p><script>run()</script>
		<a href=" JavaScript:run()">link</a><a href="java&#9;script:run()">link</a><img src="data:,run()" onerror="run()">
		<svg onload="run()"><a href="javascript:run()">drawn</a></svg><iframe srcdoc="run()"></iframe><form id="kept">form</form>`}
	out, err := render.New("<i>", &source.Site{Documents: []*read.Document{doc}}, render.Options{}).Render(nil)
	require.NoError(t, err)
	page := string(out.Files["a.html"])
	assert.NotContains(t, page, "run()")
	assert.NotContains(t, page, "<i>")
	assert.Contains(t, page, "<p>Kept &lt;script&gt;</p>")
	assert.Contains(t, page, `<span id="kept">form</span>`)
}

func term(text string) terms.Term { return terms.Term{Text: text, Keys: terms.KeysOf(text)} }

func TestATermLeadsToItsDefinitionAndItsUses(t *testing.T) {
	files := map[string]string{
		"a.md": "The write-ahead log & other Write-Ahead Logs, not `write-ahead log`. The default value is the host name.",
		"z.md": "# Z\n\nWe sync the write-ahead log often. A write-ahead log is a file of changes.",
	}
	for i := range 6 {
		files[fmt.Sprintf("m%d.md", i)] = fmt.Sprintf("Shelf %d keeps the write-ahead log.", i)
	}
	out := rendered(t, files, term("write-ahead log"), term("default value"))
	assert.Contains(t, string(out.Files["a.html"]), `The <a class="term" id="use-write-ahead-log" href="./quoth/site-terms.html#term-write-ahead-log">`+
		`write-ahead log</a> &amp; other Write-Ahead Logs, not <code>write-ahead log</code>. The default value is`)
	assert.Contains(t, string(out.Files["z.html"]), `A <span class="defined" id="definition-write-ahead-log">write-ahead log</span> is`)
	list := string(out.Files["quoth/site-terms.html"])
	assert.Regexp(t, `(?s)id="term-write-ahead-log".*A write-ahead log is a file of changes\. <a [^>]*"../z.html#definition-write-ahead-log".*`+
		`"../a.html#use-write-ahead-log".*3 more.*"../m5.html#use-write-ahead-log"`, list)
	assert.NotContains(t, list, "default value", "nothing defines it")
}

func TestWhatCountsAsADefinition(t *testing.T) {
	for source, want := range map[string]string{
		"Hot standbys are read-only servers that follow another.":             "Hot standbys are read-only servers that follow another.",
		"Run it. A server can follow another. This is called a hot standby.":  "A server can follow another. This is called a hot standby.",
		"## Hot standby\n\nThe hot standby follows the primary all day long.": "The hot standby follows the primary all day long.",
		"<dl><dt>Hot standby</dt><dd>A server that follows one.</dd></dl>":    "A server that follows one.",
		"- **Hot standby**: a server that follows one.":                       "Hot standby: a server that follows one.",
		"**Hot standby**: start it before you go home.":                       "",
		"Restart the hot standby after every change.":                         "",
		"- [ ] A hot standby is a server that follows one.":                   "",
		"A hot standby is a {{ kind }} that follows one.":                     "",
	} {
		list := string(rendered(t, map[string]string{"a.md": "# A\n\nText.\n\n" + source}, term("hot standby")).Files["quoth/site-terms.html"])
		_, entry, _ := strings.Cut(list, "</dfn>\n<p>")
		definition, _, _ := strings.Cut(entry, " <a ")
		assert.Equal(t, want, definition, source)
	}
}

func TestChaptersAreInTheirOwnOrder(t *testing.T) {
	for want, files := range map[string]map[string]string{
		`Ch1.html.*ch2.html.*ch10.html.*2/a.html.*10/a.html`: {"Ch1.md": "A.", "ch10.md": "B.", "ch2.md": "C.", "10/a.md": "D.", "2/a.md": "E."},
		`c.html.*b.html.*a.html`:                             {"a.md": "A.", "b.md": "---\nsidebar_position: 10\n---\nB.", "c.md": "---\nsidebar_position: 2\n---\nC."},
		`z/b.html.*a.html`:                                   {"book.toml": "[book]\nsrc = '.'", "SUMMARY.md": "[B](z/b.md)\n[A](a.md)", "a.md": "A.", "z/b.md": "B."},
	} {
		assert.Regexp(t, `(?s)class="contents".*`+want, string(rendered(t, files).Files["quoth/site-pages.html"]))
	}
}

func TestAChapterTakesItsTitleFromItsBook(t *testing.T) {
	page := string(rendered(t, map[string]string{
		"book.toml": "[book]\ntitle = 'Tea'", "src/SUMMARY.md": "- [The `lid`](ch01.md)", "src/ch01.md": "## The `lid`\n\nIt opens.\n\n### Hinges\n\nTwo.",
	}).Files["src/ch01.html"])
	assert.Regexp(t, `(?s)<title>The lid · Tea<.*<h1 id="the-lid">.*<h2 id="hinges">`, page)
	assert.Equal(t, 1, strings.Count(page, "<h1"))
}

func TestAHeadingBelowAnOldAnchorKeepsItsOwn(t *testing.T) {
	page := string(rendered(t, map[string]string{"a.md": "# A\n\nOne.\n\n<a id=old></a>\n\n## Lids\n\nTwo.\n\n## Lids\n\nThree."}).Files["a.html"])
	assert.Regexp(t, `(?s)id="old".*<h2 id="lids">.*<h2 id="lids-1">.*On this page.*href="#lids">Lids`, page)
}

func TestManPagesAreListedAndLinkedByEveryName(t *testing.T) {
	if _, err := exec.LookPath("mandoc"); err != nil {
		t.Skip("mandoc is not installed")
	}
	out := rendered(t, map[string]string{
		"man1/squash.1":  ".TH SQUASH 1\n.SH NAME\nsquash, unsquash \\- shrink well-fed files\n",
		"man1/flatten.1": ".so man1/squash.1\n",
		"man1/key.1ssl":  ".Dd 2020\n.Dt KEY 1\n.Os\n.Sh NAME\n.Nm key\n.Nd make keys\n",
		"man8/mend.8":    ".TH MEND 8\n.SH NAME\nmend \\- repair disks\n.SH SEE ALSO\nsquash(1),\n.BR unsquash (1),\n.B flatten(1)\n.I squash\n(1), key(1), gone(1)\n",
	})
	assert.Regexp(t, `(?s)href="#list-0">F<.*squash.1.html">flatten\(1\)</a> <span>shrink well-fed files<.*>key\(1ssl\)</a> <span>make keys<`+
		`.*>mend\(8\).*>squash\(1\).*squash.1.html">unsquash\(1\)`, string(out.Files["index.html"]))
	_, seeAlso, _ := strings.Cut(string(out.Files["man8/mend.8.html"]), "SEE_ALSO")
	seeAlso, _, _ = strings.Cut(seeAlso, "</section>")
	assert.Equal(t, 4, strings.Count(seeAlso, `href="../man1/squash.1.html"`), seeAlso)
	assert.Contains(t, seeAlso, `<a href="../man1/key.1ssl.html">key(1)</a>, gone(1)`)
}

func TestAPageDoesNotGrowWithTheSite(t *testing.T) {
	files := map[string]string{}
	for i := range 100 {
		files[fmt.Sprintf("%02d.md", i)] = fmt.Sprintf("Shelf %d holds jam.", i)
	}
	page := string(rendered(t, files).Files["50.html"])
	assert.Equal(t, 40, strings.Count(page, "<li>"))
	assert.Contains(t, page, `href="./50.html" aria-current="page"`)
}

func TestTreesAreWellFormedSVG(t *testing.T) {
	word := func(text string, rel parse.Rel, head int) parse.Word {
		return parse.Word{Token: token.Token{Text: text}, Rel: rel, Head: head, OtherHead: parse.NoHead}
	}
	tree := parse.Tree{Words: []parse.Word{word("<cp>", parse.Nsubj, 1), word("copies", parse.Root, parse.NoHead), word("files", parse.Obj, 1)}}
	var image struct {
		Texts []string   `xml:"text"`
		Arcs  []struct{} `xml:"path"`
	}
	require.NoError(t, xml.Unmarshal(render.Trees([]parse.Tree{tree}), &image))
	assert.Subset(t, image.Texts, []string{"<cp>", "copies", "files", "nsubj", "obj", "root"})
	assert.Len(t, image.Arcs, 3)
}
