// Package walk reads an HTML tree into a Document. Every format is turned into
// such a tree, so structure is interpreted in one place.
package walk

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// Walker reads an HTML tree into a Document. Every format but plain text is
// turned into such a tree first, so structure is interpreted in one place.
type Walker struct {
	builder
	idRule idRule
	root   *html.Node
	Title  *html.Node // the heading that is the page's title, if any
	ignore cascadia.Matcher
	kept   *strings.Builder // the document's HTML, if it is wanted
	Framed bool             // root holds the site's frame as well as the page's text

	flat        bool // in a heading or term, which stays one block whatever it holds
	lineBreak   bool // a <br> came last
	inHidden    bool
	inBox       bool
	boxStart    int             // the builder's count of blocks when the box began
	tabs        []string        // names for the tab panels to come
	termBreaks  []int           // where a <br> parts the terms of one element
	badges      []string        // of the heading being read
	badged      []badgedHeading // the headings above that have badges
	codeTitle   string          // for the code that comes next
	skipBracket bool            // the next text begins with the end of a footnote mark
	rootProse   int             // proseSize(root), once needed
}

func New(doc *model.Document, o model.Options) *Walker {
	w := &Walker{builder: newBuilder(doc), idRule: newIDRule(doc, o)}
	if doc.Format == model.HTML || doc.Format == model.Markdown {
		w.ignore = o.Ignore
	}
	if o.KeepHTML && doc.Format != model.HTML {
		w.kept = &strings.Builder{}
	}
	return w
}

// keep adds a node that has been read, and so has its ids, to the document's HTML.
func (w *Walker) keep(n *html.Node) {
	if w.kept != nil {
		var markup strings.Builder
		_ = html.Render(&markup, n) // a Builder never fails
		w.kept.WriteString(plain.ShowHoles(markup.String()))
		w.doc.HTML = w.kept.String()
	}
}

// Read adds the text below root to the document.
func (w *Walker) Read(root *html.Node) {
	w.root, w.rootProse = root, 0
	e := describe(root)
	if root.DataAtom != atom.Section && e.traits&sectionBlock == 0 && !dom.IsHeading(root) {
		e.id = "" // "content" or "main" names no place
	}
	e.traits &^= admonition
	w.element(&e)
	w.flush()
	w.keep(root)
}

func (w *Walker) children(n *html.Node) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		w.node(child)
	}
}

func (w *Walker) node(n *html.Node) {
	switch n.Type {
	case html.TextNode:
		w.textNode(n.Data)
	case html.ElementNode:
		if e := describe(n); w.admit(&e) {
			w.element(&e)
		}
	}
}

// admit reports whether e belongs to the text.
func (w *Walker) admit(e *element) bool {
	if e.layout == dom.Unseen {
		if e.DataAtom == atom.Svg && w.kind == model.Cell && !e.hidden {
			w.image(e)
		}
		return false
	}
	if e.withdrawn && !w.fillsName(e.Node) {
		w.withdraw(e)
		return false
	}
	if e.DataAtom == atom.Label && dom.Attr(e.Node, "for") != "" {
		if next := dom.SkipBlank(e.NextSibling); next != nil && isTabPanel(next) {
			w.tabs = []string{dom.TextOf(e.Node)}
		}
	}
	if e.traits&tabList != 0 && dom.Find(e.Node, isTabPanel) == nil {
		w.tabs = tabNames(e.Node)
	} else if !w.isFurniture(e) {
		return true
	}
	if e.layout == dom.Boxed {
		w.separate()
	} else if w.flat && e.DataAtom == atom.A && !w.anchorUnused && e.traits&furniture == 0 {
		w.setAnchor(e.id) // a permalink mark may carry its heading's id
	}
	return false
}

func (w *Walker) textNode(text string) {
	if w.skipBracket {
		text, w.skipBracket = strings.TrimPrefix(text, "]"), false
	}
	if w.lineBreak {
		start := strings.TrimSpace(text)
		if start == "" {
			return
		}
		// A line that starts in lower case goes on with the sentence above it.
		if !plain.StartsLowerCase(start) && !endsMidSentence(w.Bytes) {
			w.separate()
		}
		w.lineBreak = false
	}
	w.write(text)
}

var linkingWords = plain.WordSet(`a an the of to with by from that is are`)

// endsMidSentence reports whether a line ends in a word that no sentence ends in.
func endsMidSentence(line []byte) bool {
	space := bytes.LastIndexByte(line, ' ')
	return space > 0 && linkingWords[string(line[space+1:])]
}

// separate ends the block or, where there can be only one, the word.
func (w *Walker) separate() {
	w.Space, w.lineBreak = true, false
	if !w.flat {
		w.flush()
	}
}

func (w *Walker) element(e *element) {
	weight, inHidden := w.weight, w.inHidden
	if e.weight > 0 {
		w.weight = e.weight
	}
	w.inHidden = inHidden || e.hidden
	if e.indexed != "" {
		w.indexAttributes(e)
	}
	switch {
	case w.isCodeTitle(e):
		w.takeCodeTitle(e.Node)
	case w.isBoxTitle(e):
		w.boxTitle(e.Node)
	case e.traits&formula != 0 && w.formula(e):
	case e.layout != dom.Boxed:
		w.inlineElement(e)
	case w.flat:
		w.separate()
		w.markPlace(e)
		w.children(e.Node)
		w.separate()
	default:
		w.blockElement(e)
	}
	if e.withdrawn {
		w.write(" (withdrawn)")
	}
	w.weight, w.inHidden = weight, inHidden
}

// isPlace reports whether a link to e's id would land, and keep landing after
// an edit: ids in hidden tabs do not, nor do those numbered for an index.
func (w *Walker) isPlace(e *element) bool {
	if e.id == "" || w.inHidden || e.traits&tabPanel != 0 {
		return false
	}
	number, indexed := strings.CutPrefix(e.id, "index-")
	return !indexed || plain.HasLetter(number)
}

// markPlace takes the id of an inline element. Of several ids for one place
// the first is kept, as it is the section's own.
func (w *Walker) markPlace(e *element) {
	if w.isPlace(e) && !w.anchorUnused {
		w.setAnchor(e.id)
	}
}

func (w *Walker) blockElement(e *element) {
	w.separate()
	outerAnchor, outerUnused := w.anchor, w.anchorUnused
	anchored := w.isPlace(e) && (!ContentIDs[e.id] || dom.IsHeading(e.Node) || e.DataAtom == atom.Section) && w.setAnchor(e.id)
	if level := dom.HeadingLevel(e.Node); level > 0 && !w.inBox {
		w.heading(e, level)
		return
	}
	switch e.DataAtom {
	case atom.Pre, atom.Listing, atom.Xmp:
		if !w.isSignature(e) || !w.signature(e.Node) {
			w.code(e.Node)
		}
	case atom.Dl:
		w.definitions(e.Node)
	case atom.Table:
		w.table(e)
	case atom.Details:
		w.details(e.Node)
	case atom.Li:
		w.item(e)
	default:
		w.container(e)
	}
	w.separate()
	if anchored && w.anchor == e.id && !w.marksWhatFollows(e) {
		w.anchor, w.anchorUnused = outerAnchor, outerUnused && w.anchorUnused
	}
}

// marksWhatFollows reports whether an element that has just been read is an
// empty marker or a heading's wrapper. Any other's id names that element alone.
func (w *Walker) marksWhatFollows(e *element) bool {
	if w.anchorUnused {
		return dom.SkipBlank(e.FirstChild) == nil
	}
	return w.last().Kind == model.Heading
}

func (w *Walker) container(e *element) {
	switch {
	case e.traits&codeBlock != 0 && isCodeLine(dom.SkipBlank(e.FirstChild)):
		w.code(e.Node)
	case e.traits&declaration != 0 && w.signature(e.Node):
	case e.traits&madeBox != 0:
		w.madeBox(e.Node)
	case e.traits&tabPanel != 0 && len(w.tabs) > 0:
		name, rest := w.tabs[0], w.tabs[1:]
		w.tabs = nil
		w.tab(e.Node, name)
		w.tabs = rest
	case e.traits&admonition != 0 && e.traits&(boxTitle|sectionBlock) == 0 && w.isBox(e):
		w.box(e.Node)
	case e.DataAtom == atom.Section || e.DataAtom == atom.Aside || e.traits&sectionBlock != 0:
		outer, framed := w.Enter(), w.Framed
		w.Framed = framed && e.traits&sectionBlock == 0
		w.children(e.Node)
		w.Framed = framed
		w.flush()
		if w.last().Kind != model.Heading {
			w.Leave(outer)
		}
	default:
		w.children(e.Node)
	}
}

// oneBlock gathers everything below n as a single block.
func (w *Walker) oneBlock(n *html.Node, kind model.BlockKind) model.Block {
	outerKind := w.kind
	w.kind, w.flat = kind, true
	hasID := w.anchorUnused
	anchor := w.anchor
	w.children(n)
	w.kind, w.flat, w.lineBreak = outerKind, false, false
	block := w.take()
	if block.Text == "" {
		return block
	}
	// The element's own id counts first, then one inside it. Formats that
	// have no ids of their own get one for the page that is rendered from them.
	if hasID {
		w.anchor = anchor
		// A heading below a marker still has its usual id, which other pages link to.
		if kind == model.Heading && w.inventsID(kind) && dom.Attr(n, "id") == "" {
			if id := w.idRule.of(block.Text); id != "" && id != anchor {
				id = w.ids.free(id, w.idRule.repeatMark)
				w.ids.claim(id)
				dom.SetAttr(n, "id", id)
			}
		}
	} else if w.anchor == anchor && w.inventsID(kind) {
		name := strings.TrimRight(block.Text, " …")
		if kind == model.Label {
			name = longestOption(name)
		}
		if id := w.idRule.of(name); id != "" && w.setAnchor(w.ids.free(id, w.idRule.repeatMark)) {
			dom.SetAttr(n, "id", w.anchor)
		}
	}
	block.Anchor, w.anchorUnused = w.anchor, false
	return block
}

// inventsID reports whether headings or terms without an id are given one.
// Markdown generators give ids to headings alone.
func (w *Walker) inventsID(kind model.BlockKind) bool {
	switch w.doc.Format {
	case model.HTML, model.OpenAPI:
		return false
	case model.Markdown, model.Notebook:
		return kind == model.Heading
	}
	return kind == model.Heading || w.column == ""
}

func (w *Walker) heading(e *element, level int) {
	w.badges = nil
	block := w.oneBlock(e.Node, model.Heading)
	if block.Text == "" {
		return
	}
	if e.Node == w.Title {
		level = titleLevel
	} else if depth, err := strconv.Atoi(dom.Attr(e.Node, "aria-level")); err == nil && depth > 0 {
		level = depth
	}
	w.openHeading(block, level)
	w.applyBadges(level)
}

// shownText returns the text below n as a term would have it: with its
// exponents and alt text, and without what is withdrawn.
func shownText(n *html.Node) string { return shown(n, model.Label) }

// ShownHeading is the same for a heading, whose badges are not part of it.
func ShownHeading(n *html.Node) string { return shown(n, model.Heading) }

func shown(n *html.Node, kind model.BlockKind) string {
	w := New(&model.Document{Format: model.HTML}, model.Options{})
	w.root = n
	return w.oneBlock(n, kind).Text
}
