// Package dom builds and inspects HTML trees.
package dom

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/plain"
)

func Lookup(n *html.Node, key string) (string, bool) {
	for i := range n.Attr {
		if n.Attr[i].Key == key {
			return n.Attr[i].Val, true
		}
	}
	return "", false
}

func Attr(n *html.Node, key string) string {
	value, _ := Lookup(n, key)
	return value
}

func SetAttr(n *html.Node, key, value string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
	n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
}

// DirectiveName returns "body" for data-quoth-body or data-pagefind-body, and so on.
func DirectiveName(key string) string {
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

func HasClass(n *html.Node, name string) bool {
	for class := range strings.FieldsSeq(Attr(n, "class")) {
		if class == name {
			return true
		}
	}
	return false
}

func NewElement(tag atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
}

func NewText(text string) *html.Node {
	return &html.Node{Type: html.TextNode, Data: text}
}

func WithText(tag atom.Atom, text string) *html.Node {
	n := NewElement(tag)
	n.AppendChild(NewText(text))
	return n
}

func Rename(n *html.Node, tag atom.Atom) {
	n.DataAtom, n.Data = tag, tag.String()
}

func MoveInto(parent, n *html.Node) {
	n.Parent.RemoveChild(n)
	parent.AppendChild(n)
}

func IsBlank(n *html.Node) bool {
	return n.Type != html.ElementNode && (n.Type != html.TextNode || strings.TrimSpace(n.Data) == "")
}

// SkipBlank returns n or the first sibling after it that is an element or holds text.
func SkipBlank(n *html.Node) *html.Node {
	for n != nil && IsBlank(n) {
		n = n.NextSibling
	}
	return n
}

// Before returns the nearest earlier sibling that is an element or holds text.
func Before(n *html.Node) *html.Node {
	n = n.PrevSibling
	for n != nil && IsBlank(n) {
		n = n.PrevSibling
	}
	return n
}

func Is(n *html.Node, tag atom.Atom) bool {
	return n != nil && n.DataAtom == tag
}

// Find returns the first node below n that matches.
func Find(n *html.Node, matches func(*html.Node) bool) *html.Node {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		if matches(child) {
			return child
		}
		if found := Find(child, matches); found != nil {
			return found
		}
	}
	return nil
}

func ChildrenNamed(n *html.Node, tags ...atom.Atom) []*html.Node {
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
		case LayoutOf(child) != Unseen:
			eachText(child, visit)
		}
	}
}

func TextOf(n *html.Node) string {
	var l plain.Line
	eachText(n, l.Add)
	return string(l.Bytes)
}

// TextSize is a quick measure of how much text n holds.
func TextSize(n *html.Node) int {
	size := 0
	eachText(n, func(s string) { size += len(strings.TrimSpace(s)) })
	return size
}

// HeadingLevel returns 1 to 6, or 0 if n is not a heading.
func HeadingLevel(n *html.Node) int {
	switch n.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return int(n.Data[1] - '0')
	}
	return 0
}

// HeadingTag returns the tag for a level; those past 6 share h6.
func HeadingTag(level int) atom.Atom {
	return [...]atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}[min(level, 6)-1]
}

func IsHeading(n *html.Node) bool { return HeadingLevel(n) > 0 }

// Layout is how an element takes part in the flow of text.
type Layout uint8

const (
	Inline Layout = iota
	Boxed         // separates words and blocks
	Unseen        // holds no text of the page
)

func LayoutOf(n *html.Node) Layout { return layoutOfTag(n.DataAtom) }

func layoutOfTag(tag atom.Atom) Layout {
	switch tag {
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Dir, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption,
		atom.Figure, atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Header, atom.Hgroup, atom.Hr, atom.Legend, atom.Li, atom.Listing, atom.Main, atom.Menu,
		atom.Nav, atom.Ol, atom.P, atom.Pre, atom.Section, atom.Summary, atom.Table, atom.Tbody,
		atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr, atom.Ul, atom.Xmp:
		return Boxed
	case atom.Annotation, atom.Audio, atom.Canvas, atom.Datalist, atom.Dialog, atom.Head, atom.Iframe,
		atom.Noembed, atom.Noframes, atom.Noscript, atom.Object, atom.Rp, atom.Rt, atom.Script,
		atom.Select, atom.Style, atom.Svg, atom.Template, atom.Textarea, atom.Title, atom.Video:
		return Unseen
	}
	return Inline
}
