package markdown

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/walk"
)

// box is an open note, tab or component.
type box struct {
	name      string // what its closing marker says; "" if its content is indented instead
	closing   string // the HTML that ends it
	caption   string // shown after its content
	holdsText bool   // its tabs are not code
	inline    bool   // within a sentence
	// The indentation of its opening line in the source and in the output, and
	// the least of its content in the source, which is -1 until there is some.
	indent, margin, content int
}

const maxOpenBoxes = 200

var boxKinds = plain.WordSet(`note tip hint info information warning caution danger important attention error success check
	callout aside admonition alert notice seealso pageinfo banner question example bug failure abstract pinned`)

func isTab(name string) bool {
	name = strings.ReplaceAll(name, "-", "")
	return name == "tab" || name == "tabitem" || name == "tabpanel" || name == "tabs.tab" || name == "grouptab"
}

// openBox begins a box of a kind such as "warning". Its title is Markdown.
func (d *dialect) openBox(b box, kind, title string) {
	kind, tag := strings.ToLower(kind), "section"
	switch {
	case isTab(kind):
		kind = walk.TabKind
	case boxKinds[kind]:
		tag, title = "aside", cmp.Or(title, strings.ToUpper(kind[:1])+kind[1:])
	}
	if title != "" {
		b.closing = "</" + tag + ">"
		d.writeBlock(fmt.Sprintf(`<%s %s="%s"><div %s>`, tag, walk.BoxAttribute, html.EscapeString(kind), walk.TitleAttribute))
		d.writeBlock(d.phrase(title))
		d.writeBlock("</div>")
	} else {
		d.out.WriteString("\n\n")
	}
	d.push(b)
}

var opensBlock = regexp.MustCompile(`^(\d*)([-+*#>.)] |[:=|])`)

// phrase rewrites a title or caption so that it is one paragraph.
func (d *dialect) phrase(text string) string {
	inner := dialect{file: d.file, page: d.page, options: model.Options{Variables: d.options.Variables}, budget: 20 * len(text), inHeading: true}
	inner.rest = plain.Collapse(text)
	inner.out.WriteString("\u200b") // so that no tag begins a block
	inner.prose()
	return opensBlock.ReplaceAllString(strings.TrimSpace(strings.TrimPrefix(inner.out.String(), "\u200b")), `$1\$2`)
}

func (d *dialect) push(b box) {
	if len(d.boxes) == maxOpenBoxes {
		d.err = fmt.Errorf("boxes and components are nested more than %d deep, which is the limit", maxOpenBoxes)
		return
	}
	b.margin, b.content = d.margin, -1
	d.boxes = append(d.boxes, b)
	d.inText = d.inText && b.inline
}

// innermost returns the index of the last open box with the name, or -1.
func (d *dialect) innermost(name string) int {
	for i, b := range slices.Backward(d.boxes) {
		if b.name == name {
			return i
		}
	}
	return -1
}

// closeBoxes ends all but the first few boxes.
func (d *dialect) closeBoxes(keep int) {
	for len(d.boxes) > keep {
		b := d.boxes[len(d.boxes)-1]
		d.boxes = d.boxes[:len(d.boxes)-1]
		if b.inline {
			d.out.WriteString(b.closing)
			continue
		}
		d.margin, d.inText = b.margin, false
		if b.caption != "" {
			d.writeBlock(d.phrase(b.caption))
		}
		d.writeBlock(b.closing)
	}
}

// shiftFor closes the boxes that a line's indentation ends, and returns how
// much of it only shows that the line is inside the others.
func (d *dialect) shiftFor(indent int) int {
	const contentIndent = 4
	if ended := slices.IndexFunc(d.boxes, func(b box) bool { return b.name == "" && indent < b.indent+contentIndent }); ended >= 0 {
		d.closeBoxes(ended)
		d.inText = true
	}
	for i := len(d.boxes) - 1; i >= 0; i-- {
		switch b := &d.boxes[i]; {
		case b.inline:
		case b.name == "":
			return b.indent + contentIndent - b.margin
		default:
			if b.content < 0 || indent < b.content {
				b.content = indent
			}
			return max(b.content-b.margin, 0)
		}
	}
	return 0
}

var (
	// ":::tip[Title]", "::: tip Title", ":::{tip} Title", "::: {.callout-tip}" and "/// tip | Title".
	fencedMarker = regexp.MustCompile(`^(:{3,}|/{3,}) *(?:\{\.?(?:callout-)?([\w-]+)[^{}]*\}|([\w-]+))?(.*)$`)
	// MkDocs' `!!! note "Title"`, "??? tip" and `=== "Tab"`, whose content follows indented.
	indentingMarker = regexp.MustCompile(`^(?:(?:!!!|\?\?\?\+?) *([\w-]+)[\w -]*|(?:!!!|\?\?\?\+?) +|(===)[+!]* +)(?:"(.*)"|'(.*)')?[^"]*$`)
	quoteMarker     = regexp.MustCompile(`^((?:>\s*)+)\[!([A-Za-z]+)\][+-]?\s*(.*)$`)
	markerTitle     = regexp.MustCompile(`^\[(.*)\](?:\{.*\})?$|^\{.*\btitle="([^"]*)".*\}$|^\{.*\}$|^\|? *(.*)$`)
	directiveOption = regexp.MustCompile(`^[ \t]*:[\w-]+:( .*)?\n`)
	directiveName   = regexp.MustCompile(`^\{([\w-]+)\} *(.*)`)
)

// markerLine interprets a line that only opens or closes a box, or includes a file.
func (d *dialect) markerLine(line, trimmed string) bool {
	if strings.IndexByte(":>[{(-</!?=", trimmed[0]) < 0 {
		return false
	}
	if trimmed[0] == ':' || trimmed[0] == '/' {
		match := fencedMarker.FindStringSubmatch(trimmed)
		if match != nil {
			d.skipLine(line)
			d.fencedBox(match[1][:3], match[2]+match[3], strings.TrimSpace(match[4]))
		}
		return match != nil
	}
	if match := indentingMarker.FindStringSubmatch(trimmed); match != nil && (match[1] != "" || match[3]+match[4] != "") {
		d.skipLine(line)
		kind := cmp.Or(match[1], "note")
		if match[2] != "" {
			kind = walk.TabKind
		}
		d.openBox(box{indent: plain.IndentOf(line)}, kind, match[3]+match[4])
		return true
	}
	if match := quoteMarker.FindStringSubmatch(trimmed); match != nil {
		// The end of the quotation closes the box.
		kind, quote := strings.ToLower(match[2]), strings.Repeat(" ", d.margin)+match[1]
		title := strings.ToUpper(kind[:1]) + kind[1:]
		if match[3] != "" {
			title = d.phrase(match[3])
		}
		d.replaceLine(line, fmt.Sprintf("%[1]s<section %[2]s=%[3]q><div %[4]s>\n%[1]s\n%[1]s%[5]s\n%[1]s\n%[1]s</div>\n%[1]s",
			quote, walk.BoxAttribute, kind, walk.TitleAttribute, title))
		return true
	}
	if emptyMarker.MatchString(trimmed) {
		d.styleHeading(trimmed)
		d.replaceLine(line, "")
		return true
	}
	return d.includeLine(line, trimmed)
}

// styleHeading gives kramdown's "{: #id}" to the heading on the line above, if there is one.
func (d *dialect) styleHeading(marker string) {
	written := strings.TrimSuffix(string(d.out.Bytes()[max(d.out.Len()-1000, 0):]), "\n")
	if above := written[strings.LastIndexByte(written, '\n')+1:]; strings.HasPrefix(above, "#") && headingAttributes.MatchString(marker) {
		d.out.Truncate(d.out.Len() - 1)
		d.out.WriteString(" " + marker + "\n")
	}
}

func (d *dialect) fencedBox(marker, kind, rest string) {
	if kind == "" || strings.Trim(kind, "-") == "" {
		if open := d.innermost(marker); open >= 0 {
			d.closeBoxes(open)
		}
		d.out.WriteByte('\n')
		return
	}
	if strings.HasPrefix(rest, ".") {
		d.out.WriteByte('\n') // mkdocstrings' "::: package.module"
		return
	}
	// A whole box may stand on one line.
	if text, whole := strings.CutSuffix(rest, marker); whole {
		d.openBox(box{name: marker}, kind, "")
		d.writeBlock(d.phrase(text))
		d.closeBoxes(len(d.boxes) - 1)
		return
	}
	d.skipOptions()
	d.openBox(box{name: marker}, kind, strings.Join(markerTitle.FindStringSubmatch(rest)[1:], ""))
}

func (d *dialect) skipOptions() {
	for option := directiveOption.FindString(d.rest); option != ""; option = directiveOption.FindString(d.rest) {
		d.rest = d.rest[len(option):]
	}
}

var proseDirectives = plain.WordSet(`tab-set tab-item tab dropdown card grid grid-item grid-item-card topic sidebar margin div
	deprecated versionadded versionchanged figure image include glossary epigraph`)

// fencedDirective opens or closes a directive of MyST's that holds prose, as in "```{note}".
func (d *dialect) fencedDirective(line, fence, info string) bool {
	if info == "" && len(d.boxes) > 0 && d.boxes[len(d.boxes)-1].name == fence {
		d.skipLine(line)
		d.closeBoxes(len(d.boxes) - 1)
		return true
	}
	match := directiveName.FindStringSubmatch(info)
	if match == nil || !boxKinds[match[1]] && !proseDirectives[match[1]] {
		return false
	}
	kind, title := match[1], match[2]
	d.skipLine(line)
	d.skipOptions()
	switch kind {
	case "include":
		d.include(title, nil)
		title = ""
	case "figure", "image", "grid", "div":
		title = ""
	case "deprecated", "versionadded", "versionchanged":
		change := strings.TrimPrefix(kind, "version")
		title = strings.ToUpper(change[:1]) + change[1:] + " in version " + title
	}
	d.openBox(box{name: fence}, kind, title)
	return true
}
