package pdf

import (
	"cmp"
	"regexp"
	"slices"
)

// row is what stands side by side, from left to right: one line of text, or the cells of a table's row.
type row []cell

// cell is lines below one another.
type cell []*line

func (c cell) words() (words []word) {
	for _, l := range c {
		words = append(words, l.words...)
	}
	return words
}

// joined returns the row as one line.
func (r row) joined() *line {
	if len(r) == 1 && len(r[0]) == 1 {
		return r[0][0]
	}
	whole := *r[0][0]
	whole.words = nil
	for _, c := range r {
		for _, l := range c {
			whole.words = append(whole.words, l.words...)
			whole.right, whole.bottom, whole.margin = max(whole.right, l.right), max(whole.bottom, l.bottom), max(whole.margin, l.margin)
			if !l.isCode {
				whole.isCode, whole.size = false, l.size
			}
		}
	}
	return &whole
}

func sortedByHeight(lines []*line) []*line {
	return slices.SortedStableFunc(slices.Values(lines), func(a, b *line) int { return cmp.Compare(a.middle(), b.middle()) })
}

func areBeside(a, b *line) bool {
	shared := min(a.bottom, b.bottom) - max(a.top, b.top)
	return shared > min(a.height(), b.height())/4 && (a.right <= b.left+1 || b.right <= a.left+1)
}

// mostBeside bounds the lines of one row, which keeps the time linear.
const mostBeside = 64

// rowsOf returns a page's rows in reading order. pdftotext reads a table column by column,
// so its order is kept only where the page's prose is itself set in columns.
func rowsOf(page sheet) []row {
	rows := gather(sortedByHeight(page.lines))
	inColumns, words := 0, 0
	for _, r := range rows {
		prose := 0
		for _, c := range r {
			count := len(c.words())
			if words += count; count >= 4*len(c) && !c[0].isCode {
				prose++
			}
		}
		if prose > 1 && prose == len(r) {
			inColumns += len(r.joined().words)
		}
	}
	if 5*inColumns > 2*words {
		return gather(page.lines)
	}
	return rows
}

// gather makes a row of each run of lines that stand beside one another.
func gather(lines []*line) (rows []row) {
	for len(lines) > 0 {
		count := 1
		for count < min(len(lines), mostBeside) && slices.ContainsFunc(lines[:count], func(l *line) bool { return areBeside(l, lines[count]) }) {
			count++
		}
		rows, lines = append(rows, rowOf(lines[:count])), lines[count:]
	}
	return rows
}

var (
	bullet        = regexp.MustCompile(`^([•·◦▪‣●■□–*\x{f0b7}\x{f0a7}-]|[0-9]{1,2}[.)]|\(?[a-z0-9]\))$`)
	sectionNumber = regexp.MustCompile(`^([0-9]{1,2}|[A-Z]\.[0-9]{1,2})(\.[0-9]{1,2})*\.?$`)
)

func rowOf(lines []*line) (r row) {
	right := 0.0
	for _, l := range slices.SortedStableFunc(slices.Values(lines), func(a, b *line) int { return cmp.Compare(a.left, b.left) }) {
		if len(r) == 0 || l.left+1 >= right {
			r = append(r, nil)
		}
		r[len(r)-1], right = append(r[len(r)-1], l), max(right, l.right)
	}
	widestGap := 0.0
	for i := range r {
		if r[i] = sortedByHeight(r[i]); i > 0 {
			widestGap = max(widestGap, r[i][0].left-r[i-1][0].right)
		}
	}
	// A wide space after a bullet or a section's number, in code or in justified text parts no cells.
	if whole := r.joined(); len(r) > 1 && len(lines) == len(r) {
		start := r[0][0].text()
		isMarked := len(r) == 2 && (bullet.MatchString(start) || sectionNumber.MatchString(start) && widestGap < 2.5*whole.size)
		if isMarked || whole.isCode || widestGap < whole.size {
			return row{{whole}}
		}
	}
	return r
}
