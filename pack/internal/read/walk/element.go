package walk

import (
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
)

// element is a node with the attributes that matter, read once.
type element struct {
	*html.Node
	layout          dom.Layout
	traits          traits
	id, role        string
	hidden, ignored bool
	withdrawn       bool    // struck out
	indexed         string  // the attributes whose values count as text
	weight          float64 // 0 if not given
}

func describe(n *html.Node) element {
	e := element{Node: n, layout: dom.LayoutOf(n)}
	e.withdrawn = n.DataAtom == atom.Del || n.DataAtom == atom.S || n.DataAtom == atom.Strike
	for i := range n.Attr {
		switch key, value := n.Attr[i].Key, n.Attr[i].Val; key {
		case "class":
			e.traits |= traitsOf(value)
		case "id":
			e.id = value
		case "name":
			if n.DataAtom == atom.A && e.id == "" {
				e.id = value
			}
		case "role":
			e.role = value
		case "hidden":
			e.hidden = e.hidden || value != "until-found"
		case "aria-hidden":
			e.hidden = e.hidden || value == "true"
		case "style":
			style := strings.ReplaceAll(value, " ", "")
			e.hidden = e.hidden || strings.Contains(style, "display:none")
			e.withdrawn = e.withdrawn || strings.Contains(style, "line-through")
			if e.layout == dom.Inline && strings.Contains(style, "user-select:none") {
				e.traits |= furniture // a line number or a prompt
			}
		default:
			e.readDirective(dom.DirectiveName(key), value)
		}
	}
	switch e.role {
	case "tabpanel":
		e.traits |= tabPanel
	case "tablist":
		e.traits |= tabList
	case "alert", "note":
		e.traits |= admonition
	}
	return e
}

// The range of weights that markup may give, as in Pagefind.
const minBlockWeight, maxBlockWeight = 0.01, 10

func (e *element) readDirective(name, value string) {
	switch name {
	case "ignore":
		e.ignored = true
	case "index-attrs":
		e.indexed = value
	case "box":
		e.traits |= madeBox
	case "weight":
		if weight, err := strconv.ParseFloat(strings.TrimSpace(value), 64); err == nil && weight >= 0 {
			e.weight = min(max(weight, minBlockWeight), maxBlockWeight)
		}
	}
}

// IsHidden reports whether the author has hidden n for good, unlike a tab or a fold that a reader can open.
func IsHidden(n *html.Node) bool {
	e := describe(n)
	return e.hidden && e.traits&(tabPanel|foldable) == 0 && dom.Attr(n, "aria-hidden") == ""
}
