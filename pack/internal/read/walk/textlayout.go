package walk

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/dom"
	"quoth/pack/internal/read/plain"
)

var (
	textBullet = regexp.MustCompile(`^\s*([-*+•]|[0-9]{1,3}[.)]|\([0-9a-z]\))\s+`)
	wideGap    = regexp.MustCompile(`[^\s.?!:](\t| {3})\s*\S`)
)

// textLayout finds the structure that plain text shows by its layout.
type textLayout struct {
	emit     func(*html.Node)
	rules    []byte // the characters that underline headings, in order of first use
	lastLine string // of the paragraph before
}

// LayOutText emits an HTML element for each heading and paragraph of text.
func LayOutText(text string, emit func(*html.Node)) {
	t := textLayout{emit: emit}
	var paragraph []string
	for line := range strings.Lines(text + "\n\n") {
		line = strings.TrimRight(line, " \t\n\f")
		switch {
		case line == "":
			t.paragraph(paragraph)
		case isRule(line) && len(paragraph) == 1 && len(paragraph[0]) <= MaxRowLabelLen:
			t.heading(paragraph[0], strings.TrimSpace(line)[0])
		case isRule(line):
			t.paragraph(paragraph)
		default:
			paragraph = append(paragraph, line)
			continue
		}
		if len(paragraph) > 0 {
			t.lastLine, paragraph = paragraph[len(paragraph)-1], paragraph[:0]
		}
	}
}

func isRule(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 3 && strings.ContainsAny(line[:1], "=-~^*#_+") && strings.Trim(line, line[:1]) == ""
}

func (t *textLayout) heading(text string, rule byte) {
	if t.lastLine == "" {
		t.emit(dom.WithText(atom.H1, text))
		return
	}
	if !slices.Contains(t.rules, rule) {
		t.rules = append(t.rules, rule)
	}
	t.emit(dom.WithText(dom.HeadingTag(slices.Index(t.rules, rule)+2), text))
}

func (t *textLayout) paragraph(lines []string) {
	if len(lines) > 0 && isCapitalHeading(lines[0]) && (len(lines) == 1 || hangs(lines)) {
		t.heading(lines[0], 'A')
		lines = lines[1:]
	}
	switch {
	case len(lines) == 0:
	case isCode(t.lastLine, lines):
		t.emit(dom.WithText(atom.Pre, strings.Join(lines, "\n")))
	case hangs(lines) && isCode(lines[0], lines[1:]):
		t.emit(proseOf(lines[:1]))
		t.emit(dom.WithText(atom.Pre, strings.Join(lines[1:], "\n")))
	case hangs(lines):
		entry, definition := dom.NewElement(atom.Dl), proseOf(lines[1:])
		dom.Rename(definition, atom.Dd)
		entry.AppendChild(dom.WithText(atom.Dt, strings.TrimSuffix(lines[0], "::")))
		entry.AppendChild(definition)
		t.emit(entry)
	default:
		t.emit(proseOf(lines))
	}
}

// maxTermLine is the longest line of text that is taken for a heading or a term.
const maxTermLine = 60

// hangs reports whether a short first line stands over lines indented below it.
func hangs(lines []string) bool {
	return len(lines) > 1 && len(lines[0]) <= maxTermLine && !textBullet.MatchString(lines[0]) &&
		isIndented(lines[1:], plain.IndentOf(lines[0]))
}

func isIndented(lines []string, margin int) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return plain.IndentOf(line) < margin+2 })
}

// proseOf joins wrapped lines into a paragraph and the list that may follow it.
func proseOf(lines []string) *html.Node {
	root, current := dom.NewElement(atom.Div), dom.NewElement(atom.P)
	root.AppendChild(current)
	var list *html.Node
	for i, line := range lines {
		// Within a paragraph, a wrapped line may begin with a dash or a number by chance.
		if i == 0 || list != nil || strings.HasSuffix(lines[i-1], ":") {
			if bullet := textBullet.FindString(line); bullet != "" {
				if list == nil {
					list = newList(strings.TrimSpace(bullet))
					root.AppendChild(list)
				}
				current, line = dom.NewElement(atom.Li), line[len(bullet):]
				list.AppendChild(current)
			}
		}
		current.AppendChild(dom.NewText(line + "\n"))
	}
	return root
}

func newList(bullet string) *html.Node {
	number := strings.TrimRight(bullet, ".)")
	if number == bullet || bullet[0] == '(' {
		return dom.NewElement(atom.Ul)
	}
	list := dom.NewElement(atom.Ol)
	dom.SetAttr(list, "start", number)
	return list
}

func isCapitalHeading(line string) bool {
	return len(line) >= 4 && len(line) <= maxTermLine && plain.IndentOf(line) == 0 && line == strings.ToUpper(line) &&
		line != strings.ToLower(line) && !strings.ContainsAny(line, ".!=_$")
}

// isCode recognises indented commands after a lead-in, and text laid out in columns.
func isCode(leadIn string, lines []string) bool {
	if textBullet.MatchString(lines[0]) {
		return false
	}
	if strings.HasSuffix(leadIn, ":") && isIndented(lines, plain.IndentOf(leadIn)) && !strings.HasSuffix(lines[len(lines)-1], ".") {
		return true
	}
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(line string) bool { return !wideGap.MatchString(line) })
}
