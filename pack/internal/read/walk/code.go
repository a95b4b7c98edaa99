package walk

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// code reads preformatted text.
func (w *Walker) code(n *html.Node) {
	w.preformatted(n)
	if w.isTextFile(n) {
		text := string(w.Bytes)
		w.Bytes = w.Bytes[:0]
		LayOutText(text, w.node)
	}
	title := w.codeTitle
	w.codeTitle = ""
	if !w.helpListing(title) {
		w.flushCode(title)
	}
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
		if e.layout == dom.Unseen || e.hidden || e.ignored || e.DataAtom == atom.S || e.DataAtom == atom.Strike || e.traits&furniture != 0 || e.DataAtom == atom.Button ||
			w.ignore != nil && w.ignore.Match(child) {
			continue
		}
		if (e.layout == dom.Boxed || e.traits&codeLine != 0) && len(w.Bytes) > 0 && w.Bytes[len(w.Bytes)-1] != '\n' {
			w.AddVerbatim("\n")
		}
		if e.DataAtom == atom.Sup {
			w.AddVerbatim("^")
		}
		w.preformatted(child)
	}
}

// isCodeTitle recognises a file's name, or a caption, on a line of its own just above code.
func (w *Walker) isCodeTitle(e *element) bool {
	if w.flat || len(w.Bytes) > 0 || e.traits&(codeTitle|boxTitle) == 0 && e.DataAtom != atom.Figcaption || dom.IsHeading(e.Node) {
		return false
	}
	if e.traits&codeTitle == 0 && (w.inBox || e.DataAtom == atom.P) {
		return false // DocBook's "Example 3. Dropping a table" says something
	}
	n := e.Node
	for dom.SkipBlank(n.NextSibling) == nil && dom.Before(n) == nil && n != w.root && n.Parent != nil {
		n = n.Parent
	}
	return beginsWithCode(dom.SkipBlank(n.NextSibling)) && dom.TextSize(e.Node) <= maxTermLine
}

// beginsWithCode looks past the wrappers, buttons and language names that highlighters add.
func beginsWithCode(n *html.Node) bool {
	for n != nil && n.Type == html.ElementNode && n.DataAtom != atom.Pre {
		switch e := describe(n); {
		case e.DataAtom == atom.Button || e.traits&furniture != 0 || e.FirstChild == nil:
			n = dom.SkipBlank(n.NextSibling)
		case e.DataAtom == atom.Li || e.traits&(madeBox|admonition) != 0:
			return false
		default:
			n = dom.SkipBlank(n.FirstChild)
		}
	}
	return dom.Is(n, atom.Pre)
}

func (w *Walker) takeCodeTitle(n *html.Node) {
	w.codeTitle = plain.Clip(strings.TrimPrefix(dom.TextOf(n), "Filename: "))
}
