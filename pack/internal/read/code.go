package read

import (
	"bytes"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// code reads preformatted text.
func (w *walker) code(n *html.Node) {
	w.preformatted(n)
	if w.isTextFile(n) {
		text := string(w.text)
		w.text = w.text[:0]
		layOutText(text, w.node)
	}
	w.flushCode()
}

func isCodeLine(n *html.Node) bool {
	return n != nil && traitsOf(attr(n, "class"))&codeLine != 0
}

// isTextFile reports whether the pre just gathered is a whole document of
// prose, as in man pages and standards that were converted to HTML.
func (w *walker) isTextFile(pre *html.Node) bool {
	const minSize, maxBytesPerThe = 1000, 400
	return w.doc.Format == HTML && len(w.text) > minSize && pre.Parent != nil && !is(pre.FirstChild, atom.Code) &&
		!isCodeLine(pre.FirstChild) && bytes.Count(w.text, []byte(" the "))*maxBytesPerThe > len(w.text) && w.holdsContent(pre)
}

// preformatted gathers code, which highlighters may have cut into one element a line.
func (w *walker) preformatted(n *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if child.Type == html.TextNode {
			w.addVerbatim(child.Data)
			continue
		}
		if child.DataAtom == atom.Br {
			w.addVerbatim("\n")
			continue
		}
		e := describe(child)
		if e.layout == unseen || e.hidden || e.ignored || e.traits&furniture != 0 || e.DataAtom == atom.Button ||
			w.ignore != nil && w.ignore.Match(child) {
			continue
		}
		if (e.layout == boxed || e.traits&codeLine != 0) && len(w.text) > 0 && w.text[len(w.text)-1] != '\n' {
			w.addVerbatim("\n")
		}
		w.preformatted(child)
	}
}
