package notebook

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/plain"
)

// rstCells rewrites the raw cells of one notebook, where Sphinx's users write
// their prose, as Markdown. It knows headings, code, notes, roles and links.
type rstCells struct {
	rules []byte // the characters that underline headings, in order of first use
	out   strings.Builder
}

var (
	directive = regexp.MustCompile(`^\.\.(?:$| +(?:([\w:-]+?):: *(.*))?)`)
	option    = regexp.MustCompile(`^\s+:[\w-]+:( |$)`)
	inline    = regexp.MustCompile("``.+?``|(?::[\\w-]+)*:([\\w-]+):`([^`]+)`|`([^`]+)`__?")
	titled    = regexp.MustCompile(`^(?s)(.+?)\s*<([^<>]+)>$`)

	codeDirectives = plain.WordSet(`code code-block sourcecode ipython doctest`)
	boxDirectives  = plain.WordSet(`note tip hint warning caution important danger attention seealso admonition topic container`)
	versionNotes   = map[string]string{"versionadded": "Added", "versionchanged": "Changed", "deprecated": "Deprecated"}
	proseRoles     = plain.WordSet(`ref doc term guilabel menuselection abbr`)
)

func (r *rstCells) markdown(text string) string {
	r.out.Reset()
	r.convert(strings.Split(text, "\n"), 0)
	return r.out.String()
}

func (r *rstCells) convert(lines []string, depth int) {
	const maxDepth = 20
	for len(lines) > 0 {
		line, rest := strings.TrimRight(lines[0], " \t"), lines[1:]
		trimmed := strings.TrimSpace(line)
		switch match := directive.FindStringSubmatch(trimmed); {
		case match != nil:
			var body []string
			if body, rest = indented(rest, plain.IndentOf(line)); depth < maxDepth {
				r.directive(match[1], match[2], body, depth)
			}
		case isRule(line):
			r.out.WriteString("\n")
		case trimmed != "" && len(rest) > 0 && isRule(rest[0]):
			if !slices.Contains(r.rules, rest[0][0]) {
				r.rules = append(r.rules, rest[0][0])
			}
			level := min(slices.Index(r.rules, rest[0][0])+1, 6)
			r.out.WriteString("\n" + strings.Repeat("#", level) + " " + inlineMarkdown(trimmed) + "\n")
		case strings.HasSuffix(line, "::"):
			var code []string
			code, rest = indented(rest, plain.IndentOf(line))
			r.out.WriteString(inlineMarkdown(strings.TrimSuffix(line[:len(line)-1], " :")) + "\n")
			r.code(code)
		default:
			r.out.WriteString(inlineMarkdown(line) + "\n")
		}
		lines = rest
	}
}

// directive writes the directives that hold text. All others are dropped, as are comments.
func (r *rstCells) directive(name, argument string, body []string, depth int) {
	for len(body) > 0 && option.MatchString(" "+body[0]) {
		body = body[1:]
	}
	switch {
	case codeDirectives[name]:
		r.code(body)
	case versionNotes[name] != "":
		argument = versionNotes[name] + " in version " + argument + "."
		fallthrough
	case boxDirectives[name]:
		r.convert(slices.Concat([]string{"", argument}, body, []string{""}), depth+1)
	}
}

func (r *rstCells) code(lines []string) {
	code := html.EscapeString(strings.Join(lines, "\n"))
	r.out.WriteString("\n<pre>" + strings.ReplaceAll(code, "\n", "&#10;") + "</pre>\n\n")
}

// indented cuts off the lines that stand right of a margin, and moves them to the left edge.
func indented(lines []string, margin int) (block, rest []string) {
	shift := -1
	for ; len(lines) > 0; lines = lines[1:] {
		text, indent := strings.TrimLeft(lines[0], " \t"), plain.IndentOf(lines[0])
		if text != "" && indent <= margin {
			break
		}
		if text != "" && shift < 0 {
			shift = indent
		}
		block = append(block, strings.Repeat(" ", max(indent-shift, 0))+text)
	}
	return block, lines
}

func isRule(line string) bool {
	line = strings.TrimRight(line, " \t")
	return len(line) >= 3 && strings.ContainsAny(line[:1], `=-~^"'*+#`) && strings.Trim(line, line[:1]) == ""
}

func inlineMarkdown(line string) string {
	return inline.ReplaceAllStringFunc(line, func(markup string) string {
		match := inline.FindStringSubmatch(markup)
		role, text, target := match[1], match[2]+match[3], ""
		if parts := titled.FindStringSubmatch(text); parts != nil {
			text, target = parts[1], parts[2]
		}
		switch {
		case text == "":
			return markup // code, which Markdown writes alike
		case role == "" && target != "":
			return "[" + text + "](<" + target + ">)"
		case target == "" && (role == "ref" || role == "doc"):
			return plain.Hole // the page shows the title of its target
		case role == "" || proseRoles[role]:
			return text
		case role == "math":
			return "$" + text + "$"
		}
		return "`" + strings.TrimLeft(text, "~.") + "`"
	})
}
