package walk

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

const (
	maxColumns     = 1000 // the most that browsers let one cell span
	maxHeaderRows  = 4
	MaxRowLabelLen = 200 // a longer first cell is prose, not a name
)

// grid is what a table's earlier rows tell about the next.
type grid struct {
	columns []string // the heading of each column
	// stacked holds the parts of a heading that stands for several paragraphs
	// of each cell, such as "Function", "Description", "Example".
	stacked    []string
	covered    []int // for each column, the row that a cell from above reaches to
	headerRows int
	row        int    // counted from 0
	label      string // of the row above, which holds while its first cell spans
}

// cell is a td or th and the columns [from, to) that it takes.
type cell struct {
	*html.Node
	from, to int
}

func (w *Walker) table(e *element) {
	var rows []*html.Node
	for child := range e.ChildNodes() {
		switch child.DataAtom {
		case atom.Tr:
			rows = append(rows, child)
		case atom.Thead, atom.Tbody, atom.Tfoot:
			if group := describe(child); w.admit(&group) {
				rows = append(rows, dom.ChildrenNamed(child, atom.Tr)...)
			}
		}
	}
	arrangesBox := w.inBox && w.taken == w.boxStart && len(rows) <= 2 // an icon beside a note
	if arrangesBox || isLayoutTable(e, rows) {
		w.children(e.Node)
		return
	}
	for child := range e.ChildNodes() {
		if !slices.Contains([]atom.Atom{atom.Tr, atom.Thead, atom.Tbody, atom.Tfoot}, child.DataAtom) {
			w.node(child)
		}
	}
	var g grid
	for i, row := range rows {
		g.row = i
		cells := g.place(row)
		if tr := describe(row); len(cells) == 0 || !w.admit(&tr) {
			continue
		} else if isHeaderRow(row, cells) && len(rows) > 1 {
			g.nameColumns(cells)
		} else {
			w.row(&tr, cells, &g)
		}
	}
}

// isLayoutTable recognises a table that only arranges things on the page.
func isLayoutTable(table *element, rows []*html.Node) bool {
	if table.role == "presentation" || table.role == "none" || len(rows) == 0 {
		return true
	}
	if len(dom.ChildrenNamed(rows[0], atom.Th)) > 0 || dom.Is(rows[0].Parent, atom.Thead) {
		return len(rows) <= 2 && len(dom.ChildrenNamed(rows[0], atom.Th, atom.Td)) == 1 && len(dom.ChildrenNamed(rows[len(rows)-1], atom.Td)) == 0
	}
	return nil != dom.Find(table.Node, func(n *html.Node) bool {
		return dom.IsHeading(n) || n.DataAtom == atom.Table || len(rows) == 1 && n.DataAtom == atom.Pre
	})
}

func isHeaderRow(row *html.Node, cells []cell) bool {
	if dom.Is(row.Parent, atom.Thead) {
		return true
	}
	if dom.Before(row) != nil {
		return false
	}
	for i, c := range cells {
		if c.DataAtom != atom.Th && (i > 0 || dom.TextSize(c.Node) > 0) && !isAllBold(c.Node) {
			return false
		}
	}
	return len(cells) > 1 || cells[0].DataAtom == atom.Th
}

func isAllBold(n *html.Node) bool {
	only := dom.SkipBlank(n.FirstChild)
	return (dom.Is(only, atom.B) || dom.Is(only, atom.Strong)) && dom.SkipBlank(only.NextSibling) == nil
}

// place assigns a row's cells to columns, around those that reach down from above.
func (g *grid) place(row *html.Node) []cell {
	var cells []cell
	column := 0
	for _, n := range dom.ChildrenNamed(row, atom.Td, atom.Th) {
		for column < len(g.covered) && g.covered[column] > g.row {
			column++
		}
		c := cell{n, column, min(column+spanOf(n, "colspan"), maxColumns)}
		reach := g.row + spanOf(n, "rowspan")
		for ; column < c.to; column++ {
			if column == len(g.covered) {
				g.covered = append(g.covered, 0)
			}
			g.covered[column] = reach
		}
		cells = append(cells, c)
	}
	return cells
}

func spanOf(n *html.Node, name string) int {
	value, ok := dom.Lookup(n, name)
	if !ok {
		return 1
	}
	span, _ := strconv.Atoi(value)
	return min(max(span, 1), maxColumns)
}

// nameColumns takes column headings from a header row. Under an earlier header
// row they are joined: "Limit" over "Soft" and "Hard" gives "Limit Soft".
func (g *grid) nameColumns(cells []cell) {
	if paragraphs := dom.ChildrenNamed(cells[0].Node, atom.P); len(paragraphs) > 1 {
		for _, p := range paragraphs {
			g.stacked = append(g.stacked, plain.Clip(shownText(p)))
		}
		if len(cells) == 1 {
			return
		}
	}
	if g.headerRows++; g.headerRows > maxHeaderRows {
		return
	}
	g.columns = append(g.columns, make([]string, len(g.covered)-len(g.columns))...)
	for _, c := range cells {
		name := shownText(c.Node)
		for column := c.from; column < c.to; column++ {
			g.columns[column] = plain.Clip(strings.TrimSpace(g.columns[column] + " " + plain.Clip(name)))
		}
	}
}

func (g *grid) heading(c cell) string {
	if c.from < len(g.columns) {
		return g.columns[c.from]
	}
	return ""
}

func (w *Walker) row(tr *element, cells []cell, g *grid) {
	outer := w.Enter()
	weight := w.weight
	if tr.weight > 0 {
		w.weight = tr.weight
	}
	if w.isPlace(tr) {
		w.setAnchor(tr.id)
	}
	w.kind = model.Cell
	first := cells[0]
	switch {
	case len(g.stacked) > 0 && (len(cells) == 1 || first.from == 0 && len(dom.ChildrenNamed(first.Node, atom.P)) > 1):
		w.stackedCell(first.Node, g.stacked)
		cells = cells[1:]
	case first.from > 0 && g.label != "":
		w.openLabel(g.label)
	case len(cells) > 1 && isRowLabel(first.Node):
		w.column = g.heading(first)
		term := w.term(first.Node)
		if g.label = term.Text; g.label != "" {
			w.openEntry([]model.Block{term})
		}
		cells = cells[1:]
	default:
		g.label = ""
		w.sectionOpen, w.resumed = false, false
	}
	for _, c := range cells {
		w.column = g.heading(c)
		w.node(c.Node)
	}
	w.Leave(outer)
	w.sectionOpen, w.resumed = false, true
	w.weight = weight
}

func isRowLabel(n *html.Node) bool {
	holdsBlocks := func(n *html.Node) bool {
		return n.DataAtom == atom.Pre || n.DataAtom == atom.Li || n.DataAtom == atom.Dl || n.DataAtom == atom.Table
	}
	return dom.TextSize(n) <= MaxRowLabelLen && dom.Find(n, holdsBlocks) == nil
}

// stackedCell reads a cell that holds a whole entry: one or more signatures,
// which share a class, then a description, then examples made only of code.
func (w *Walker) stackedCell(td *html.Node, headings []string) {
	var terms []model.Block
	n := dom.SkipBlank(td.FirstChild)
	w.column = headings[0]
	for first := n; dom.Is(n, atom.P); n = dom.SkipBlank(n.NextSibling) {
		if class := dom.Attr(n, "class"); n != first && (class == "" || class != dom.Attr(first, "class")) {
			break
		}
		if term := w.term(n); term.Text != "" {
			terms = append(terms, term)
		}
	}
	if len(terms) > 0 {
		w.openEntry(terms)
	}
	for ; n != nil; n = n.NextSibling {
		w.column = headings[1]
		if n.Type == html.ElementNode && !hasProse(n) {
			w.column = headings[len(headings)-1]
		}
		w.node(n)
	}
}

// hasProse reports whether n has words outside code.
func hasProse(n *html.Node) bool {
	if n.Type == html.TextNode {
		return plain.HasLetter(n.Data)
	}
	if n.DataAtom == atom.Code || n.DataAtom == atom.Pre {
		return false
	}
	for child := range n.ChildNodes() {
		if hasProse(child) {
			return true
		}
	}
	return false
}
