package render

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/walk"
)

// media are the elements that may load a file.
var media = []string{"img", "video", "audio", "source"}

// embeddedImage matches a data: address of an image. In an img, not even an SVG runs scripts.
var embeddedImage = regexp.MustCompile(`^data:image/(png|jpeg|gif|webp|avif|svg\+xml)[;,]`)

var warningKinds = strings.Fields("warning caution danger error important attention failure bug deprecated")

// classOf returns the class that page.css has for what a reader made of node. A source's own classes mean nothing here.
func classOf(node *html.Node) string {
	_, isTitle := dom.Lookup(node, walk.TitleAttribute)
	switch kind, isBox := dom.Lookup(node, walk.BoxAttribute); {
	case isTitle:
		return "box-title"
	case isBox && slices.Contains(warningKinds, kind):
		return "box warning"
	case isBox:
		return "box"
	case strings.Contains(strings.ReplaceAll(dom.Attr(node, "style"), " ", ""), "text-decoration:line-through"):
		return "withdrawn"
	}
	for _, class := range []string{"badge", "code-title", "katex-html"} {
		if dom.HasClass(node, class) {
			return class
		}
	}
	return ""
}

// writeStandIn writes something harmless for an element that a reader could operate, or that has another name here.
func (w *articleWriter) writeStandIn(node *html.Node) bool {
	switch node.DataAtom {
	case atom.Input:
		if _, checked := dom.Lookup(node, "checked"); checked && dom.Attr(node, "type") == "checkbox" {
			w.out.WriteString(`<input type="checkbox" checked disabled aria-label="Done">`)
		} else if dom.Attr(node, "type") == "checkbox" {
			w.out.WriteString(`<input type="checkbox" disabled aria-label="Not done">`)
		}
	case atom.Iframe: // most often a video on another site
		if address, safe := w.resolve(dom.Attr(node, "src")); safe {
			w.writeLink(address, cmp.Or(dom.Attr(node, "title"), address))
		}
	case atom.Strike:
		dom.Rename(node, atom.S)
		w.write(node, false)
	default:
		return false
	}
	return true
}
