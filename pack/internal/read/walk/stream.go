package walk

import (
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
)

// A reader of large files need not build a whole tree. It calls Stream for each
// piece, between Enter and Leave for each section.

// Stream reads the children of n, as the next piece of the document.
func (w *Walker) Stream(n *html.Node) {
	w.root, w.rootProse = n, 0
	w.children(n)
	w.separate()
	for child := range n.ChildNodes() {
		w.keep(child)
	}
}

// StartPlace takes the id of a streamed element, which has no node to hold it.
func (w *Walker) StartPlace(id string) {
	if w.setAnchor(id) {
		marker := dom.NewElement(atom.Span)
		dom.SetAttr(marker, "id", id)
		w.keep(marker)
	}
}
