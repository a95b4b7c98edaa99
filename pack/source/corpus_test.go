package source_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"quoth/pack/config"
	"quoth/pack/read"
	"quoth/pack/source"
)

// TestManual checks a real manual, given as QUOTH_DOCS: every block's anchor
// exists and its text is on its page. With QUOTH_QUESTIONS it also checks that
// 98% of the gold texts are in a block.
func TestManual(t *testing.T) {
	docs := os.Getenv("QUOTH_DOCS")
	if docs == "" {
		t.Skip("set QUOTH_DOCS to a folder of documentation")
	}
	site := checkAgainstPages(t, docs)
	if questions := os.Getenv("QUOTH_QUESTIONS"); questions != "" {
		golds := goldTexts(t, questions)
		missed := missedTexts(site, golds)
		for _, gold := range missed {
			t.Logf("in no block: %s: %s", gold.Page, gold.Text)
		}
		t.Logf("%d of %d gold texts are in a block", len(golds)-len(missed), len(golds))
		assert.LessOrEqual(t, 50*len(missed), len(golds))
	}
}

func TestCases(t *testing.T) {
	expectations, err := filepath.Glob("../testdata/cases/*/expect.jsonl")
	require.NoError(t, err)
	require.NotEmpty(t, expectations)
	for _, expect := range expectations {
		t.Run(filepath.Base(filepath.Dir(expect)), func(t *testing.T) {
			if strings.Contains(expect, "man-") {
				needMandoc(t)
			}
			site := checkAgainstPages(t, filepath.Join(filepath.Dir(expect), "docs"))
			assert.Empty(t, missedTexts(site, goldTexts(t, expect)))
		})
	}
}

// checkAgainstPages compares each document with its page as html.Parse sees
// it: the file itself for HTML, and the rendered text for other formats.
func checkAgainstPages(t *testing.T, docs string) *source.Site {
	t.Helper()
	site, err := source.Read(t.Context(), docs, config.Config{}, source.Options{KeepHTML: true})
	require.NoError(t, err)
	blocks, anchored := 0, 0
	for _, doc := range site.Documents {
		markup := doc.HTML
		if doc.Format == read.HTML {
			if read.TrimGzip(doc.Path) != doc.Path {
				continue
			}
			data, err := os.ReadFile(filepath.Join(docs, doc.Path))
			require.NoError(t, err)
			markup, err = read.DecodeText(data)
			require.NoError(t, err)
		}
		page := parsePage(t, markup)
		for block := range doc.Blocks() {
			blocks++
			if block.Anchor != "" {
				anchored++
				assert.True(t, page.ids[block.Anchor], "%s has no #%s", doc.Path, block.Anchor)
			}
			assert.True(t, page.holds(block.Text), "%s does not hold %.200q", doc.Path, block.Text)
		}
	}
	t.Logf("%d pages, %d blocks, %d with an anchor", len(site.Documents), blocks, anchored)
	return site
}

type parsedPage struct {
	ids map[string]bool
	// text is the page's letters and digits; bare leaves out those of footnote
	// marks, line numbers and the like, which blocks do not hold.
	text, bare string
	found      int // where the last search ended, as blocks come in order
}

const marks = "footnote linenos lineno boring viewcode-link VPBadge sr-only"

func parsePage(t *testing.T, markup string) *parsedPage {
	t.Helper()
	tree, err := html.Parse(strings.NewReader(markup))
	require.NoError(t, err)
	page := &parsedPage{ids: map[string]bool{}}
	var text, bare strings.Builder
	var visit func(n *html.Node, inMark bool)
	visit = func(n *html.Node, inMark bool) {
		if n.Type == html.TextNode {
			text.WriteString(reduce(n.Data))
			if !inMark {
				bare.WriteString(reduce(n.Data))
			}
		}
		for _, attribute := range n.Attr {
			if attribute.Key == "id" || attribute.Key == "name" && n.Data == "a" {
				page.ids[attribute.Val] = true
			}
		}
		for child := range n.ChildNodes() {
			visit(child, inMark || isMark(n))
		}
	}
	visit(tree, false)
	page.text, page.bare = text.String(), bare.String()
	return page
}

func isMark(n *html.Node) bool {
	if n.Data != "a" && n.Data != "span" && n.Data != "sup" {
		return n.Type == html.ElementNode && (n.Data == "svg" || n.Data == "script" || n.Data == "button")
	}
	for _, attribute := range n.Attr {
		for mark := range strings.FieldsSeq(marks) {
			if attribute.Key == "class" && strings.Contains(attribute.Val, mark) {
				return true
			}
		}
	}
	return false
}

func (p *parsedPage) holds(text string) bool {
	text = reduce(text)
	if at := strings.Index(p.text[p.found:], text); at >= 0 {
		p.found += at
		return true
	}
	return strings.Contains(p.text, text) || strings.Contains(p.bare, text)
}

// reduce keeps letters and digits in lower case, as the scoring rule does.
func reduce(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

type gold struct{ Page, Text string }

func goldTexts(t *testing.T, questions string) []gold {
	t.Helper()
	data, err := os.ReadFile(questions)
	require.NoError(t, err)
	var golds []gold
	for line := range bytes.Lines(data) {
		var question struct{ Answers []gold }
		require.NoError(t, json.Unmarshal(line, &question))
		golds = append(golds, question.Answers...)
	}
	return golds
}

func missedTexts(site *source.Site, golds []gold) []gold {
	blocksByPage := map[string]string{}
	for _, doc := range site.Documents {
		var blocks strings.Builder
		for block := range doc.Blocks() {
			blocks.WriteString(reduce(block.Text) + "\n")
		}
		blocksByPage[doc.Path] = blocks.String()
	}
	var missed []gold
	for _, gold := range golds {
		if !strings.Contains(blocksByPage[gold.Page], reduce(gold.Text)) {
			missed = append(missed, gold)
		}
	}
	return missed
}
