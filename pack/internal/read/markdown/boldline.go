package markdown

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

// takeBoldLine interprets bold text that fills a line of Markdown, which has no
// syntax for notes, terms or the titles of procedures. "Note" is left out, and
// other text becomes the label of the rest of its paragraph, or of the steps after it.
func takeBoldLine(bold *html.Node) {
	rest, ends := lineEnd(bold)
	if !ends || !startsLine(bold) {
		return
	}
	text, paragraph := dom.TextOf(bold), bold.Parent
	if walk.IsCaption(text) {
		// A box of its own, so that the text on its two sides is not joined.
		box := dom.NewElement(atom.Div)
		dom.SetAttr(box, "data-quoth-ignore", "")
		paragraph.InsertBefore(box, bold)
		dom.MoveInto(box, bold)
		return
	}
	if !dom.Is(paragraph, atom.P) || lastShown(bold) != nil || len(text) > walk.MaxRowLabelLen || strings.ContainsAny(lastByte(text), ".!:") {
		return
	}
	definition, steps := dom.NewElement(atom.Dd), dom.SkipBlank(paragraph.NextSibling)
	switch {
	case rest != nil:
		for rest.NextSibling != nil {
			dom.MoveInto(definition, rest.NextSibling)
		}
		rest.Parent.RemoveChild(rest)
		definition.InsertBefore(rest, definition.FirstChild)
	case dom.Is(steps, atom.Ol):
		dom.MoveInto(definition, steps)
	default:
		return
	}
	entry := dom.NewElement(atom.Dl)
	paragraph.Parent.InsertBefore(entry, paragraph)
	dom.Rename(paragraph, atom.Dt)
	dom.MoveInto(entry, paragraph)
	entry.AppendChild(definition)
}

func lastByte(text string) string { return text[max(len(text)-1, 0):] }

// showsNothing reports whether n shows nothing on its line.
func showsNothing(n *html.Node) bool {
	return dom.Is(n, atom.A) && n.FirstChild == nil || n.Type == html.TextNode && strings.Trim(n.Data, " \t") == ""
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
	return dom.LayoutOf(n) == dom.Boxed || n.Type == html.TextNode && strings.HasSuffix(n.Data, "\n")
}

// lineEnd reports whether n ends its line without a sentence running on, and
// returns the break after it, or nil at the end of the paragraph.
func lineEnd(n *html.Node) (lineBreak *html.Node, ends bool) {
	for n = n.NextSibling; n != nil && showsNothing(n); {
		n = n.NextSibling
	}
	if n == nil || dom.Is(n, atom.Br) {
		return n, true
	}
	if n.Type != html.TextNode {
		return nil, false
	}
	next, isBreak := strings.CutPrefix(strings.TrimLeft(n.Data, " \t"), "\n")
	return n, isBreak && plain.StartsUpperCase(next)
}
