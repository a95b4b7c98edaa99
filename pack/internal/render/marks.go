package render

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/plain"
)

// writeTerms writes prose, in which the page's first use of each listed term links to its entry.
func (w *articleWriter) writeTerms(text string, node *html.Node) {
	written := 0
	for _, use := range w.glossary.find(text, nil) {
		e := &w.glossary.entries[use.term]
		if e.definition.page == nil {
			continue
		}
		words := html.EscapeString(text[use.Start:use.End])
		if w.uses[use.term]++; w.uses[use.term] == 1 {
			address := href(w.page.Rendered, termsPath) + fragmentOf(e.id())
			words = `<a class="term" id="` + html.EscapeString(e.useID()) + `" href="` + html.EscapeString(address) + `">` + words + "</a>"
		}
		if e.definition.page == w.page && !w.defines[use.term] && w.isAt(node, text[use.Start:], e.definition.sentence) {
			w.defines[use.term] = true
			words = `<span class="defined" id="` + html.EscapeString(e.definitionID()) + `">` + words + "</span>"
		}
		w.out.WriteString(html.EscapeString(text[written:use.Start]) + words)
		written = use.End
	}
	w.out.WriteString(html.EscapeString(text[written:]))
}

// isAt reports whether rest, the end of a text node, starts inside a sentence that the node's block holds.
func (w *articleWriter) isAt(node *html.Node, rest, sentence string) bool {
	const compared = 24
	sentence, rest = lettersOf(sentence), lettersOf(rest[:min(len(rest), maxDefinitionBytes)])
	rest = rest[:min(len(rest), compared)]
	endsSentence := func() bool {
		for n := len(rest) - 1; n > 3; n-- {
			if strings.HasSuffix(sentence, rest[:n]) {
				return true
			}
		}
		return false
	}
	if !strings.Contains(sentence, rest) && !endsSentence() {
		return false
	}
	for node.Parent != nil && (node.Type == html.TextNode || !slices.Contains(textBlocks, node.Data)) {
		node = node.Parent
	}
	if node != w.block {
		w.block, w.blockLetters = node, lettersOf(dom.TextOf(node))
	}
	return strings.Contains(w.blockLetters, sentence)
}

var textBlocks = strings.Fields("p li dd td div section aside blockquote")

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if plain.IsAlphanumeric(r) {
			return r
		}
		return -1
	}, text)
}
