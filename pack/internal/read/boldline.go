package read

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// takeBoldLine interprets bold text that fills a line of Markdown, which has no
// syntax for notes, terms or the titles of procedures. "Note" is left out, and
// other text becomes the label of the rest of its paragraph, or of the steps after it.
func takeBoldLine(bold *html.Node) {
	rest, ends := lineEnd(bold)
	if !ends || !startsLine(bold) {
		return
	}
	text, paragraph := textOf(bold), bold.Parent
	if isCaption(text) {
		// A box of its own, so that the text on its two sides is not joined.
		box := newElement(atom.Div)
		setAttr(box, "data-quoth-ignore", "")
		paragraph.InsertBefore(box, bold)
		moveInto(box, bold)
		return
	}
	if !is(paragraph, atom.P) || lastShown(bold) != nil || len(text) > maxRowLabelLen || strings.ContainsAny(lastByte(text), ".!:") {
		return
	}
	definition, steps := newElement(atom.Dd), skipBlank(paragraph.NextSibling)
	switch {
	case rest != nil:
		for rest.NextSibling != nil {
			moveInto(definition, rest.NextSibling)
		}
		rest.Parent.RemoveChild(rest)
		definition.InsertBefore(rest, definition.FirstChild)
	case is(steps, atom.Ol):
		moveInto(definition, steps)
	default:
		return
	}
	entry := newElement(atom.Dl)
	paragraph.Parent.InsertBefore(entry, paragraph)
	rename(paragraph, atom.Dt)
	moveInto(entry, paragraph)
	entry.AppendChild(definition)
}

func lastByte(text string) string { return text[max(len(text)-1, 0):] }

// showsNothing reports whether n shows nothing on its line.
func showsNothing(n *html.Node) bool {
	return is(n, atom.A) && n.FirstChild == nil || n.Type == html.TextNode && strings.Trim(n.Data, " \t") == ""
}

// lastShown returns the nearest earlier sibling that shows.
func lastShown(n *html.Node) *html.Node {
	for n = n.PrevSibling; n != nil && showsNothing(n); {
		n = n.PrevSibling
	}
	return n
}

func startsLine(n *html.Node) bool {
	if n = lastShown(n); n == nil {
		return true
	}
	return layoutOf(n) == boxed || n.Type == html.TextNode && strings.HasSuffix(n.Data, "\n")
}

// lineEnd reports whether n ends its line without a sentence running on, and
// returns the break after it, or nil at the end of the paragraph.
func lineEnd(n *html.Node) (lineBreak *html.Node, ends bool) {
	for n = n.NextSibling; n != nil && showsNothing(n); {
		n = n.NextSibling
	}
	if n == nil || is(n, atom.Br) {
		return n, true
	}
	if n.Type != html.TextNode {
		return nil, false
	}
	next, isBreak := strings.CutPrefix(strings.TrimLeft(n.Data, " \t"), "\n")
	return n, isBreak && startsUpperCase(next)
}
