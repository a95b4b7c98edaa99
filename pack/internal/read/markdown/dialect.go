package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/plain"
)

var (
	codeFence = regexp.MustCompile("^((?:[ \t>]|[-+*] |[0-9]+[.)] )*)(```+|~~~+)(.*)")
	// A line that shows nothing: "[[toc]]", "{: .note }", MyST's "(target)=".
	emptyMarker = regexp.MustCompile(`^(\[\[?(?i:_?toc_?)\]\]?|\{:[^:].*\}|\([\w.:-]+\)=)$`)
	// A line in bold with spaces inside its stars, which CommonMark would show as stars.
	looseBoldLine = regexp.MustCompile(`^(\s*)\*\* +([^*]*[^* ]) *\*\*(\s*(?:<a [^<>]*></a>\s*)?)$`)
	fenceTitle    = regexp.MustCompile(`\b(?:title|filename|file)=(?:"([^"]+)"|'([^']+)'|([^\s"'{}]+))|^\S* +\[([^\]]+)\]|^\w+:([\w./-]+\.\w+)$`)
)

// dialect rewrites the extensions that site generators add to Markdown, so
// that a CommonMark parser sees the prose, and HTML for what qualifies it.
type dialect struct {
	file
	page    *model.Page
	options model.Options
	out     bytes.Buffer
	load    markdownLoad
	err     error

	fence      string // the open code fence, if any
	fenceShift int    // how far its lines are moved left
	inText     bool   // the previous line was not blank
	inList     bool   // indentation continues a list item, and is not code
	raw        bool   // template tags stand for themselves
	inHeading  bool
	margin     int // the indentation that the current line is written with
	lineStart  int // where in out that line begins
	boxes      []box
	budget     int // bytes left for searches that find nothing, which keeps the time linear
	includes   includeLoad
}

// file is the state that belongs to one file: the page, or one that it includes.
type file struct {
	name          string
	whole         string
	rest          string // what is still to be read
	mdx           bool
	outer         *file             // the file that includes this one
	values        map[string]string // set by the file, or passed to it
	imports       map[string]string // the file that each component stands for
	closed        map[string]bool   // the names that have a closing tag, once needed
	missing       map[string]bool   // the ends of comments that the rest does not hold
	conditions    []condition
	myst, outline bool
}

func newFile(name, text string) file {
	return file{
		name: name, whole: text, rest: text, mdx: plain.ExtensionOf(name) == ".mdx", myst: strings.Contains(text, "```{"),
		outline: isOutline(text), values: map[string]string{}, imports: map[string]string{}, missing: map[string]bool{},
	}
}

// plainMarkdown returns a page's text as CommonMark.
func plainMarkdown(page *model.Page, text string, o model.Options) ([]byte, error) {
	d := dialect{file: newFile(page.Path, text), page: page, options: o, budget: 1 << 16}
	d.out.Grow(len(text))
	d.readFile()
	d.closeBoxes(0)
	return d.out.Bytes(), d.err
}

func (d *dialect) readFile() {
	d.budget += 20 * len(d.rest)
	for d.rest != "" && d.err == nil {
		line, _, _ := strings.Cut(d.rest, "\n")
		if d.fence != "" {
			d.codeLine(line)
		} else if d.err = d.load.add(line); d.err == nil {
			d.textLine(line)
		}
		if d.out.Len() > 2*maxSize {
			d.err = errExpansion
		}
	}
}

func (d *dialect) skipLine(line string) { d.rest = d.rest[min(len(line)+1, len(d.rest)):] }

// replaceLine writes text in place of the current line.
func (d *dialect) replaceLine(line, text string) {
	d.out.WriteString(text)
	d.out.WriteByte('\n')
	d.skipLine(line)
}

func (d *dialect) codeLine(line string) {
	if marks := strings.TrimLeft(line, " \t>"); strings.HasPrefix(marks, d.fence) {
		// Converters leave the next block's anchor on the closing fence, which would then close nothing.
		if after := strings.TrimLeft(marks, d.fence[:1]); strings.TrimSpace(after) == "" || strings.HasPrefix(after, "<a ") {
			d.fence, d.inText = "", false
			if strings.HasPrefix(after, "<a ") {
				fence := outdent(strings.TrimSuffix(line, after), d.fenceShift)
				d.replaceLine(line, fence+"\n"+strings.TrimRight(fence, "`~")+after)
				return
			}
		}
	}
	if !d.includedCode(line) {
		d.replaceLine(line, d.fillCode(outdent(line, d.fenceShift)))
	}
}

func (d *dialect) textLine(line string) {
	trimmed := strings.TrimSpace(line)
	startsBlock := !d.inText
	d.inText = trimmed != ""
	if trimmed == "" {
		d.replaceLine(line, "")
		return
	}
	indent := plain.IndentOf(line)
	shift := d.shiftFor(indent)
	d.margin, d.lineStart = indent-shift, d.out.Len()
	isItem := strings.IndexByte("-+*0123456789", trimmed[0]) >= 0 && startsItem.MatchString(trimmed)
	d.inList = isItem && d.margin < 4 || trimmed[0] == ':' && d.margin < 4 || d.inList && (d.margin > 0 || !startsBlock)
	switch {
	case d.openFence(line, shift):
	case !d.mdx && startsBlock && d.margin >= 4 && !d.inList && !strings.Contains(line, "{{") && !startsComment(trimmed):
		d.replaceLine(line, outdent(line, shift)) // perhaps indented code
		d.inText = false
	case d.markerLine(line, trimmed), d.outlineLine(line, shift):
	case d.isCommentLine(trimmed, startsBlock):
		d.skipLine(line)
		d.inText = !startsBlock
	case strings.HasPrefix(trimmed, "** ") && d.margin < 4 && looseBoldLine.MatchString(line):
		d.replaceLine(line, looseBoldLine.ReplaceAllString(outdent(line, shift), "$1**$2**$3"))
	case startsBlock && (line[0] == 'i' || line[0] == 'e') && d.isModuleStatement(line):
		d.statement()
		d.inText = false
	default:
		d.rest = d.rest[len(line)-len(outdent(line, shift)):]
		d.inHeading = trimmed[0] == '#'
		d.prose()
	}
}

// openFence begins a block of code, or one of MyST's directives.
func (d *dialect) openFence(line string, shift int) bool {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return false
	}
	match := codeFence.FindStringSubmatch(line)
	if match == nil {
		return false
	}
	fence, info := match[2], strings.TrimSpace(match[3])
	if d.fencedDirective(line, fence, info) {
		return true
	}
	if fence[0] == '`' && strings.Contains(info, "`") {
		return false
	}
	if title := d.titleOfFence(info); title != "" && strings.TrimSpace(match[1]) == "" {
		d.writeCodeTitle(title)
	}
	d.fence, d.fenceShift = fence, shift
	d.replaceLine(line, outdent(line, shift))
	return true
}

func (d *dialect) titleOfFence(info string) string {
	if title := fenceTitle.FindStringSubmatch(info); title != nil {
		return strings.Join(title[1:], "")
	}
	if len(d.boxes) > 0 && d.boxes[len(d.boxes)-1].name == "CodeGroup" && !strings.ContainsAny(info, "={") {
		_, title, _ := strings.Cut(info, " ")
		return title
	}
	return ""
}

func (d *dialect) writeCodeTitle(title string) {
	d.writeBlock(`<div class="code-title">` + html.EscapeString(title) + "</div>")
}

// writeBlock writes a line of HTML or Markdown as a block of its own.
func (d *dialect) writeBlock(text string) {
	d.out.WriteString("\n\n" + strings.Repeat(" ", d.margin) + text + "\n\n")
}

func (d *dialect) writeCode(code string) {
	d.writeBlock("<pre>" + strings.ReplaceAll(html.EscapeString(code), "\n", "&#10;") + "</pre>")
}
