package walk

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

// Menus that no name or role gives away are known by being made of links.

// isContentsList recognises a list of nothing but links into the site. One
// that a sentence introduces with a colon is that sentence's object, and stays.
func (w *Walker) isContentsList(list *html.Node) bool {
	var links linkCount
	if w.kind == model.Item || w.kind == model.Cell || len(w.labels) > 0 || !onlyLocalLinks(list, &links) ||
		links.all < 2 && links.telling == 0 {
		return false
	}
	w.flush()
	leadIn := w.last().Text
	return !strings.HasSuffix(leadIn, ":") || strings.Count(leadIn, " ") < 3
}

type linkCount struct {
	all     int
	telling int // links within the page or to a tag's page, of which one makes a list a menu
}

func onlyLocalLinks(n *html.Node, links *linkCount) bool {
	for child := n.FirstChild; child != nil; child = child.NextSibling {
		switch {
		case child.Type == html.TextNode:
			if plain.HasLetter(child.Data) {
				return false
			}
		case child.DataAtom == atom.A:
			href := dom.Attr(child, "href")
			if strings.Contains(href, "//") || href == "" && plain.HasLetter(dom.TextOf(child)) {
				return false
			}
			links.all++
			if strings.HasPrefix(href, "#") || strings.Contains(href, "/tags/") {
				links.telling++
			}
		case dom.LayoutOf(child) != dom.Unseen && !onlyLocalLinks(child, links):
			return false
		}
	}
	return true
}

var pagerRelations = plain.WordSet(`next prev previous up`)

// isPager recognises a line such as "Next: Lists, Previous: Numbers, Up: Types".
func isPager(line *html.Node) bool {
	const maxCaptions = 40
	for child := range line.ChildNodes() {
		if child.DataAtom == atom.A && pagerRelations[dom.Attr(child, "rel")] {
			return ProseSize(line) <= maxCaptions && !strings.HasSuffix(dom.TextOf(line), ".")
		}
	}
	return false
}

// isLinkTable recognises a bar of buttons or a back-of-book index. Any other
// table of links may pair one thing with another, which is an answer.
func isLinkTable(table *element) bool {
	var links linkCount
	rows := 0
	for group := range table.ChildNodes() {
		for _, row := range dom.ChildrenNamed(group, atom.Tr) {
			if rows++; rows > 1 && table.traits&(frame|listing) == 0 {
				return false
			}
			for _, cell := range dom.ChildrenNamed(row, atom.Td) {
				if !onlyLocalLinks(cell, &links) {
					return false
				}
			}
		}
	}
	return links.all >= 3
}
