package pack_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"quoth/pack/internal/eval"
)

// parsedPage is a published page as html.Parse sees it, apart from our own readers.
type parsedPage struct {
	ids map[string]bool
	// text is the page's letters and digits; bare leaves out those of footnote
	// marks, line numbers and the like, which blocks do not hold, and adds alt text.
	text, bare string
	found      int // where the last search ended, as blocks come in order
}

const marks = "footnote linenos lineno boring viewcode-link VPBadge sr-only katex-html"

func parsePage(t *testing.T, markup string) *parsedPage {
	t.Helper()
	tree, err := html.Parse(strings.NewReader(markup))
	require.NoError(t, err)
	page := &parsedPage{ids: map[string]bool{}}
	var text, bare strings.Builder
	var visit func(n *html.Node, inMark bool)
	visit = func(n *html.Node, inMark bool) {
		if n.Data == "img" && !inMark {
			for _, attribute := range n.Attr {
				if attribute.Key == "alt" {
					bare.WriteString(eval.Reduce(attribute.Val))
				}
			}
		}
		if n.Type == html.TextNode {
			text.WriteString(eval.Reduce(n.Data))
			if !inMark {
				bare.WriteString(eval.Reduce(n.Data))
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
	if n.Type == html.ElementNode && (n.Data == "del" || n.Data == "s" || n.Data == "annotation") {
		return true
	}
	if n.Data == "a" && n.FirstChild != nil && n.FirstChild.Data == "sup" {
		return true
	}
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
	text = eval.Reduce(text)
	if at := strings.Index(p.text[p.found:], text); at >= 0 {
		p.found += at
		return true
	}
	return strings.Contains(p.text, text) || strings.Contains(p.bare, text)
}
