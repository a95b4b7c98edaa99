package pack_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/internal/eval"
	"quoth/pack/internal/read"
	"quoth/pack/local"
)

// TestManual checks a real manual, given as QUOTH_DOCS: every block's anchor
// exists and its text is on its page. With QUOTH_QUESTIONS it checks the same of
// every result, and that 98% of the expected answers can come back as one.
func TestManual(t *testing.T) {
	docs := os.Getenv("QUOTH_DOCS")
	if docs == "" {
		t.Skip("set QUOTH_DOCS to a folder of documentation")
	}
	m := openManual(t, docs)
	m.checkBlocks()
	if os.Getenv("QUOTH_QUESTIONS") == "" {
		return
	}
	questions, err := eval.ReadSet(os.Getenv("QUOTH_QUESTIONS"))
	require.NoError(t, err)
	golds, reached := 0, 0
	for _, q := range questions {
		m.ask(q.Question, nil)
		for _, gold := range q.Answers {
			if golds++; m.reaches(gold) {
				reached++
			} else {
				t.Logf("not reached: %s: %s", gold.Page, gold.Text)
			}
		}
	}
	t.Logf("%d results checked; %d of %d expected answers reached", m.results, reached, golds)
	assert.GreaterOrEqual(t, 100*reached, 98*golds)
}

// manual is a packed folder beside the pages that its links lead to.
type manual struct {
	*testing.T
	docs      string
	documents []*read.Document
	byPath    map[string]*read.Document
	rendered  map[string][]byte
	pages     map[*read.Document]*parsedPage
	bundle    *local.Bundle
	results   int // how many have been checked
}

func openManual(t *testing.T, docs string) *manual {
	t.Helper()
	options := pack.Options{Render: true}
	site, err := pack.Read(t.Context(), docs, options)
	if errors.Is(err, read.ErrNoMandoc) {
		t.Skip("mandoc is not installed")
	}
	require.NoError(t, err)
	packed, err := pack.Build(t.Context(), docs, options)
	require.NoError(t, err)
	m := &manual{
		T: t, docs: docs, documents: site.Documents, rendered: packed.Site.Rendered,
		byPath: map[string]*read.Document{}, pages: map[*read.Document]*parsedPage{},
	}
	for _, doc := range site.Documents {
		m.byPath[doc.Path] = doc
	}
	m.bundle, err = local.OpenFiles(packed.Bundle)
	require.NoError(t, err)
	return m
}

// page returns the file itself for HTML, and the rendered page for other formats.
func (m *manual) page(doc *read.Document) *parsedPage {
	if m.pages[doc] == nil {
		data, isRendered := m.rendered[doc.Rendered]
		if !isRendered {
			var err error
			data, err = os.ReadFile(filepath.Join(m.docs, doc.Path))
			require.NoError(m, err)
		}
		if zipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(zipped)
			require.NoError(m, err)
		}
		markup, err := read.DecodeText(data)
		require.NoError(m, err)
		m.pages[doc] = parsePage(m.T, markup)
	}
	return m.pages[doc]
}

func (m *manual) checkPlace(doc *read.Document, anchor, text string) {
	page := m.page(doc)
	assert.True(m, anchor == "" || page.ids[anchor], "%s has no #%s", doc.Path, anchor)
	assert.True(m, page.holds(text), "%s does not hold %.200q", doc.Path, text)
}

func (m *manual) checkBlocks() {
	blocks, anchored := 0, 0
	for _, doc := range m.documents {
		for block := range doc.Blocks() {
			if blocks++; block.Anchor != "" {
				anchored++
			}
			m.checkPlace(doc, block.Anchor, block.Text)
		}
	}
	m.Logf("%d pages, %d blocks, %d with an anchor", len(m.documents), blocks, anchored)
}

// ask returns ten results, and checks that each one's link lands on its text.
func (m *manual) ask(question string, filters map[string][]string) *core.Reply {
	reply, err := m.bundle.Ask(question, core.Options{Limit: eval.Depth, Filters: filters})
	require.NoError(m, err, question)
	for _, result := range reply.Results {
		m.results++
		doc := m.byPath[result.Page]
		address, directive, _ := strings.Cut(result.URL, ":~:text=")
		address, anchor, _ := strings.Cut(address, "#")
		assert.Equal(m, doc.URL, address)
		m.checkPlace(doc, m.unescape(anchor), result.Text)
		if prefix, rest, leans := strings.Cut(directive, "-,"); leans {
			directive = rest
			assert.True(m, m.page(doc).holds(m.unescape(prefix)), "%s does not hold the prefix of %s", doc.Path, result.URL)
		}
		for part := range strings.SplitSeq(directive, ",") {
			assert.Contains(m, strings.Join(strings.Fields(result.Text), " "), m.unescape(part))
		}
	}
	return reply
}

func (m *manual) unescape(text string) string {
	plain, err := url.PathUnescape(text)
	require.NoError(m, err)
	return plain
}

// reaches reports whether an expected answer comes back when its own words are asked of its page.
func (m *manual) reaches(gold eval.Answer) bool {
	words := []rune(gold.Text)
	results := m.ask(string(words[:min(len(words), core.MaxQuestionLength)]), map[string][]string{"path": {gold.Page}}).Results
	return (&eval.Question{Answers: []eval.Answer{gold}}).Rank(results) > 0
}
