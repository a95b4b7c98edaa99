package read

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Menus that no name or role gives away are known by being made of links.

// isContentsList recognises a list of nothing but links into the site. One
// that a sentence introduces with a colon is that sentence's object, and stays.
func (w *walker) isContentsList(list *html.Node) bool {
	var links linkCount
	if w.kind == Item || w.kind == Cell || len(w.labels) > 0 || !onlyLocalLinks(list, &links) ||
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
			if hasLetter(child.Data) {
				return false
			}
		case child.DataAtom == atom.A:
			href := attr(child, "href")
			if strings.Contains(href, "//") || href == "" && hasLetter(textOf(child)) {
				return false
			}
			links.all++
			if strings.HasPrefix(href, "#") || strings.Contains(href, "/tags/") {
				links.telling++
			}
		case layoutOf(child) != unseen && !onlyLocalLinks(child, links):
			return false
		}
	}
	return true
}

var pagerRelations = wordSet(`next prev previous up`)

// isPager recognises a line such as "Next: Lists, Previous: Numbers, Up: Types".
func isPager(line *html.Node) bool {
	const maxCaptions = 40
	for child := range line.ChildNodes() {
		if child.DataAtom == atom.A && pagerRelations[attr(child, "rel")] {
			return proseSize(line) <= maxCaptions && !strings.HasSuffix(textOf(line), ".")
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
		for _, row := range childrenNamed(group, atom.Tr) {
			if rows++; rows > 1 && table.traits&(frame|listing) == 0 {
				return false
			}
			for _, cell := range childrenNamed(row, atom.Td) {
				if !onlyLocalLinks(cell, &links) {
					return false
				}
			}
		}
	}
	return links.all >= 3
}
