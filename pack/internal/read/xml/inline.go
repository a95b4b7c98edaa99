package xml

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/dom"
)

// completeInline adds the text that a style sheet would generate.
func completeInline(e xmlElement) {
	wrap := func(opening, closing string) {
		e.node.InsertBefore(dom.NewText(opening), e.node.FirstChild)
		e.node.AppendChild(dom.NewText(closing))
	}
	switch {
	case e.name == "menuchoice" || e.name == "menucascade":
		joinParts(e.node, " → ")
	case e.name == "keycombo":
		joinParts(e.node, "+")
	case e.name == "shortcut":
		wrap(" (", ")")
		dom.SetAttr(e.node, "class", "shortcut")
	case e.name == "manvolnum":
		wrap("(", ")")
	case e.name == "quote" || e.name == "q":
		wrap("“", "”")
	case e.name == "refname" || e.name == "member":
		wrap("", " ")
	case e.role == roleLink && e.node.FirstChild == nil:
		e.node.AppendChild(dom.NewText(strings.TrimPrefix(dom.Attr(e.node, "href"), "#")))
	}
}

// joinParts puts a separator between the items of a menu path or the keys of a
// chord. A menu's shortcut is written first and shown last.
func joinParts(n *html.Node, separator string) {
	var parts, shortcuts []*html.Node
	for _, child := range slices.Collect(n.ChildNodes()) {
		if n.RemoveChild(child); dom.HasClass(child, "shortcut") {
			shortcuts = append(shortcuts, child)
		} else if !dom.IsBlank(child) {
			parts = append(parts, child)
		}
	}
	for i, part := range slices.Concat(parts, shortcuts) {
		if i > 0 && i < len(parts) {
			n.AppendChild(dom.NewText(separator))
		}
		n.AppendChild(part)
	}
}
