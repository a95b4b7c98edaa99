package walk

import (
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
)

// maxSignature is the longest declaration that is a label. A longer one is a listing of members.
const maxSignature = 500

var goDeclaration = regexp.MustCompile(`^(func|type) `)

// isSignature recognises a pre that declares what the heading above it names,
// by its class or, in godoc and older Javadoc, by its place.
func (w *Walker) isSignature(pre *element) bool {
	if pre.traits&declaration != 0 {
		return true
	}
	heading := dom.Before(pre.Node)
	if w.doc.Format != model.HTML || heading == nil || !dom.IsHeading(heading) {
		return false
	}
	name := w.last().Text
	if goDeclaration.MatchString(name) {
		return strings.HasPrefix(dom.TextOf(pre.Node), name)
	}
	return dom.HasClass(pre.Parent, "blockList") && strings.Contains(dom.TextOf(pre.Node), name)
}

// signature makes n the label of what follows it, up to the next heading or
// signature, so that the description is the entry's first text.
func (w *Walker) signature(n *html.Node) bool {
	if dom.TextSize(n) > maxSignature {
		return false
	}
	block := w.oneBlock(n, model.Label)
	if block.Text == "" {
		return true
	}
	if w.running > 0 && !strings.HasSuffix(w.qualifier, w.labels[len(w.labels)-1]) {
		w.labels, w.running = w.labels[:len(w.labels)-1], w.running-1 // the signature before
	}
	running := w.running
	block.Code = []token.Span{{End: len(block.Text)}}
	w.openEntry([]model.Block{block})
	w.running = running + 1
	return true
}

var sourceWords = regexp.MustCompile(`^(\[?(?i:source|src|view source)\]?$|Definition (at line|in file) |References .*\(\)|Referenced by )`)

// isSourceNote recognises a link to the source code, and Doxygen's lines about it.
func isSourceNote(e *element) bool {
	if e.DataAtom == atom.A && dom.HasClass(e.Node, "reference") {
		return false // any link of Sphinx's
	}
	return dom.TextSize(e.Node) < 4*maxSignature && sourceWords.MatchString(dom.TextOf(e.Node))
}
