package pdf

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"quoth/pack/internal/read/plain"
)

type kind uint8

const (
	paragraph kind = iota
	item
	listing
	heading
	entry // a term, and the description that hangs below it
	table
)

// piece is a paragraph, or the like.
type piece struct {
	kind  kind
	lines cell
	body  []piece // of an entry, whose one line is its term
	rows  []row
}

func (p *piece) lastLine() *line { return p.lines[len(p.lines)-1] }

// headingSize is how much taller than running text a line must be to be a heading for that alone.
const headingSize = 1.12

const maxHeadingWords, maxTermWords = 20, 8

func endsSentence(text string) bool {
	text = strings.TrimRight(text, `"')]”’`)
	return strings.HasSuffix(text, "。") || text != "" && strings.ContainsAny(text[len(text)-1:], ".!?:")
}

// layOut groups all the lines into pieces.
func (d *document) layOut() (pieces []piece) {
	for _, page := range d.pages {
		rows := d.withoutContents(rowsOf(page))
		for i := 0; i < len(rows); i++ {
			last := &piece{kind: heading, lines: cell{{words: []word{{}}}}}
			if len(pieces) > 0 {
				last = &pieces[len(pieces)-1]
			}
			l := rows[i].joined()
			switch {
			case last.kind == table && d.joinsTable(last, rows[i:]):
			case len(rows[i]) > 1 && l.size <= headingSize*d.body:
				pieces = append(pieces, piece{kind: table, rows: rows[i : i+1 : i+1], lines: cell{l}})
			case d.continues(last, l):
				last.lines = append(last.lines, l)
			default:
				pieces = append(pieces, piece{kind: d.kindOf(l), lines: cell{l}})
			}
		}
	}
	d.findSmallHeadings(pieces)
	return d.withEntries(pieces)
}

func (d *document) kindOf(l *line) kind {
	switch {
	case l.isCode:
		return listing
	case l.size > headingSize*d.body && len(l.words) <= maxHeadingWords && plain.HasLetter(l.text()):
		return heading
	case len(l.words) > 1 && bullet.MatchString(l.first().text):
		return item
	}
	return paragraph
}

// isClose reports whether a line comes straight below another.
func (d *document) isClose(above, l *line) bool {
	step := l.middle() - above.middle()
	return above.last().page == l.first().page && step > 0 && step < 1.3*d.leading*max(l.size/d.body, 1)
}

func (d *document) continues(p *piece, l *line) bool {
	above, own := p.lastLine(), d.kindOf(l)
	// Below the last line of a page or a column comes the first of the next.
	isNextColumn := above.last().page != l.first().page || l.bottom <= above.top
	isOpen := !endsSentence(above.last().text)
	hadRoom := above.right+l.first().width()+above.size < max(above.margin, l.margin)
	switch {
	case p.kind == table:
		return false
	case p.kind == listing:
		return l.isCode && !isNextColumn && l.middle()-above.middle() < 2.2*d.leading
	case p.kind == heading || own == heading:
		return p.kind == own && above.size == l.size && d.isClose(above, l) && !sectionNumber.MatchString(l.first().text)
	case isNextColumn:
		return isOpen && own == paragraph && math.Abs(l.size-above.size) < 0.5 && (plain.StartsLowerCase(l.first().text) || len(above.words) > 7)
	case !d.isClose(above, l):
		return false
	case own == item: // a line of prose may start with a dash or a number by chance
		return isOpen && !hadRoom && p.kind != item && len(above.words) > 7 && l.first().text != "•"
	case own == listing:
		return isOpen && !hadRoom
	case l.left < above.left-above.size && (len(p.lines) > 1 || !isOpen && len(l.words) <= maxTermWords):
		return false
	case l.left > above.left+above.size && p.kind != item && (!isOpen || hadRoom):
		return false
	case isOpen:
		return !hadRoom || len(above.words) > 4 || len(p.lines) > 1 || plain.StartsLowerCase(l.first().text)
	}
	return !hadRoom || !plain.StartsUpperCase(l.first().text)
}

// withEntries puts under each option or term the pieces that hang below it. On a new page the term is repeated.
func (d *document) withEntries(pieces []piece) (kept []piece) {
	for i := 0; i < len(pieces); i++ {
		term := pieces[i]
		if i+1 == len(pieces) || !d.hangsBelow(&term, &pieces[i+1]) {
			kept = append(kept, term)
			continue
		}
		if text := term.lines[0].text(); term.kind == paragraph && capitals.MatchString(text) { // as in a man page
			kept = append(kept, piece{kind: heading, lines: term.lines})
			continue
		}
		margin, page := pieces[i+1].lines[0].left-2, 0
		for ; i+1 < len(pieces) && pieces[i+1].kind <= listing && pieces[i+1].lines[0].left > margin && pieces[i+1].lines[0].left < margin+8*d.body; i++ {
			if next := pieces[i+1].lines[0].first().page; next != page {
				kept, page = append(kept, piece{kind: entry, lines: term.lines}), next
			}
			kept[len(kept)-1].body = append(kept[len(kept)-1].body, pieces[i+1])
		}
	}
	return kept
}

var capitals = regexp.MustCompile(`^[A-Z][A-Z ]{3,}$`)

func (d *document) hangsBelow(p, below *piece) bool {
	term, l := p.lines[0], below.lines[0]
	step := l.middle() - term.middle()
	isTerm := (p.kind == paragraph || p.kind == listing) && len(p.lines) == 1 && len(term.words) <= maxTermWords &&
		!endsSentence(term.last().text) && term.first().text != "#" && term.first().text != "$"
	return isTerm && below.kind == paragraph && term.first().page == l.first().page && step > 0 && step < 2.2*d.leading &&
		l.left > term.left+l.size && l.left < term.left+8*l.size
}

// joinsTable adds the first of the rows to a table, as a row or as the rest of a cell, if it belongs there.
func (d *document) joinsTable(p *piece, rows []row) bool {
	r, l, above := rows[0], rows[0].joined(), p.rows[len(p.rows)-1]
	bottom := 0.0
	for _, c := range above {
		bottom = max(bottom, c[len(c)-1].bottom)
	}
	if l.first().page != p.lines[0].first().page || l.top-bottom > 1.5*d.leading || l.size > headingSize*d.body {
		return false
	}
	columnIn := func(r row, c cell) int {
		return slices.IndexFunc(r, func(other cell) bool { return math.Abs(other[0].left-c[0].left) < 2 })
	}
	isRest := columnIn(above, r[0]) > 0 && !slices.ContainsFunc(r, func(c cell) bool { return columnIn(above, c) < 0 })
	if !isRest {
		if len(r) > 1 {
			p.rows = append(p.rows, r)
		}
		return len(r) > 1
	}
	for _, c := range r {
		// Where cells are centred, a long one starts above the rest of its row.
		if len(rows) > 1 && len(rows[1]) > 1 && columnIn(rows[1], c) > 0 && !plain.StartsLowerCase(c[0].first().text) {
			if below := &rows[1][columnIn(rows[1], c)]; plain.StartsLowerCase((*below)[0].first().text) && !endsSentence(c[0].last().text) {
				*below = slices.Concat(c, *below)
				continue
			}
		}
		above[columnIn(above, c)] = slices.Concat(above[columnIn(above, c)], c)
	}
	return true
}

var caption = regexp.MustCompile(`^(Table|Figure|Fig\.|Listing|Example) [0-9A-Z]`)

// findSmallHeadings finds those that differ from prose only by a bold font, which pdftotext
// does not report: a short line on its own, nearer to the text below than to that above.
func (d *document) findSmallHeadings(pieces []piece) {
	const maxWords = 6
	for i := range len(pieces) - 1 {
		p, l, below := &pieces[i], pieces[i].lines[0], pieces[i+1].lines[0]
		if p.kind != paragraph || len(p.lines) > 1 || endsSentence(l.last().text) || l.size < d.body/headingSize {
			continue
		}
		isNumbered := len(l.words) > 1 && sectionNumber.MatchString(l.first().text) && strings.Contains(l.first().text, ".") &&
			plain.StartsUpperCase(l.words[1].text) && len(l.words) <= maxHeadingWords
		if isNumbered {
			p.kind = heading
		} else if i > 0 && pieces[i+1].kind == paragraph && len(l.words) <= maxWords && plain.StartsUpperCase(l.first().text) && !caption.MatchString(l.text()) {
			above := pieces[i-1].lastLine()
			isSetOff := above.last().page == l.first().page && pieces[i-1].kind != table && l.top-above.bottom > 1.2*(below.top-l.bottom)+1
			if isSetOff && below.first().page == l.first().page && !d.isClose(l, below) && math.Abs(l.left-below.left) < l.size {
				p.kind = heading
			}
		}
	}
}

func hasProse(pieces []piece) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool {
		words := p.lines.words()
		endsWell := endsSentence(words[len(words)-1].text)
		return len(slices.DeleteFunc(words, func(w word) bool { return !plain.HasLetter(w.text) })) >= 5 ||
			endsWell && p.kind == paragraph || hasProse(p.body)
	})
}
