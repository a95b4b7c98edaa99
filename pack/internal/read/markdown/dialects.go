package markdown

import (
	"regexp"
	"strings"

	"quoth/pack/internal/read/plain"
)

var (
	codeFence = regexp.MustCompile("^(?:[ \t>]|[-+*] |[0-9]+[.)] )*(```+|~~~+)(.*)")
	// A line that only opens or closes a box: ":::tip[Title]", "> [!NOTE]", "[[toc]]", "{: .note }".
	boxMarker = regexp.MustCompile(`^(:::.*|(>\s*)+\[![A-Za-z]+\][+-]?|\[\[?(?i:_?toc_?)\]\]?|\{:.*\}|--8<--.*|<<< .*|/// ?\w*( \|.*)?)$`)
	// A line whose content follows indented: MkDocs' "!!! note", "??? tip" and tabs.
	indentingMarker = regexp.MustCompile(`^(!!!|\?\?\?\+?) +[\w"]|^===[+!]* +"`)
	// A line in bold with spaces inside its stars, which CommonMark would show as stars.
	looseBoldLine   = regexp.MustCompile(`^(\s*)\*\* +([^*]*[^* ]) *\*\*(\s*(?:<a [^<>]*></a>\s*)?)$`)
	moduleStatement = regexp.MustCompile(`^(import\s+(['"{*]|[\w$]+\s*(,|from\s))|export\s+(const|let|var|default|function|async|class|\{|\*))`)
)

// dialect rewrites the extensions that site generators add to Markdown, so
// that a CommonMark parser sees the prose and nothing else.
type dialect struct {
	rest string // what is still to be read
	out  strings.Builder
	mdx  bool

	fence      string // the open code fence, if any
	fenceShift int    // how far its lines are moved left
	boxes      []int  // the indentation of each open box whose content is indented
	components int    // how many components are open
	shift      int    // how far a component's content is moved left; -1 until its first line
	inText     bool   // the previous line was not blank
	budget     int    // bytes left for searches that find nothing, which keeps the time linear
}

// plainMarkdown returns text without imports, components, templates and box markers.
func plainMarkdown(text string, mdx bool) (string, error) {
	d := dialect{rest: text, mdx: mdx, budget: 20*len(text) + 1<<16}
	d.out.Grow(len(text))
	var load markdownLoad
	for d.rest != "" {
		line, _, _ := strings.Cut(d.rest, "\n")
		if d.fence != "" {
			d.codeLine(line)
			continue
		}
		if err := load.add(line); err != nil {
			return "", err
		}
		d.textLine(line)
	}
	return d.out.String(), nil
}

// replaceLine writes text in place of the current line.
func (d *dialect) replaceLine(line, text string) {
	d.out.WriteString(text)
	d.out.WriteByte('\n')
	d.rest = d.rest[min(len(line)+1, len(d.rest)):]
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
	d.replaceLine(line, outdent(line, d.fenceShift))
}

func (d *dialect) textLine(line string) {
	trimmed := strings.TrimSpace(line)
	startsBlock := !d.inText
	d.inText = trimmed != ""
	if trimmed == "" {
		d.replaceLine(line, "")
		return
	}
	shift := d.shiftFor(plain.IndentOf(line))
	if strings.Contains(line, "```") || strings.Contains(line, "~~~") {
		if fence := codeFence.FindStringSubmatch(line); fence != nil && !strings.Contains(fence[2], "`") {
			d.fence, d.fenceShift = fence[1], shift
			d.replaceLine(line, outdent(line, shift))
			return
		}
	}
	marked := strings.ContainsAny(trimmed[:1], ":>[{-</!?=")
	switch {
	case marked && boxMarker.MatchString(trimmed):
		d.replaceLine(line, "")
	case marked && indentingMarker.MatchString(trimmed):
		d.boxes = append(d.boxes, plain.IndentOf(line))
		d.replaceLine(line, "")
	case strings.HasPrefix(trimmed, "** ") && plain.IndentOf(line)-shift < 4 && looseBoldLine.MatchString(line):
		d.replaceLine(line, looseBoldLine.ReplaceAllString(outdent(line, shift), "$1**$2**$3"))
	case startsBlock && (line[0] == 'i' || line[0] == 'e') && d.isModuleStatement(line):
		d.skipStatement()
		d.inText = false
	case !d.mdx && startsBlock && plain.IndentOf(line)-shift >= 4 && !strings.Contains(line, "{{"):
		d.replaceLine(line, outdent(line, shift)) // perhaps indented code
		d.inText = false
	default:
		d.rest = d.rest[len(line)-len(outdent(line, shift)):]
		d.prose()
	}
}

// isModuleStatement recognises MDX's imports and exports. Docusaurus allows
// them in .md files too, where only an import from a quoted path is certain.
func (d *dialect) isModuleStatement(line string) bool {
	return moduleStatement.MatchString(line) &&
		(d.mdx || strings.Contains(line, " from '") || strings.Contains(line, ` from "`))
}

// shiftFor returns how much of a line's indentation only shows that it is inside a box or component.
func (d *dialect) shiftFor(indent int) int {
	for len(d.boxes) > 0 && indent < d.boxes[len(d.boxes)-1]+4 {
		d.boxes = d.boxes[:len(d.boxes)-1]
	}
	if d.components == 0 {
		return 4 * len(d.boxes)
	}
	if d.shift < 0 || indent < d.shift {
		d.shift = indent
	}
	return d.shift
}

func outdent(line string, columns int) string {
	for columns > 0 && line != "" && (line[0] == ' ' || line[0] == '\t') {
		columns -= plain.IndentOf(line[:1])
		line = line[1:]
	}
	return line
}

// skipStatement passes a JavaScript statement, which ends at a blank line outside brackets.
func (d *dialect) skipStatement() {
	for d.rest != "" && !strings.HasPrefix(d.rest, "\n\n") {
		size := 1
		if strings.ContainsAny(d.rest[:1], "{([") {
			size = max(d.bracketed(d.rest), 1)
		}
		d.rest = d.rest[size:]
	}
}

// prose copies a line, leaving out tags and expressions, which may run over several.
func (d *dialect) prose() {
	wrote, tags := false, false
	opensWithTag := d.mdx && strings.HasPrefix(strings.TrimLeft(d.rest, " \t"), "<")
	endsWithTag := false
	for d.rest != "" && d.rest[0] != '\n' {
		size := strings.IndexAny(d.rest, "\n\\`<{")
		if size < 0 {
			size = len(d.rest)
		}
		if size == 0 {
			if skipped := d.markup(); skipped > 0 {
				endsWithTag = d.rest[0] == '<'
				d.rest, tags = d.rest[skipped:], true
				continue
			}
			size = d.literal()
		}
		if strings.TrimSpace(d.rest[:size]) != "" {
			wrote, endsWithTag = true, false
		}
		d.out.WriteString(d.rest[:size])
		d.rest = d.rest[size:]
	}
	if tags && !wrote {
		d.shift, d.inText = -1, false
	} else if opensWithTag && endsWithTag {
		d.out.WriteByte('\n') // a component that fills its line is a block
	}
	d.replaceLine("", "")
}

// literal returns the size of the escape, code span or lone character that rest begins with.
func (d *dialect) literal() int {
	switch {
	case d.rest[0] == '\\' && len(d.rest) > 1 && d.rest[1] != '\n':
		return 2
	case d.rest[0] == '`':
		ticks := len(d.rest) - len(strings.TrimLeft(d.rest, "`"))
		if end := d.through(ticks, d.rest[:ticks]); end > 0 && !strings.Contains(d.rest[:end], "\n\n") {
			return end
		} else if end > 0 {
			d.budget -= end
		}
		return ticks
	}
	return 1
}

// through returns the size of rest up to the end of the first closing after offset, or 0.
func (d *dialect) through(offset int, closing string) int {
	if d.budget < 0 {
		return 0
	}
	end := strings.Index(d.rest[offset:], closing)
	if end < 0 {
		d.budget -= len(d.rest)
		return 0
	}
	return offset + end + len(closing)
}

var (
	templateTags = [][2]string{{"{{<", ">}}"}, {"{{%", "%}}"}, {"{{#", "}}"}, {"{%", "%}"}, {"{/*", "*/}"}}
	componentTag = regexp.MustCompile(`^</?([A-Z][\w.]*[\s/>]|>)`)
	headingID    = regexp.MustCompile(`^\{(?:/\*)? ?(#[^\s{}*]+) ?(?:\*/)?\}`)
)

// markup returns the size of the template tag, component tag or expression
// that rest begins with, or 0.
func (d *dialect) markup() int {
	start := d.rest[:min(len(d.rest), 200)]
	if start[0] == '<' {
		if d.mdx && componentTag.MatchString(start) {
			return d.component()
		}
		return 0
	}
	if start[0] != '{' {
		return 0
	}
	if id := headingID.FindStringSubmatch(start); id != nil {
		d.out.WriteString("{" + id[1] + "}")
		return len(id[0])
	}
	for _, tag := range templateTags {
		if strings.HasPrefix(start, tag[0]) {
			return d.through(len(tag[0]), tag[1])
		}
	}
	if !d.mdx {
		return 0
	}
	size := d.bracketed(d.rest)
	if size >= 4 && strings.ContainsAny(start[1:2], `"'`) && d.rest[size-2] == start[1] {
		d.out.WriteString(d.rest[2 : size-2]) // a string, as in {' '}
	} else if strings.HasSuffix(d.out.String(), "=") {
		d.out.WriteString(`""`) // the value of an HTML attribute
	}
	return size
}

// component returns the size of a tag such as <Tabs items={[1, 2]}>, or 0 if it does not end.
func (d *dialect) component() int {
	for i := 1; i < len(d.rest) && d.budget >= 0; i++ {
		switch d.rest[i] {
		case '"', '\'':
			i = max(i, d.through(i+1, d.rest[i:i+1])-1)
		case '{':
			i += max(d.bracketed(d.rest[i:])-1, 0)
		case '>':
			if d.rest[1] == '/' {
				d.components = max(d.components-1, 0)
			} else if d.rest[i-1] != '/' {
				d.components++
			}
			return i + 1
		}
	}
	d.budget -= len(d.rest)
	return 0
}

// bracketed returns the size of the JavaScript from code's opening bracket to its match, or 0.
func (d *dialect) bracketed(code string) int {
	depth := 0
	for i := 0; i < len(code) && d.budget >= 0; i++ {
		switch code[i] {
		case '{', '(', '[':
			depth++
		case '}', ')', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`':
			// A quote that does not close on its line is an apostrophe in JSX text.
			stops := code[i:i+1] + "\n"
			if code[i] == '`' {
				stops = "`"
			}
			end := strings.IndexAny(code[i+1:], stops)
			if end >= 0 && code[i+1+end] == code[i] {
				i += end + 1
			} else if end < 0 {
				d.budget -= len(code)
			}
		}
	}
	d.budget -= len(code)
	return 0
}
