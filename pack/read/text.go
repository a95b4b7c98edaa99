package read

import (
	"regexp"
	"slices"
	"strings"
)

var (
	textBullet = regexp.MustCompile(`^\s*([-*+•]|[0-9]{1,3}[.)])\s+`)
	wideGap    = regexp.MustCompile(`[^\s.?!:](\t| {3})\s*\S`)
)

// textReader finds the structure that plain text shows by its layout.
type textReader struct {
	builder
	rules []byte // the characters that underline headings, in order of first use
}

func readText(page *Page, data []byte) {
	r := textReader{builder: newBuilder(&page.Document)}
	var paragraph []string
	for line := range strings.Lines(string(data) + "\n\n") {
		line = strings.TrimRight(line, " \t\n\f")
		switch {
		case line == "":
			r.paragraph(paragraph)
		case isRule(line) && len(paragraph) == 1 && len(paragraph[0]) <= maxRowLabelLen:
			r.heading(paragraph[0], strings.TrimSpace(line)[0])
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

func (r *textReader) heading(text string, rule byte) {
	if !slices.Contains(r.rules, rule) {
		r.rules = append(r.rules, rule)
	}
	level := slices.Index(r.rules, rule) + 1
	if len(r.doc.Sections) == 0 {
		level = titleLevel
	}
	r.setAnchor(r.ids.free(slug(collapse(text))))
	r.kind = Heading
	r.write(text)
	if block := r.take(); block.Text != "" {
		r.openHeading(block, level)
	}
}

func (r *textReader) paragraph(lines []string) {
	switch {
	case len(lines) == 0:
	case len(lines) == 1 && isCapitalHeading(lines[0]):
		r.heading(lines[0], 'A')
	case r.isCode(lines):
		r.addVerbatim(strings.Join(lines, "\n"))
		r.flushCode()
	default:
		r.kind = Paragraph
		for i, line := range lines {
			// Within a paragraph, a wrapped line may begin with a dash or a number by chance.
			canStartItem := i == 0 || r.kind == Item || strings.HasSuffix(lines[i-1], ":")
			if canStartItem {
				if bullet := textBullet.FindString(line); bullet != "" {
					r.flush()
					r.kind, line = Item, line[len(bullet):]
				}
			}
			r.space = true
			r.write(line)
		}
		r.flush()
	}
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
	if indented && strings.HasSuffix(r.lastText(), ":") && !strings.HasSuffix(lines[len(lines)-1], ".") {
		return true
	}
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(line string) bool { return !wideGap.MatchString(line) })
}
