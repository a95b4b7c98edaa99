package pdf

import (
	"iter"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

var chapterLine = regexp.MustCompile(`^(?i:chapter|appendix|part)( \w+)?$`)

// elements yields the pieces as HTML, each with the number of its page. It sets titleNode to the heading that is the title.
func (d *document) elements(pieces []piece, title string, titleNode **html.Node) iter.Seq2[*html.Node, int] {
	sizes, titleAt := d.headingSizes(pieces)
	return func(yield func(*html.Node, int) bool) {
		for i, p := range pieces {
			page, words := p.lines[0].first().page, d.unbroken(p.lines)
			var n *html.Node
			switch {
			case i == titleAt && (title == "" || walk.Letters(title) == walk.Letters((&line{words: words}).text())):
				n = inline(atom.H1, words)
				*titleNode = n
			case chapterLine.MatchString((&line{words: words}).text()) && i+1 < len(pieces) && pieces[i+1].kind == heading:
				continue
			case p.kind == heading && (slices.Contains(sizes, p.lines[0].size) || p.lines[0].size <= headingSize*d.body):
				n = headingOf(words, p.lines[0].size, sizes)
			case p.kind == table:
				n = d.tableOf(p.rows)
			case p.kind == entry:
				description := dom.NewElement(atom.Dd)
				for _, part := range p.body {
					description.AppendChild(d.textOf(part))
				}
				n, page = parentOf(atom.Dl, inline(atom.Dt, words), description), p.body[0].lines[0].first().page
			case p.kind == item || p.kind == listing:
				n = d.textOf(p)
			default:
				// A paragraph that runs on is cut after a sentence, so that each links to the page that it starts on.
				for end := 1; end < len(words); end++ {
					if words[end].page > page && endsSentence(words[end-1].text) && plain.StartsUpperCase(words[end].text) {
						if !yield(inline(atom.P, words[:end]), page) {
							return
						}
						words, page, end = words[end:], words[end].page, 0
					}
				}
				n = inline(atom.P, words)
			}
			if !yield(n, page) {
				return
			}
		}
	}
}

// textOf returns a paragraph, an item or a listing.
func (d *document) textOf(p piece) *html.Node {
	switch p.kind {
	case listing:
		return dom.WithText(atom.Pre, codeOf(p.lines))
	case item:
		return parentOf(atom.Ul, inline(atom.Li, d.unbroken(p.lines)[1:]))
	}
	return inline(atom.P, d.unbroken(p.lines))
}

// headingSizes returns the sizes of headings, largest first, and the piece that looks like the title, or -1.
func (d *document) headingSizes(pieces []piece) (sizes []float64, titleAt int) {
	const shortDocument = 3 // pages; a longer one has a cover, whose large print heads nothing
	titleAt = -1
	counts := tally{}
	for i, p := range pieces {
		if l := p.lines[0]; p.kind == heading && l.size > headingSize*d.body {
			counts[l.size]++
			if l.first().page == 1 && (titleAt < 0 || l.size > pieces[titleAt].lines[0].size) {
				titleAt = i
			}
			if (l.first().page > 1 || len(d.pages) <= shortDocument) && !slices.Contains(sizes, l.size) {
				sizes = append(sizes, l.size)
			}
		}
	}
	slices.Sort(sizes)
	slices.Reverse(sizes)
	if titleAt >= 0 {
		// The first of several chapters is no title.
		if l := pieces[titleAt].lines[0]; sectionNumber.MatchString(l.first().text) || counts[l.size] > 1 && len(d.pages) <= shortDocument {
			titleAt = -1
		}
	}
	return sizes, titleAt
}

func headingOf(words []word, size float64, sizes []float64) *html.Node {
	const deepestNumber = 8
	rank, depth := slices.Index(sizes, size), deepestNumber
	if rank < 0 {
		rank = len(sizes)
	}
	if number := words[0].text; len(words) > 1 && sectionNumber.MatchString(number) {
		words, depth = words[1:], min(strings.Count(strings.TrimSuffix(number, "."), "."), deepestNumber)
	}
	if rank < len(sizes) && depth == deepestNumber {
		depth = 0
	}
	n := inline(atom.H2, words)
	dom.SetAttr(n, "aria-level", strconv.Itoa(1+rank*(deepestNumber+1)+depth))
	return n
}

// unbroken returns the words of some lines, with those that a line's end broke made whole.
func (d *document) unbroken(lines cell) (words []word) {
	for _, l := range lines {
		rest := l.words
		if len(words) > 0 {
			if whole, isBroken := d.mend(words[len(words)-1], rest[0]); isBroken {
				words[len(words)-1].text, rest = whole, rest[1:]
			}
		}
		words = append(words, rest...)
	}
	return words
}

// mend joins the word that ends a line to the next, if they are one. The
// hyphen stays where the rest of the document shows that it belongs.
func (d *document) mend(end, next word) (whole string, isBroken bool) {
	const longestWord = 200
	last, size := utf8.DecodeLastRuneInString(end.text)
	start := end.text[:len(end.text)-size]
	before, _ := utf8.DecodeLastRuneInString(start)
	switch {
	case len(end.text) > longestWord:
		return "", false
	case last == '\u00ad':
		return start + next.text, true
	case unicode.In(last, unicode.Han, unicode.Hiragana, unicode.Katakana), last == '/' && start != "" && (end.isCode || strings.Contains(start, "/")):
		return end.text + next.text, true
	case last != '-' && last != '‐' || !plain.IsAlphanumeric(before) || next.text == "and" || next.text == "or":
		return "", false
	}
	joined, hyphened := d.vocabulary[bare(start+next.text)], d.vocabulary[bare(start+"-"+next.text)]
	// Each half has been counted once here.
	areWords := (len(start) > 3 && d.vocabulary[bare(start)] > 1 || bare(start) == "non") && d.vocabulary[bare(next.text)] > 1
	isName := end.isCode || strings.Contains(start, "-") || !unicode.IsLetter(before) || !plain.StartsLowerCase(next.text)
	if hyphened > joined || joined == 0 && (areWords || isName) {
		return start + "-" + next.text, true
	}
	return start + next.text, true
}

func parentOf(tag atom.Atom, children ...*html.Node) *html.Node {
	n := dom.NewElement(tag)
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

// inline returns an element with the words in it, and each run of code marked.
func inline(tag atom.Atom, words []word) *html.Node {
	n := dom.NewElement(tag)
	for len(words) > 0 {
		count := 1
		for count < len(words) && words[count].isCode == words[0].isCode {
			count++
		}
		// A short word may have the width of code by chance.
		if text := (&line{words: words[:count]}).text(); words[0].isCode && (len(text) > 3 || text[0] == '-') {
			n.AppendChild(dom.WithText(atom.Code, text))
		} else {
			n.AppendChild(dom.NewText(text))
		}
		// Padding around code parts it from its punctuation.
		if count == len(words) || !strings.HasSuffix(words[count-1].text, "(") && strings.Trim(words[count].text, ",.;:)") != "" {
			n.AppendChild(dom.NewText(" "))
		}
		words = words[count:]
	}
	return n
}

// codeOf turns the places of words back into spaces.
func codeOf(lines cell) string {
	const widest = 80
	margin := lines[0].left
	for _, l := range lines {
		margin = min(margin, l.left)
	}
	var code strings.Builder
	for _, l := range lines {
		right := margin
		for i, w := range l.words {
			spaces := int(math.Round((w.left - right) / max(w.font().advance, 1)))
			code.WriteString(strings.Repeat(" ", min(max(spaces, min(i, 1)), widest)) + w.text)
			right = w.right
		}
		code.WriteByte('\n')
	}
	return code.String()
}

func (d *document) tableOf(rows []row) *html.Node {
	n := dom.NewElement(atom.Table)
	for i, r := range rows {
		tr, tag := dom.NewElement(atom.Tr), atom.Td
		if i == 0 && namesColumns(rows) {
			tag = atom.Th
		}
		for _, c := range r {
			tr.AppendChild(inline(tag, d.unbroken(c)))
		}
		// A row with an empty cell has fewer than the header.
		if i > 0 && len(r) != len(rows[0]) && namesColumns(rows) {
			tr = aligned(tr, r, rows[0])
		}
		n.AppendChild(tr)
	}
	return n
}

// aligned moves the cells of a row to the columns whose headings they start under.
func aligned(tr *html.Node, r, header row) *html.Node {
	moved, cells := dom.NewElement(atom.Tr), dom.ChildrenNamed(tr, atom.Td)
	for column := range header {
		td := dom.NewElement(atom.Td)
		for len(r) > 0 && (column == len(header)-1 || r[0][0].left < (header[column][0].right+header[column+1][0].left)/2) {
			dom.Rename(cells[0], atom.Span)
			dom.MoveInto(td, cells[0])
			r, cells = r[1:], cells[1:]
		}
		moved.AppendChild(td)
	}
	return moved
}

// namesColumns reports whether a table's first row is a few plain words to a cell.
func namesColumns(rows []row) bool {
	const maxWords = 4
	return len(rows) > 1 && !slices.ContainsFunc(rows[0], func(c cell) bool {
		text := (&line{words: c.words()}).text()
		return len(c.words()) > maxWords || c[0].isCode || text[0] == '-' || strings.ContainsAny(text, "0123456789._=") || !plain.HasLetter(text)
	})
}
