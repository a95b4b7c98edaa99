package man

import (
	"net/url"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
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
		case n.DataAtom == atom.Div && dom.HasClass(n, "Bd-indent"):
			attachIndented(n)
		case n.DataAtom == atom.Table && dom.HasClass(n, "Nm"):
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
	n = dom.Before(n)
	for n != nil && (n.DataAtom == atom.Br || n.DataAtom == atom.P && dom.SkipBlank(n.FirstChild) == nil) {
		n = dom.Before(n)
	}
	return n
}

// joinList gives each description without a term to the term above it.
func joinList(dl *html.Node) {
	for _, dt := range dom.ChildrenNamed(dl, atom.Dt) {
		if dom.TextOf(dt) != "" {
			continue
		}
		above := previousBlock(dt)
		if above == nil {
			above = previousBlock(dl)
			if isTermParagraph(above) {
				dom.Rename(above, atom.Dt)
				above.Parent.RemoveChild(above)
				dl.InsertBefore(above, dt)
			}
		}
		dl.RemoveChild(dt)
	}
	// Lists that follow each other are one, so that terms can share a description.
	if above := previousBlock(dl); dom.Is(above, atom.Dl) {
		for dl.FirstChild != nil {
			dom.MoveInto(above, dl.FirstChild)
		}
		dl.Parent.RemoveChild(dl)
	}
}

// attachIndented makes an indented block the description of what stands above it.
func attachIndented(block *html.Node) {
	above := previousBlock(block)
	switch {
	case dom.Is(above, atom.Dl):
		dom.Rename(block, atom.Dd)
		dom.MoveInto(above, block)
	case isTermParagraph(above):
		dl := dom.NewElement(atom.Dl)
		block.Parent.InsertBefore(dl, block)
		dom.Rename(above, atom.Dt)
		dom.Rename(block, atom.Dd)
		dom.MoveInto(dl, above)
		dom.MoveInto(dl, block)
	}
}

// isTermParagraph tells an option or name from a sentence that leads in to an indented block.
func isTermParagraph(p *html.Node) bool {
	if !dom.Is(p, atom.P) || dom.TextSize(p) > 2*walk.MaxRowLabelLen {
		return false
	}
	text := dom.TextOf(p)
	if text == "" {
		return false
	}
	if text[0] == '-' && !strings.HasPrefix(text, "- ") && plainWords(p) <= 6 || dom.HasClass(p, "HP") {
		return true
	}
	if strings.ContainsAny(text[len(text)-1:], ".:,;") && !strings.HasSuffix(text, "...") {
		return plainWords(p) == 0 && !strings.HasSuffix(text, ":")
	}
	return plainWords(p) <= 4 && !leadInWords[strings.ToLower(text)]
}

var leadInWords = plain.WordSet(`or and then example examples becomes`)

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
	text := dom.TextOf(table)
	for table.FirstChild != nil {
		table.RemoveChild(table.FirstChild)
	}
	dom.Rename(table, atom.Pre)
	table.AppendChild(dom.NewText(text))
}

// restyle turns bold and italic text into code where it is a flag, a path, a
// variable or the command itself. The rest is emphasis or stands for a noun.
// It also lowers the headings, to leave h1 for the title.
func restyle(root *html.Node, subject string) {
	for n := range root.Descendants() {
		switch n.DataAtom {
		case atom.B, atom.I:
			if text := dom.TextOf(n); strings.EqualFold(text, subject) || looksLikeName(text) || sectionAfter(n) != "" {
				dom.Rename(n, atom.Code)
			}
		case atom.H1, atom.H2:
			dom.Rename(n, dom.HeadingTag(dom.HeadingLevel(n)+1))
		case atom.Var:
			if !looksLikeName(dom.TextOf(n)) {
				dom.Rename(n, atom.I)
			}
		case atom.Span:
			if dom.HasClass(n, "Pa") {
				dom.Rename(n, atom.Code)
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
		if n.DataAtom == atom.A && dom.HasClass(n, "Xr") {
			name, section, _ := strings.Cut(strings.TrimSuffix(dom.TextOf(n), ")"), "(")
			dom.SetAttr(n, "href", url.PathEscape(name+"."+section))
		} else if n.DataAtom == atom.Code && sectionAfter(n) != "" && !dom.Is(n.Parent, atom.A) {
			names = append(names, n)
		}
	}
	for _, name := range names {
		section, link := sectionAfter(name), dom.NewElement(atom.A)
		dom.SetAttr(link, "href", url.PathEscape(dom.TextOf(name)+"."+section))
		name.NextSibling.Data = name.NextSibling.Data[len(section)+2:]
		name.Parent.InsertBefore(link, name)
		dom.MoveInto(link, name)
		link.AppendChild(dom.NewText("(" + section + ")"))
	}
}
