package markdown

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"quoth/pack/internal/read/plain"
)

// Limits on the constructs that cost the Markdown parser quadratic time or
// memory out of all proportion. It cannot be stopped, so they are checked first.
const (
	maxMarkdownDepth  = 100  // quotes and lists opened on one line
	maxUnclosed       = 1000 // links, or marks of emphasis, in one paragraph
	maxFootnotes      = 5000
	maxMarkdownPieces = 1_500_000 // lines and table cells
)

var blockOpeners = regexp.MustCompile(`^(?:[ \t]*(?:>|[-+*][ \t]|[0-9]+[.)][ \t]))+`)

var startsItem = regexp.MustCompile(`^([-+*]|#+|[0-9]+[.)])[ \t]`)

// markdownLoad adds up the work that a file's lines outside code will take.
type markdownLoad struct {
	footnotes, pieces int
	columns           int // of the table being read; short rows are filled up to it

	// What the paragraph being read has opened and not closed, or the reverse.
	links, brackets int
	emphasis        [len(emphasisMarks)]int
}

const emphasisMarks = "*_~"

func (m *markdownLoad) add(line string) error {
	trimmed := strings.TrimLeft(line, " \t>")
	switch {
	case trimmed == "":
		m.columns = 0
	case strings.HasPrefix(trimmed, "[^"):
		m.footnotes++
	case strings.Trim(trimmed, "|-: \t") == "":
		m.columns = max(m.columns, strings.Count(strings.Trim(trimmed, "| "), "|")+1)
	}
	m.pieces += max(m.columns, 1)
	if trimmed == "" || m.columns > 1 || strings.IndexByte("-+*#0123456789", trimmed[0]) >= 0 && startsItem.MatchString(trimmed) {
		*m = markdownLoad{footnotes: m.footnotes, pieces: m.pieces, columns: m.columns}
	}
	m.countMarks(line)
	switch {
	case m.footnotes > maxFootnotes:
		return fmt.Errorf("has more than %d footnotes, which is the limit", maxFootnotes)
	case m.pieces > maxMarkdownPieces:
		return fmt.Errorf("has more than %d lines and table cells, which is the limit; split it into several files", maxMarkdownPieces)
	case max(m.links, m.brackets) > maxUnclosed:
		return fmt.Errorf("a paragraph has more than %d unclosed links, which is the limit", maxUnclosed)
	case max(slices.Max(m.emphasis[:]), -slices.Min(m.emphasis[:])) > maxUnclosed:
		return fmt.Errorf("a paragraph has more than %d unmatched *, _ or ~, which is the limit; put it in a code fence", maxUnclosed)
	case len(line) <= maxMarkdownDepth:
		return nil
	}
	openers := blockOpeners.FindString(line[:min(len(line), 16*maxMarkdownDepth)])
	if max(strings.Count(openers, ">"), len(strings.Fields(openers))) > maxMarkdownDepth {
		return fmt.Errorf("quotes or lists are nested more than %d deep, which is the limit", maxMarkdownDepth)
	}
	return nil
}

func (m *markdownLoad) countMarks(line string) {
	m.brackets += strings.Count(line, "[") - strings.Count(line, "]")
	if links := strings.Count(line, "]("); links > 0 {
		m.links += max(0, min(links, strings.Count(line, "(")-strings.Count(line, ")")), strings.Count(line, "](<")-strings.Count(line, ">"))
	}
	for end := 0; ; {
		skipped := strings.IndexAny(line[end:], emphasisMarks)
		if skipped < 0 {
			return
		}
		start := end + skipped
		end = len(line) - len(strings.TrimLeft(line[start:], line[start:start+1]))
		if start == 0 || line[start-1] != '\\' {
			m.emphasis[strings.IndexByte(emphasisMarks, line[start])] += cmp.Compare(pull(line, end), pull(line, start-1))
		}
	}
}

// pull says how strongly a neighbouring byte draws a mark of emphasis: a mark
// opens towards a word rather than punctuation, and that rather than space.
func pull(line string, i int) int {
	switch {
	case i < 0 || i >= len(line) || line[i] <= ' ':
		return 0
	case line[i] < utf8.RuneSelf && !plain.IsAlphanumeric(rune(line[i])):
		return 1
	}
	return 2
}
