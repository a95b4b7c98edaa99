package read

import (
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// restructure recovers entries from mandoc's HTML. The man macros say only how
// far text is indented, so a term and its description often arrive as
// neighbours, and the later paragraphs of an entry as entries without a term.
func restructure(parent *html.Node) {
	for n := parent.FirstChild; n != nil; {
		next := n.NextSibling
		switch {
		case n.DataAtom == atom.Dl:
			joinList(n)
		case n.DataAtom == atom.Div && hasClass(n, "Bd-indent"):
			attachIndented(n)
		case n.DataAtom == atom.Table && hasClass(n, "Nm"):
			flattenSynopsis(n)
		case n.DataAtom == atom.Br && parent.DataAtom == atom.Pre:
			// mandoc puts one on a line of its own before each indented line.
			if next != nil && next.Type == html.TextNode {
				next.Data = strings.TrimPrefix(next.Data, "\n")
			}
			parent.RemoveChild(n)
		}
		n = next
	}
	for child := range parent.ChildNodes() {
		restructure(child)
	}
}

// previousBlock returns the sibling before n, passing over spacing.
func previousBlock(n *html.Node) *html.Node {
	n = before(n)
	for n != nil && (n.DataAtom == atom.Br || n.DataAtom == atom.P && skipBlank(n.FirstChild) == nil) {
		n = before(n)
	}
	return n
}

// joinList gives each description without a term to the term above it.
func joinList(dl *html.Node) {
	for _, dt := range childrenNamed(dl, atom.Dt) {
		if textOf(dt) != "" {
			continue
		}
		above := previousBlock(dt)
		if above == nil {
			above = previousBlock(dl)
			if isTermParagraph(above) {
				rename(above, atom.Dt)
				above.Parent.RemoveChild(above)
				dl.InsertBefore(above, dt)
			}
		}
		dl.RemoveChild(dt)
	}
	// Lists that follow each other are one, so that terms can share a description.
	if above := previousBlock(dl); is(above, atom.Dl) {
		for dl.FirstChild != nil {
			moveInto(above, dl.FirstChild)
		}
		dl.Parent.RemoveChild(dl)
	}
}

// attachIndented makes an indented block the description of what stands above it.
func attachIndented(block *html.Node) {
	above := previousBlock(block)
	switch {
	case is(above, atom.Dl):
		rename(block, atom.Dd)
		moveInto(above, block)
	case isTermParagraph(above):
		dl := newElement(atom.Dl)
		block.Parent.InsertBefore(dl, block)
		rename(above, atom.Dt)
		rename(block, atom.Dd)
		moveInto(dl, above)
		moveInto(dl, block)
	}
}

// isTermParagraph tells an option or name from a sentence that leads in to an indented block.
func isTermParagraph(p *html.Node) bool {
	if !is(p, atom.P) || textSize(p) > 2*maxRowLabelLen {
		return false
	}
	text := textOf(p)
	if text == "" {
		return false
	}
	if text[0] == '-' && !strings.HasPrefix(text, "- ") && plainWords(p) <= 6 || hasClass(p, "HP") {
		return true
	}
	if strings.ContainsAny(text[len(text)-1:], ".:,;") && !strings.HasSuffix(text, "...") {
		return plainWords(p) == 0 && !strings.HasSuffix(text, ":")
	}
	return plainWords(p) <= 4 && !leadInWords[strings.ToLower(text)]
}

var leadInWords = wordSet(`or and then example examples becomes`)

// plainWords counts the words of p that are neither bold nor italic.
func plainWords(p *html.Node) int {
	count := 0
	for child := range p.ChildNodes() {
		if child.Type != html.TextNode {
			continue
		}
		for word := range strings.FieldsSeq(child.Data) {
			if unicode.IsLetter(rune(word[0])) {
				count++
			}
		}
	}
	return count
}

// flattenSynopsis puts a command and its arguments, which mandoc aligns in a table, on one line.
func flattenSynopsis(table *html.Node) {
	text := textOf(table)
	for table.FirstChild != nil {
		table.RemoveChild(table.FirstChild)
	}
	rename(table, atom.Pre)
	table.AppendChild(newText(text))
}

// restyle turns bold and italic text into code where it is a flag, a path, a
// variable or the command itself. The rest is emphasis or stands for a noun.
// It also lowers the headings, to leave h1 for the title.
func restyle(root *html.Node, subject string) {
	for n := range root.Descendants() {
		switch n.DataAtom {
		case atom.B, atom.I:
			if text := textOf(n); strings.EqualFold(text, subject) || looksLikeName(text) || sectionAfter(n) != "" {
				rename(n, atom.Code)
			}
		case atom.H1, atom.H2:
			rename(n, headingTag(headingLevel(n)+1))
		case atom.Var:
			if !looksLikeName(textOf(n)) {
				rename(n, atom.I)
			}
		case atom.Span:
			if hasClass(n, "Pa") {
				rename(n, atom.Code)
			}
		}
	}
}

func looksLikeName(text string) bool {
	if text == "" || strings.Count(text, " ") > 2 {
		return false
	}
	if strings.ContainsAny(text[:1], "-+/~$%.") {
		return !strings.Contains(text, ", ")
	}
	return !strings.Contains(text, " ") && strings.ContainsAny(strings.TrimRight(text, ".:"), "_/=.$%\\")
}

// sectionAfter returns "1" if n is the name in a reference such as ls(1), and otherwise "".
func sectionAfter(n *html.Node) string {
	next := n.NextSibling
	if next == nil || next.Type != html.TextNode || !strings.HasPrefix(next.Data, "(") {
		return ""
	}
	section, _, closed := strings.Cut(next.Data[1:], ")")
	if !closed || !manSection.MatchString("."+section) {
		return ""
	}
	return section
}

// linkReferences makes each mention such as "ls(1)" a link to "ls.1".
func linkReferences(root *html.Node) {
	var names []*html.Node
	for n := range root.Descendants() {
		if n.DataAtom == atom.A && hasClass(n, "Xr") {
			name, section, _ := strings.Cut(strings.TrimSuffix(textOf(n), ")"), "(")
			setAttr(n, "href", url.PathEscape(name+"."+section))
		} else if n.DataAtom == atom.Code && sectionAfter(n) != "" && !is(n.Parent, atom.A) {
			names = append(names, n)
		}
	}
	for _, name := range names {
		section, link := sectionAfter(name), newElement(atom.A)
		setAttr(link, "href", url.PathEscape(textOf(name)+"."+section))
		name.NextSibling.Data = name.NextSibling.Data[len(section)+2:]
		name.Parent.InsertBefore(link, name)
		moveInto(link, name)
		link.AppendChild(newText("(" + section + ")"))
	}
}
