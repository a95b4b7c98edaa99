package render_test

import (
	"encoding/xml"
	"fmt"
	"os"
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
	out, err := render.New("docs", docs).Render(siteTerms, false)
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
	out, err := render.New("<i>", &source.Site{Documents: []*read.Document{doc}}).Render(nil, false)
	require.NoError(t, err)
	page := string(out.Files["a.html"])
	assert.NotContains(t, page, "run()")
	assert.NotContains(t, page, "<i>")
	assert.Contains(t, page, "<p>Kept &lt;script&gt;</p>")
	assert.Contains(t, page, `<span id="kept">form</span>`)
}

func TestTermsAreMarkedInProse(t *testing.T) {
	log := terms.Term{Text: "write-ahead log", Acronyms: []string{"WAL"}}
	for _, word := range []string{"write", "ahead", "log"} {
		log.Keys = append(log.Keys, token.Key(word))
	}
	out := rendered(t, map[string]string{"a.md": "The write-ahead log & other Write-Ahead Logs, not `write-ahead log`."}, log)
	assert.Contains(t, string(out.Files["a.html"]), `The <a class="term" href="./quoth/site-terms.html#term-0">write-ahead log</a> &amp; `+
		`other <span class="term">Write-Ahead Logs</span>, not <code>write-ahead log</code>`)
	assert.Contains(t, string(out.Files["quoth/site-terms.html"]), `<dt id="term-0">write-ahead log (WAL)</dt>`)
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
