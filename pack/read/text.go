package read

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	textBullet = regexp.MustCompile(`^\s*([-*+•]|[0-9]{1,3}[.)])\s+`)
	wideGap    = regexp.MustCompile(`[^\s.?!:](\t| {3})\s*\S`)
)

// textReader finds the structure that plain text shows by its layout.
type textReader struct {
	*walker
	rules []byte // the characters that underline headings, in order of first use
}

func readText(page *Page, data []byte, o Options) {
	r := textReader{walker: newWalker(&page.Document, o)}
	var paragraph []string
	for line := range strings.Lines(string(data) + "\n\n") {
		line = strings.TrimRight(line, " \t\n\f")
		switch {
		case line == "":
			r.paragraph(paragraph)
		case isRule(line) && len(paragraph) == 1 && len(paragraph[0]) <= maxRowLabelLen:
			r.underlined(paragraph[0], strings.TrimSpace(line)[0])
		case isRule(line):
			r.paragraph(paragraph)
		default:
			paragraph = append(paragraph, line)
			continue
		}
		paragraph = paragraph[:0]
	}
}

func isRule(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 3 && strings.ContainsAny(line[:1], "=-~^*#_+") && strings.Trim(line, line[:1]) == ""
}

func (r *textReader) underlined(text string, rule byte) {
	if len(r.doc.Sections) == 0 {
		r.title = withText(atom.H1, text)
		r.read(r.title)
		return
	}
	if !slices.Contains(r.rules, rule) {
		r.rules = append(r.rules, rule)
	}
	r.read(withText(headingTag(slices.Index(r.rules, rule)+2), text))
}

func (r *textReader) paragraph(lines []string) {
	switch {
	case len(lines) == 0:
	case len(lines) == 1 && isCapitalHeading(lines[0]):
		r.underlined(lines[0], 'A')
	case r.isCode(lines):
		r.read(withText(atom.Pre, strings.Join(lines, "\n")))
	default:
		r.read(proseOf(lines))
	}
}

// proseOf joins wrapped lines into a paragraph and the list that may follow it.
func proseOf(lines []string) *html.Node {
	root, current := newElement(atom.Div), newElement(atom.P)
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
				current, line = newElement(atom.Li), line[len(bullet):]
				list.AppendChild(current)
			}
		}
		current.AppendChild(newText(line + "\n"))
	}
	return root
}

func newList(bullet string) *html.Node {
	number := strings.TrimRight(bullet, ".)")
	if number == bullet {
		return newElement(atom.Ul)
	}
	list := newElement(atom.Ol)
	setAttr(list, "start", number)
	return list
}

func isCapitalHeading(line string) bool {
	const maxLen = 60
	return len(line) >= 4 && len(line) <= maxLen && indentOf(line) == 0 && line == strings.ToUpper(line) &&
		line != strings.ToLower(line) && !strings.ContainsAny(line, ".!=_$")
}

// isCode recognises indented commands after a lead-in, and text laid out in columns.
func (r *textReader) isCode(lines []string) bool {
	if textBullet.MatchString(lines[0]) {
		return false
	}
	indented := !slices.ContainsFunc(lines, func(line string) bool { return indentOf(line) < 2 })
	if indented && strings.HasSuffix(r.last().Text, ":") && !strings.HasSuffix(lines[len(lines)-1], ".") {
		return true
	}
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(line string) bool { return !wideGap.MatchString(line) })
}
