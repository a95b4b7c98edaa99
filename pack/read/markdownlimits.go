package read

import (
	"fmt"
	"regexp"
	"strings"
)

// Limits on the constructs that cost the Markdown parser quadratic time or
// memory out of all proportion. It cannot be stopped, so they are checked first.
const (
	maxMarkdownDepth  = 100 // quotes and lists opened on one line
	maxUnclosedLinks  = 1000
	maxFootnotes      = 5000
	maxMarkdownPieces = 1_500_000 // lines and table cells
)

var blockOpeners = regexp.MustCompile(`^(?:[ \t]*(?:>|[-+*][ \t]|[0-9]+[.)][ \t]))+`)

// markdownLoad adds up the work that a file's lines outside code will take.
type markdownLoad struct {
	footnotes, pieces int
	columns           int // of the table being read; short rows are filled up to it
}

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
	switch {
	case m.footnotes > maxFootnotes:
		return fmt.Errorf("has more than %d footnotes, which is the limit", maxFootnotes)
	case m.pieces > maxMarkdownPieces:
		return fmt.Errorf("has more than %d lines and table cells, which is the limit; split it into several files", maxMarkdownPieces)
	case len(line) <= maxMarkdownDepth:
		return nil
	case min(strings.Count(line, "]("), strings.Count(line, "(")-strings.Count(line, ")")) > maxUnclosedLinks:
		return fmt.Errorf("a line has more than %d unclosed links, which is the limit", maxUnclosedLinks)
	}
	openers := blockOpeners.FindString(line[:min(len(line), 16*maxMarkdownDepth)])
	if max(strings.Count(openers, ">"), len(strings.Fields(openers))) > maxMarkdownDepth {
		return fmt.Errorf("quotes or lists are nested more than %d deep, which is the limit", maxMarkdownDepth)
	}
	return nil
}
