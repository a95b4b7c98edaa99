package read

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var furnitureRoles = wordSet(`navigation banner contentinfo search dialog alertdialog menu menubar toolbar
	tooltip tab doc-toc doc-index doc-noteref doc-backlink doc-pagelist`)

// isFurniture reports whether e surrounds or decorates the text and is no part of it.
func (w *walker) isFurniture(e *element) bool {
	if e.ignored || w.ignore != nil && w.ignore.Match(e.Node) {
		return true
	}
	// A heading may be wrapped whole in its own permalink or a link back to the contents.
	if e.DataAtom == atom.A && w.kind == Heading && len(w.text) == 0 && !e.hidden && hasLetter(textOf(e.Node)) &&
		!hasTextAfter(e.Node) {
		return false
	}
	if e.role != "" && furnitureRoles[e.role] {
		return true
	}
	if e.hidden && e.traits&(tabPanel|foldable) == 0 {
		return true
	}
	if w.inBox && w.isBoxTitle(e) {
		return true
	}
	switch e.DataAtom {
	case atom.Nav:
		return true
	case atom.Button:
		return !w.flat && len(w.text) == 0 // but not a heading's, or one named in a sentence
	case atom.Label:
		return len(w.text) == 0 && attr(e.Node, "for") != ""
	case atom.Time: // a page's date, but not a date in a sentence, list or table
		return w.kind == Paragraph && len(w.text) == 0 && len(w.labels) == 0 && isLastOnLine(e.Node)
	case atom.Footer:
		return !is(e.Parent, atom.Blockquote) && !is(e.Parent, atom.Figure)
	case atom.Header, atom.Aside, atom.Form:
		if w.framed && e.traits&admonition == 0 && e.role != "note" && !isWordy(e.Node) && !w.holdsContent(e.Node) {
			return e.DataAtom != atom.Header || !is(e.Parent, atom.Section) && !is(e.Parent, atom.Article)
		}
	case atom.A:
		if w.isMarkLink(e) {
			return true
		}
	case atom.Ul, atom.Ol, atom.Dl:
		if w.isContentsList(e.Node) {
			return true
		}
	case atom.P:
		if isPager(e.Node) {
			return true
		}
	case atom.Table:
		if isLinkTable(e) {
			return true
		}
	}
	return w.isNamedFurniture(e)
}

// isNamedFurniture judges by class and id. Names mislead, so it spares an
// element that holds the page's title or most of its text.
func (w *walker) isNamedFurniture(e *element) bool {
	named := e.traits
	if e.id != "" && e.layout == boxed && named&sectionBlock == 0 && isContainer(e.Node) {
		if id := traitsByWord[strings.Join(splitName(e.id), "")]; id != 0 && !opensSection(e) {
			named |= id
		}
	}
	if named&furniture == 0 {
		inFrame := named&(frame|smallPrint) != 0 && w.framed && e.layout == boxed && !isHeading(e.Node)
		if !inFrame || named&smallPrint == 0 && isWordy(e.Node) {
			return false
		}
	}
	return e.layout == inline || e.DataAtom != atom.Pre && !w.holdsContent(e.Node)
}

func isLastOnLine(n *html.Node) bool {
	next := skipBlank(n.NextSibling)
	return next == nil || layoutOf(next) != inline
}

func hasTextAfter(n *html.Node) bool {
	next := skipBlank(n.NextSibling)
	return next != nil && next.Type == html.TextNode
}

// isWordy tells a sidebar or header that explains something from a menu. If it
// is furniture all the same, it is found by being repeated across the site.
func isWordy(n *html.Node) bool {
	const paragraph = 200
	prose := proseSize(n)
	return prose > paragraph && 2*prose > textSize(n)
}

func isContainer(n *html.Node) bool {
	return n.DataAtom == atom.Div || n.DataAtom == atom.Ul || n.DataAtom == atom.Table || n.DataAtom == atom.Details
}

// opensSection reports whether e begins with the heading that its id was made from.
func opensSection(e *element) bool {
	first := skipBlank(e.FirstChild)
	return first != nil && isHeading(first) && strings.Contains(slug(textOf(first)), strings.ToLower(e.id))
}

// holdsContent reports whether n has the title or most of the page's prose.
func (w *walker) holdsContent(n *html.Node) bool {
	for above := w.title; above != nil; above = above.Parent {
		if above == n {
			return true
		}
	}
	size := proseSize(n)
	if size < 200 {
		return false
	}
	if w.rootProse == 0 {
		w.rootProse = proseSize(w.root)
	}
	return 3*size > 2*w.rootProse
}

// proseSize measures the text below n that is outside links.
func proseSize(n *html.Node) int {
	size := 0
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		switch {
		case child.Type == html.TextNode:
			size += len(strings.TrimSpace(child.Data))
		case layoutOf(child) != unseen && (child.DataAtom != atom.A || attr(child, "href") == ""):
			size += proseSize(child)
		}
	}
	return size
}

// isBoxTitle recognises the word that heads a note or warning. A title of the
// author's own says something, so it stays, though not as a heading.
func (w *walker) isBoxTitle(e *element) bool {
	if w.taken != w.boxStart || len(w.text) > 0 || e.traits&boxTitle == 0 && !isHeading(e.Node) {
		return false
	}
	title := textOf(e.Node)
	return !strings.Contains(title, " ") || strings.EqualFold(title, "see also")
}

// isMarkLink recognises links within the page that are only a mark: a
// permalink's "¶" or "#", a footnote's number, the arrow back from it, "top".
func (w *walker) isMarkLink(e *element) bool {
	href := attr(e.Node, "href")
	if !strings.HasPrefix(href, "#") {
		return false
	}
	only := e.FirstChild
	if only != nil && only == e.LastChild && (only.DataAtom == atom.Code || only.DataAtom == atom.B) {
		return false
	}
	text := textOf(e.Node)
	switch strings.TrimRight(text, "\ufe0e\ufe0f") {
	case "¶", "#", "§", "◆", "↩", "↑", "🔗", "⚓", "\uf0c1":
		return w.doc.Format != Man
	}
	if is(e.Parent, atom.Sup) || is(only, atom.Sup) {
		return !hasLetter(text) || len(text) <= 3
	}
	if w.flat || len(w.text) > 0 || !isLastOnLine(e.Node) {
		return false
	}
	text = strings.ToLower(text)
	return text == "top" || strings.HasSuffix(text, " to top") ||
		strings.HasPrefix(text, "skip to ") || strings.HasPrefix(text, "jump to ")
}
