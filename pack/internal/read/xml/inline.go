package xml

import (
	"encoding/xml"
	"slices"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
)

// complete adds the text that a style sheet would generate.
func (r *xmlReader) complete(e xmlElement) {
	if e.streamed || e.node.DataAtom == atom.Img {
		return
	}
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
	case e.name == "cmdsynopsis":
		joinParts(e.node, " ")
	case e.name == "funcprototype":
		joinPrototype(e.node)
	case e.name == "group" || e.name == "arg":
		r.completeArgument(e)
	case e.name == "optional":
		wrap("[", "]")
	case e.name == "void":
		wrap("void", "")
	case e.name == "varargs":
		wrap("...", "")
	case e.name == "image" && xmlAttr(e.start, "alt") != "":
		e.node.AppendChild(imageFor(xmlAttr(e.start, "alt")))
	case e.node.FirstChild != nil || e.name == "image":
	case xmlAttr(e.start, "keyref") != "":
		e.node.AppendChild(dom.NewText(r.library.keyText(xmlAttr(e.start, "keyref"))))
	case e.role == roleLink:
		e.node.AppendChild(dom.NewText(r.library.linkText(e.start, e.file)))
	}
}

// completeArgument brackets a part of a command's synopsis.
func (r *xmlReader) completeArgument(e xmlElement) {
	if e.name == "group" {
		joinParts(e.node, " | ")
	}
	opening, closing := "[", "]"
	switch choice := xmlAttr(e.start, "choice"); {
	case choice == "plain", choice == "" && r.open[len(r.open)-1].name == "group":
		opening, closing = "", ""
	case choice == "req":
		opening, closing = "{", "}"
	}
	if xmlAttr(e.start, "rep") == "repeat" {
		closing = "..." + closing
	}
	e.node.InsertBefore(dom.NewText(opening), e.node.FirstChild)
	e.node.AppendChild(dom.NewText(closing))
}

func isSynopsisPart(name string) bool { return name == "arg" || name == "group" || name == "sbr" }

// joinPrototype writes a function's name and parameters as C does.
func joinPrototype(n *html.Node) {
	joinParts(n, ", ")
	if n.FirstChild != nil && n.FirstChild.NextSibling != nil {
		n.FirstChild.NextSibling.Data = "("
		n.AppendChild(dom.NewText(");"))
	}
}

// tagOfInline returns the HTML element for raised, lowered or struck-out text, or 0.
func tagOfInline(start xml.StartElement) atom.Atom {
	switch name, style := start.Name.Local, xmlAttr(start, "role")+xmlAttr(start, "outputclass"); {
	case name == "superscript" || name == "sup":
		return atom.Sup
	case name == "subscript" || name == "sub":
		return atom.Sub
	case name == "line-through" || style == "strikethrough" || style == "line-through" || style == "del":
		return atom.Del
	}
	return 0
}

// isWithheld recognises a draft, and text that a revision has deleted.
func isWithheld(start xml.StartElement) bool {
	status := xmlAttr(start, "status")
	return status == "draft" || status == "deleted" || xmlAttr(start, "revisionflag") == "deleted"
}

func imageFor(alt string) *html.Node {
	image := dom.NewElement(atom.Img)
	dom.SetAttr(image, "alt", alt)
	return image
}

func (r *xmlReader) inKeywords() bool {
	parent := r.open[len(r.open)-1].name
	return (parent == "keywordset" || parent == "keywords") && !slices.ContainsFunc(r.open, func(e xmlElement) bool { return isWithheld(e.start) })
}

// setAside takes a keyword for the page, or puts an image's text where the image stands.
func (r *xmlReader) setAside(e xmlElement) {
	if e.name == "keyword" {
		r.page.AddKeyword(dom.TextOf(e.node))
		return
	}
	parent := &r.open[len(r.open)-1]
	if parent.node.DataAtom == atom.Img {
		return
	}
	if parent.name != "image" && parent.name != "inlinemediaobject" || parent.node.Parent == nil || dom.SkipBlank(parent.node.FirstChild) != nil {
		parent.node.AppendChild(imageFor(dom.TextOf(e.node)))
		return
	}
	parent.node.FirstChild, parent.node.LastChild = nil, nil
	dom.Rename(parent.node, atom.Img)
	dom.SetAttr(parent.node, "alt", dom.TextOf(e.node))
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
