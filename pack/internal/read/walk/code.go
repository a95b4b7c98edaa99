package walk

import (
	"bytes"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
)

// code reads preformatted text.
func (w *Walker) code(n *html.Node) {
	w.preformatted(n)
	if w.isTextFile(n) {
		text := string(w.Bytes)
		w.Bytes = w.Bytes[:0]
		LayOutText(text, w.node)
	}
	w.flushCode()
}

func isCodeLine(n *html.Node) bool {
	return n != nil && traitsOf(dom.Attr(n, "class"))&codeLine != 0
}

// isTextFile reports whether the pre just gathered is a whole document of
// prose, as in man pages and standards that were converted to HTML.
func (w *Walker) isTextFile(pre *html.Node) bool {
	const minSize, maxBytesPerThe = 1000, 400
	return w.doc.Format == model.HTML && len(w.Bytes) > minSize && pre.Parent != nil && !dom.Is(pre.FirstChild, atom.Code) &&
		!isCodeLine(pre.FirstChild) && bytes.Count(w.Bytes, []byte(" the "))*maxBytesPerThe > len(w.Bytes) && w.holdsContent(pre)
}

// preformatted gathers code, which highlighters may have cut into one element a line.
func (w *Walker) preformatted(n *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.TextNode {
			w.AddVerbatim(child.Data)
			continue
		}
		if child.DataAtom == atom.Br {
			w.AddVerbatim("\n")
			continue
		}
		e := describe(child)
		if e.layout == dom.Unseen || e.hidden || e.ignored || e.traits&furniture != 0 || e.DataAtom == atom.Button ||
			w.ignore != nil && w.ignore.Match(child) {
			continue
		}
		if (e.layout == dom.Boxed || e.traits&codeLine != 0) && len(w.Bytes) > 0 && w.Bytes[len(w.Bytes)-1] != '\n' {
			w.AddVerbatim("\n")
		}
		w.preformatted(child)
	}
}
