package walk

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

var furnitureRoles = plain.WordSet(`navigation banner contentinfo search dialog alertdialog menu menubar toolbar
	tooltip tab doc-toc doc-index doc-noteref doc-backlink doc-pagelist`)

// isFurniture reports whether e surrounds or decorates the text and is no part of it.
func (w *Walker) isFurniture(e *element) bool {
	if e.ignored || w.ignore != nil && w.ignore.Match(e.Node) {
		return true
	}
	// A heading may be wrapped whole in its own permalink or a link back to the contents.
	if e.DataAtom == atom.A && w.kind == model.Heading && len(w.Bytes) == 0 && !e.hidden && plain.HasLetter(dom.TextOf(e.Node)) &&
		!hasTextAfter(e.Node) {
		return false
	}
	if e.role != "" && furnitureRoles[e.role] {
		return true
	}
	if e.hidden && e.traits&(tabPanel|foldable) == 0 {
		return true
	}
	if e.traits&sourceNote != 0 && isSourceNote(e) {
		return true
	}
	switch e.DataAtom {
	case atom.Nav:
		return true
	case atom.Button:
		return !w.flat && len(w.Bytes) == 0 // but not a heading's, or one named in a sentence
	case atom.Label:
		return len(w.Bytes) == 0 && dom.Attr(e.Node, "for") != ""
	case atom.Time: // a page's date, but not a date in a sentence, list or table
		return w.kind == model.Paragraph && len(w.Bytes) == 0 && len(w.labels) == 0 && isLastOnLine(e.Node)
	case atom.Footer:
		return !dom.Is(e.Parent, atom.Blockquote) && !dom.Is(e.Parent, atom.Figure)
	case atom.Header, atom.Aside, atom.Form:
		if w.Framed && e.traits&admonition == 0 && e.role != "note" && !isWordy(e.Node) && !w.holdsContent(e.Node) {
			return e.DataAtom != atom.Header || !dom.Is(e.Parent, atom.Section) && !dom.Is(e.Parent, atom.Article)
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
func (w *Walker) isNamedFurniture(e *element) bool {
	named := e.traits
	if e.id != "" && e.layout == dom.Boxed && named&sectionBlock == 0 && isContainer(e.Node) {
		if id := traitsByWord[strings.Join(splitName(e.id), "")]; id != 0 && !opensSection(e) {
			named |= id
		}
	}
	if named&furniture == 0 {
		inFrame := named&(frame|smallPrint) != 0 && w.Framed && e.layout == dom.Boxed && !dom.IsHeading(e.Node)
		if !inFrame || named&smallPrint == 0 && isWordy(e.Node) {
			return false
		}
	}
	return e.layout == dom.Inline || e.DataAtom != atom.Pre && !w.holdsContent(e.Node)
}

func isLastOnLine(n *html.Node) bool {
	next := dom.SkipBlank(n.NextSibling)
	return next == nil || dom.LayoutOf(next) != dom.Inline
}

func hasTextAfter(n *html.Node) bool {
	next := dom.SkipBlank(n.NextSibling)
	return next != nil && next.Type == html.TextNode
}

// isWordy tells a sidebar or header that explains something from a menu. If it
// is furniture all the same, it is found by being repeated across the site.
func isWordy(n *html.Node) bool {
	const paragraph = 200
	prose := ProseSize(n)
	return prose > paragraph && 2*prose > dom.TextSize(n)
}

func isContainer(n *html.Node) bool {
	return n.DataAtom == atom.Div || n.DataAtom == atom.Ul || n.DataAtom == atom.Table || n.DataAtom == atom.Details
}

// opensSection reports whether e begins with the heading that its id was made from.
func opensSection(e *element) bool {
	first := dom.SkipBlank(e.FirstChild)
	return first != nil && dom.IsHeading(first) && strings.Contains(slug(dom.TextOf(first)), strings.ToLower(e.id))
}

// holdsContent reports whether n has the title or most of the page's prose.
func (w *Walker) holdsContent(n *html.Node) bool {
	for above := w.Title; above != nil; above = above.Parent {
		if above == n {
			return true
		}
	}
	size := ProseSize(n)
	if size < 200 {
		return false
	}
	if w.rootProse == 0 {
		w.rootProse = ProseSize(w.root)
	}
	return 3*size > 2*w.rootProse
}

// ProseSize measures the text below n that is outside links.
func ProseSize(n *html.Node) int {
	size := 0
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		switch {
		case child.Type == html.TextNode:
			size += len(strings.TrimSpace(child.Data))
		case dom.LayoutOf(child) != dom.Unseen && (child.DataAtom != atom.A || dom.Attr(child, "href") == ""):
			size += ProseSize(child)
		}
	}
	return size
}

// isMarkLink recognises links within the page that are only a mark: a
// permalink's "¶" or "#", a footnote's number, the arrow back from it, "top".
func (w *Walker) isMarkLink(e *element) bool {
	href := dom.Attr(e.Node, "href")
	if !strings.HasPrefix(href, "#") {
		return false
	}
	only := e.FirstChild
	if only != nil && only == e.LastChild && (only.DataAtom == atom.Code || only.DataAtom == atom.B) {
		return false
	}
	text := dom.TextOf(e.Node)
	switch strings.TrimRight(text, "\ufe0e\ufe0f") {
	case "¶", "#", "§", "◆", "↩", "↑", "🔗", "⚓", "\uf0c1":
		return w.doc.Format != model.Man
	}
	if w.isBracketedMark(e, text) {
		return true
	}
	if dom.Is(e.Parent, atom.Sup) || dom.Is(only, atom.Sup) {
		return !plain.HasLetter(text) || len(text) <= 3
	}
	if w.flat || len(w.Bytes) > 0 || !isLastOnLine(e.Node) {
		return false
	}
	text = strings.ToLower(text)
	return text == "top" || strings.HasSuffix(text, " to top") ||
		strings.HasPrefix(text, "skip to ") || strings.HasPrefix(text, "jump to ")
}

var footnoteMark = regexp.MustCompile(`^\[([0-9]{1,3}|[a-z*†‡])\]$`)

// isBracketedMark recognises a link such as "[1]" that hangs on a word or
// follows a sentence, and takes away brackets that stand outside the link.
func (w *Walker) isBracketedMark(link *element, text string) bool {
	line, spaced, next := w.Bytes, w.Space, link.NextSibling
	outside := bytes.HasSuffix(line, []byte("[")) && next != nil && next.Type == html.TextNode && strings.HasPrefix(next.Data, "]")
	if outside {
		line = bytes.TrimSuffix(line[:len(line)-1], []byte(" "))
		text, spaced = "["+text+"]", len(line) < len(w.Bytes)-1
	}
	if len(line) == 0 || len(text) > len("[999]") || !footnoteMark.MatchString(text) || spaced && !endsClause(line) {
		return false
	}
	if outside && !w.spansReach(len(line)) {
		w.Bytes, w.skipBracket = line, true
		return true
	}
	return !outside
}

// spansReach reports whether marked text goes past an offset of the pending block.
func (w *Walker) spansReach(offset int) bool {
	past := func(span token.Span) bool { return span.End > offset }
	return slices.ContainsFunc(w.pending.Code, past) || slices.ContainsFunc(w.pending.Marked, past)
}

func endsClause(line []byte) bool {
	return len(line) > 0 && strings.IndexByte(".,;:!?", line[len(line)-1]) >= 0
}
