package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"quoth/pack/internal/read/plain"
)

// Outliners such as Logseq write every block as a list item, with properties and Org's markers.

var (
	outlineBullet = regexp.MustCompile(`^[ \t]*(?:- +)?`)
	property      = regexp.MustCompile(`^([A-Za-z][\w.-]*)::(?: (.*))?$`)
	// outlineStart matches a file that begins as a list or with properties.
	outlineStart = regexp.MustCompile(`^\s*(- |[\w-]+:: )`)
	orgMarker    = regexp.MustCompile(`^#\+(?i:(BEGIN|END)_(\w+))`)
	// bookkeeping matches the properties that a page does not show.
	bookkeeping = regexp.MustCompile(`^(id|collapsed|created-at|updated-at|heading|background-color|public|icon|filters|template.*|query-.*|card-.*|logseq\..*|ls-type|hl-.*)$`)
	orgCode     = plain.WordSet(`src query example export`)
)

// outlineLine rewrites a line that is a property, an Org marker or Hiccup.
func (d *dialect) outlineLine(line string, shift int) bool {
	if !strings.Contains(line, "::") && !strings.Contains(line, "#+") && !strings.Contains(line, "[:") && !strings.Contains(line, ":LOGBOOK:") {
		return false
	}
	bullet := outlineBullet.FindString(line)
	text := strings.TrimSpace(line[len(bullet):])
	first := outdent(bullet, shift)
	margin := strings.Replace(first, "-", " ", 1)
	if match := property.FindStringSubmatch(text); match != nil {
		d.property(line, first, match[1], match[2])
		return true
	}
	if marker := orgMarker.FindStringSubmatch(text); marker != nil && !strings.EqualFold(marker[2], "comment") {
		d.replaceLine(line, first)
		if end := d.through(0, "#+END_"+marker[2]); strings.EqualFold(marker[1], "begin") && orgCode[strings.ToLower(marker[2])] && end > 0 {
			code := d.rest[:end-len("#+END_"+marker[2])]
			d.replace(end, margin+"~~~~~\n"+code+"~~~~~")
		}
		return true
	}
	size := 0
	if strings.HasPrefix(text, "[:") && plain.StartsLowerCase(text[2:]) && !strings.Contains(text, "](") {
		size = d.bracketed(d.rest[len(bullet):])
	} else if text == ":LOGBOOK:" {
		size = d.through(len(bullet), ":END:") - len(bullet)
	}
	return size > 0 && d.replace(len(bullet)+size, first)
}

func (d *dialect) property(line, bullet, written, value string) {
	name := strings.ToLower(written)
	isPages := d.out.Len() == 0 || plain.IndentOf(line) == 0 && !d.inList
	switch {
	case isPages && name == "title":
		d.page.Title = cmp.Or(d.page.Title, value)
	case isPages && (name == "alias" || name == "tags"):
		for keyword := range strings.SplitSeq(value, ",") {
			d.page.AddKeyword(strings.Trim(keyword, " #[]"))
		}
	case bookkeeping.MatchString(name) || value == "" || d.phrase(value) == plain.Hole:
	default:
		if name != "description" {
			value = written + ": " + value
		}
		d.replaceLine(line, "\n"+bullet+d.phrase(value)+"\n")
		return
	}
	if strings.Contains(bullet, "-") {
		d.replaceLine(line, bullet)
	} else {
		d.skipLine(line)
	}
}

// isOutline recognises an outliner's file, in which every line break shows.
func isOutline(text string) bool {
	return strings.Contains(text, "  id:: ") || outlineStart.MatchString(text) && (strings.Contains(text, ":: ") || strings.Contains(text, "\n\t- "))
}
