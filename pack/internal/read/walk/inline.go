package walk

import (
	"net/url"
	"strings"

	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

func (w *Walker) inlineElement(e *element) {
	switch e.DataAtom {
	case atom.Br:
		if w.kind == model.Label && len(w.Bytes) > 0 {
			w.termBreaks = append(w.termBreaks, len(w.Bytes))
		}
		if w.lineBreak {
			w.separate()
		}
		w.Space, w.lineBreak = true, len(w.Bytes) > 0
		return
	case atom.Input:
		return
	case atom.Img:
		w.image(e)
		return
	case atom.Sup, atom.Sub:
		if w.script(e.Node) {
			return
		}
	case atom.Math:
		w.textNode(mathText(e.Node))
		return
	}
	if e.traits&badge != 0 && w.takeBadge(e.Node) {
		return
	}
	if w.flat || e.DataAtom == atom.A || e.FirstChild == nil {
		w.markPlace(e)
	}
	start := w.here()
	w.children(e.Node)
	if w.taken == start.block+1 && e.FirstChild == e.LastChild {
		start = position{block: w.taken} // a line break just before it began a new block
	}
	span, ok := w.since(start)
	if !ok {
		return
	}
	text := w.Bytes[span.Start:span.End]
	switch e.DataAtom {
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt, atom.Var:
		e.traits |= codeName
	case atom.Dfn, atom.Abbr:
		e.traits |= termName
	case atom.Em, atom.I, atom.Strong, atom.B:
		// In a man page, bold is what the reader types.
		if isPhrase(text) && !w.flat && (w.doc.Format != model.Man || e.DataAtom != atom.B) {
			e.traits |= termName
		}
	case atom.A:
		w.link(dom.Attr(e.Node, "href"), text)
	}
	if e.traits&codeName != 0 {
		w.pending.Code = addSpan(w.pending.Code, span)
	} else if e.traits&termName != 0 {
		w.pending.Marked = addSpan(w.pending.Marked, span)
	}
}

// isPhrase reports whether emphasised text could be a term: two to four plain
// words. A single word is more often stressed than defined.
func isPhrase(text []byte) bool {
	words := 1
	for _, r := range string(text) {
		if r == ' ' {
			words++
		} else if r != '-' && !plain.IsAlphanumeric(r) {
			return false
		}
	}
	return words >= 2 && words <= 4
}

// link records a link that names no other site.
func (w *Walker) link(href string, text []byte) {
	if href == "" || w.flat && href[0] == '#' {
		return
	}
	target, err := url.Parse(strings.TrimSpace(href))
	if err != nil || target.Scheme != "" || target.Host != "" {
		return
	}
	w.doc.Links = append(w.doc.Links, model.Link{
		Path: strings.Clone(target.Path), Anchor: strings.Clone(target.Fragment), Text: plain.Clip(string(text)),
	})
}
