package read

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

func lookup(n *html.Node, key string) (string, bool) {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val, true
		}
	}
	return "", false
}

func attr(n *html.Node, key string) string {
	value, _ := lookup(n, key)
	return value
}

func setAttr(n *html.Node, key, value string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
	n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
}

// directiveName returns "body" for data-quoth-body or data-pagefind-body, and so on.
func directiveName(key string) string {
	if !strings.HasPrefix(key, "data-") {
		return ""
	}
	for _, prefix := range [...]string{"data-quoth-", "data-pagefind-"} {
		if name, ok := strings.CutPrefix(key, prefix); ok {
			return name
		}
	}
	return ""
}

func hasClass(n *html.Node, name string) bool {
	for class := range strings.FieldsSeq(attr(n, "class")) {
		if class == name {
			return true
		}
	}
	return false
}

func newElement(tag atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
}

func newText(text string) *html.Node {
	return &html.Node{Type: html.TextNode, Data: text}
}

func withText(tag atom.Atom, text string) *html.Node {
	n := newElement(tag)
	n.AppendChild(newText(text))
	return n
}

func rename(n *html.Node, tag atom.Atom) {
	n.DataAtom, n.Data = tag, tag.String()
}

func moveInto(parent, n *html.Node) {
	n.Parent.RemoveChild(n)
	parent.AppendChild(n)
}

func isBlank(n *html.Node) bool {
	return n.Type != html.ElementNode && (n.Type != html.TextNode || strings.TrimSpace(n.Data) == "")
}

// skipBlank returns n or the first sibling after it that is an element or holds text.
func skipBlank(n *html.Node) *html.Node {
	for n != nil && isBlank(n) {
		n = n.NextSibling
	}
	return n
}

// before returns the nearest earlier sibling that is an element or holds text.
func before(n *html.Node) *html.Node {
	n = n.PrevSibling
	for n != nil && isBlank(n) {
		n = n.PrevSibling
	}
	return n
}

func is(n *html.Node, tag atom.Atom) bool {
	return n != nil && n.DataAtom == tag
}

// find returns the first node below n that matches.
func find(n *html.Node, matches func(*html.Node) bool) *html.Node {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if matches(child) {
			return child
		}
		if found := find(child, matches); found != nil {
			return found
		}
	}
	return nil
}

func childrenNamed(n *html.Node, tags ...atom.Atom) []*html.Node {
	var children []*html.Node
	for child := range n.ChildNodes() {
		for _, tag := range tags {
			if child.DataAtom == tag {
				children = append(children, child)
			}
		}
	}
	return children
}

// eachText visits the text below n that a reader could see.
func eachText(n *html.Node, visit func(string)) {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		switch {
		case child.Type == html.TextNode:
			visit(child.Data)
		case child.DataAtom == atom.Br:
			visit(" ")
		case layoutOf(child) != unseen:
			eachText(child, visit)
		}
	}
}

func textOf(n *html.Node) string {
	var l line
	eachText(n, l.add)
	return string(l.text)
}

// textSize is a quick measure of how much text n holds.
func textSize(n *html.Node) int {
	size := 0
	eachText(n, func(s string) { size += len(strings.TrimSpace(s)) })
	return size
}

// headingLevel returns 1 to 6, or 0 if n is not a heading.
func headingLevel(n *html.Node) int {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return int(n.Data[1] - '0')
	}
	return 0
}

// headingTag returns the tag for a level; those past 6 share h6.
func headingTag(level int) atom.Atom {
	return [...]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}[min(level, 6)-1]
}

func isHeading(n *html.Node) bool { return headingLevel(n) > 0 }

// layout is how an element takes part in the flow of text.
type layout uint8

const (
	inline layout = iota
	boxed         // separates words and blocks
	unseen        // holds no text of the page
)

func layoutOf(n *html.Node) layout { return layoutOfTag(n.DataAtom) }

func layoutOfTag(tag atom.Atom) layout {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Dir, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption,
		atom.Figure, atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Header, atom.Hgroup, atom.Hr, atom.Legend, atom.Li, atom.Listing, atom.Main, atom.Menu,
		atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Tbody,
		atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul, atom.Xmp:
		return boxed
	case atom.Annotation, atom.Audio, atom.Canvas, atom.Datalist, atom.Dialog, atom.Head, atom.Iframe,
		atom.Noembed, atom.Noframes, atom.Noscript, atom.Object, atom.Rp, atom.Rt, atom.Script,
		atom.Select, atom.Style, atom.Svg, atom.Template, atom.Textarea, atom.Title, atom.Video:
		return unseen
	}
	return inline
}
