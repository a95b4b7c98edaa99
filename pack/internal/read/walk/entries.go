package walk

import (
	"regexp"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
)

// entryList is the state of one definition list.
type entryList struct {
	outer   Scope
	terms   []model.Block // of the entry being read
	defined bool          // a definition has followed the terms
}

func (w *Walker) definitions(dl *html.Node) {
	list := entryList{outer: w.Enter()}
	w.entries(dl, &list)
	w.closeEntry(&list)
}

func (w *Walker) entries(parent *html.Node, list *entryList) {
	for child := range parent.ChildNodes() {
		switch child.DataAtom {
		case atom.Dt:
			if list.defined {
				w.closeEntry(list)
			}
			if term := w.term(child); term.Text != "" {
				list.terms = append(list.terms, splitTerm(term, w.termBreaks)...)
			}
		case atom.Dd:
			// Terms with an empty definition share the next one, as in a man page.
			if w.doc.Format == model.Man && dom.TextSize(child) == 0 {
				continue
			}
			w.define(list)
			w.node(child)
		case atom.Div:
			e := describe(child)
			if len(dom.ChildrenNamed(child, atom.Dt, atom.Dd)) == 0 {
				w.define(list)
				w.node(child)
			} else if w.admit(&e) {
				w.closeEntry(list)
				w.markPlace(&e)
				w.entries(child, list)
			}
		default:
			w.node(child)
		}
	}
}

// term reads a dt, summary or cell as a Label block.
func (w *Walker) term(n *html.Node) model.Block {
	w.flush()
	w.termBreaks = w.termBreaks[:0]
	e := describe(n)
	if !w.admit(&e) {
		return model.Block{}
	}
	if w.isPlace(&e) {
		w.setAnchor(e.id)
	}
	return w.oneBlock(n, model.Label)
}

// splitTerm cuts a term at the spaces that stand for line breaks.
func splitTerm(term model.Block, breaks []int) []model.Block {
	if len(breaks) == 0 {
		return []model.Block{term}
	}
	var terms []model.Block
	start := 0
	for _, end := range append(breaks, len(term.Text)) {
		if end <= start {
			continue
		}
		part := term
		part.Text = term.Text[start:end]
		part.Code, term.Code = spansUpTo(term.Code, start, end)
		part.Marked, term.Marked = spansUpTo(term.Marked, start, end)
		part.Holes, term.Holes = spansUpTo(term.Holes, start, end)
		terms, start = append(terms, part), end+1
	}
	return terms
}

// spansUpTo returns the spans that begin before end, measured from start, and the others.
func spansUpTo(spans []token.Span, start, end int) (taken, rest []token.Span) {
	for len(spans) > 0 && spans[0].Start < end {
		taken = append(taken, token.Span{Start: max(spans[0].Start, start) - start, End: min(spans[0].End, end) - start})
		spans = spans[1:]
	}
	return taken, spans
}

// listMark matches what numbers an item or a footnote: "•", "2.", "(a)", "[1]".
var listMark = regexp.MustCompile(`^([•·◦▪‣o]|[0-9]+[.)]|\(([0-9]+|[a-z])\)|\[[0-9]+\])$`)

// define opens the entry for the terms read so far, if that is still to do.
func (w *Walker) define(list *entryList) {
	if list.defined || len(list.terms) == 0 {
		return
	}
	list.defined = true
	if first := list.terms[0].Text; len(list.terms) == 1 && len(first) < 8 && listMark.MatchString(first) {
		w.kind = model.Item
		return
	}
	for _, term := range list.terms {
		if term.Anchor != list.outer.anchor {
			w.anchor = term.Anchor
			break
		}
	}
	w.openEntry(list.terms)
	w.kind = model.Paragraph
}

func (w *Walker) closeEntry(list *entryList) {
	w.define(list)
	w.Leave(list.outer)
	list.terms, list.defined = nil, false
}

// details reads a disclosure box as an entry whose term is the summary.
func (w *Walker) details(n *html.Node) {
	outer := w.Enter()
	for child := range n.ChildNodes() {
		if child.DataAtom != atom.Summary {
			w.node(child)
		} else if term := w.term(child); term.Text != "" && !IsCaption(term.Text) {
			w.openEntry([]model.Block{term})
		}
	}
	w.Leave(outer)
}

func isTabPanel(n *html.Node) bool {
	return describe(n).traits&tabPanel != 0
}

// tabNames lists the tabs in order. Each becomes the label of its panel.
func tabNames(list *html.Node) []string {
	var names []string
	for n := range list.Descendants() {
		if n.DataAtom == atom.Label || dom.Attr(n, "role") == "tab" {
			name := dom.TextOf(n)
			if name == "" {
				return nil
			}
			names = append(names, name)
		}
	}
	return names
}
