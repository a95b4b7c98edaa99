package pdf

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	digits      = regexp.MustCompile(`[0-9]+`)
	pageNumber  = regexp.MustCompile(`^([0-9]+|[ivxlc]+)$`)
	dottedEntry = regexp.MustCompile(`(?:\. ?){4,} ?([0-9]+|[ivxlc]+)?$`)
)

// mark is what a line near a page's edge may share with its like on other pages.
type mark struct {
	slot int
	text string
}

// slotOf rounds a line's height on the page.
func slotOf(l *line) int { return int(l.middle() / 4) }

// marksOf returns a line's text, and how far a number at either end of it is from the page's own.
func marksOf(l *line) []mark {
	text := l.text()
	if endsSentence(text) { // prose may differ from page to page in a number alone
		return []mark{{slotOf(l), text}}
	}
	marks := []mark{{slotOf(l), digits.ReplaceAllString(text, "0")}}
	if pageNumber.MatchString(text) {
		marks[0].text = "0"
	}
	for _, w := range []word{l.first(), l.last()} {
		if number, err := strconv.Atoi(w.text); err == nil {
			marks = append(marks, mark{slotOf(l), "+" + strconv.Itoa(number-w.page)})
		}
	}
	return marks
}

// dropRunningHeads finds the heights near the top and bottom at which most pages repeat
// a text or count upwards, and drops all that stands there, such as the chapter's name.
func (d *document) dropRunningHeads() {
	edges := make([][]*line, len(d.pages))
	pagesWith := map[mark]int{}
	for i, page := range d.pages {
		edges[i] = d.edgeLines(page)
		seen := map[mark]bool{}
		for _, l := range edges[i] {
			for _, m := range marksOf(l) {
				seen[m] = true
			}
		}
		for m := range seen {
			pagesWith[m]++
		}
	}
	used, running := map[int]int{}, map[int]int{}
	for _, lines := range edges {
		repeats := map[int]bool{}
		for _, l := range lines {
			repeats[slotOf(l)] = repeats[slotOf(l)] || slices.ContainsFunc(marksOf(l), func(m mark) bool { return pagesWith[m] > 1 })
		}
		for slot, isRepeat := range repeats {
			if used[slot]++; isRepeat {
				running[slot]++
			}
		}
	}
	isRunning := func(slot int) bool { return running[slot] >= max(2, len(d.pages)/4) && 3*running[slot] >= 2*used[slot] }
	for i := range d.pages {
		d.pages[i].lines = slices.DeleteFunc(d.pages[i].lines, func(l *line) bool {
			slot := slotOf(l)
			return (isRunning(slot) || isRunning(slot-1) || isRunning(slot+1)) && slices.Contains(edges[i], l)
		})
	}
}

// edgeLines returns the lines at a page's top and bottom that a gap sets off from the rest.
func (d *document) edgeLines(page sheet) (edge []*line) {
	const mostLines, edgeShare = 8, 0.2
	lines := sortedByHeight(page.lines)
	for range 2 {
		count := 0
		for i := 0; i < min(len(lines)-1, mostLines); i++ {
			if middle := lines[i].middle(); min(middle, page.height-middle) > edgeShare*page.height || lines[i].size > headingSize*d.body {
				break
			}
			if gap := lines[i+1].middle() - lines[i].middle(); max(gap, -gap) > 1.6*d.leading {
				count = i + 1
				break
			}
		}
		edge = append(edge, lines[:count]...)
		slices.Reverse(lines)
	}
	return edge
}

// withoutContents drops a page's part of a table of contents.
func (d *document) withoutContents(rows []row) []row {
	isEntry := func(r row) bool {
		text := r.joined().text()
		if !strings.Contains(text, "..") && !strings.Contains(text, ". .") {
			return false
		}
		match := dottedEntry.FindStringSubmatch(text)
		if match == nil || match[1] == "" {
			return false
		}
		number, _ := strconv.Atoi(match[1])
		return number <= len(d.pages)
	}
	first, last := slices.IndexFunc(rows, isEntry), len(rows)-1
	if first < 0 {
		return rows
	}
	for !isEntry(rows[last]) {
		last--
	}
	// Chapters often have no dots.
	for first > 0 && pageNumber.MatchString(rows[first-1].joined().last().text) {
		first--
	}
	for last+1 < len(rows) && pageNumber.MatchString(rows[last+1].joined().last().text) {
		last++
	}
	kept := slices.DeleteFunc(slices.Clone(rows[first:last+1]), func(r row) bool { return isEntry(r) || !endsSentence(r.joined().text()) })
	return slices.Concat(rows[:first], kept, rows[last+1:])
}
