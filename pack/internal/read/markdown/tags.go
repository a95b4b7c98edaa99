package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"quoth/pack/internal/read/plain"
)

// tag is one tag of a component, a Hugo shortcode, or a Liquid or Markdoc block.
type tag struct {
	name       string
	size       int
	closes     bool
	empty      bool // it has no content, and no closing tag
	attributes map[string]string
	arguments  []string // values without a name
}

var (
	angleName  = regexp.MustCompile(`^<(/?)([A-Za-z][\w.-]*)?([\s/>]|$)`)
	closingTag = regexp.MustCompile(`(?:</|\{\{[<%]\s*/\s*|\{%-?\s*(?:end|/))([\w./-]+)`)
	attribute  = regexp.MustCompile("(?:([:@\\w.-]+)\\s*=\\s*)?(?:\"([^\"]*)\"|'([^']*)'|\\{\\s*[\"'`]([^\"'`{}]*)[\"'`]\\s*\\}|(\\{(?:[^{}]|\\{[^{}]*\\})*\\})|([^\\s\"'=>]+))")
)

// readAttributes takes the text between a tag's name and its end.
func (d *dialect) readAttributes(t *tag, text string) {
	t.attributes = map[string]string{}
	for _, match := range attribute.FindAllStringSubmatch(text, -1) {
		value := strings.Join(match[2:], "")
		if expression := match[5]; expression != "" {
			value, _ = d.value(expression[1 : len(expression)-1])
		}
		if match[1] == "" {
			t.arguments = append(t.arguments, value)
		} else {
			t.attributes[strings.ToLower(match[1])] = value
		}
	}
}

func (t *tag) first(names ...string) string {
	for _, name := range names {
		if value := t.attributes[name]; value != "" {
			return value
		}
	}
	return ""
}

func (t *tag) argument() string {
	if len(t.arguments) == 0 {
		return ""
	}
	return t.arguments[0]
}

// isClosed reports whether the file holds a closing tag with the name.
func (d *dialect) isClosed(name string) bool {
	if d.closed == nil {
		d.closed = map[string]bool{}
		for _, match := range closingTag.FindAllStringSubmatch(d.whole, -1) {
			d.closed[match[1]] = true
		}
	}
	return d.closed[name]
}

// angleTag rewrites a component, a placeholder such as <NAME>, or an HTML element that may hold Markdown.
func (d *dialect) angleTag() bool {
	match := angleName.FindStringSubmatch(d.ahead())
	if match == nil || match[2] == "" && (!d.mdx || match[3] != ">") {
		return false
	}
	t := tag{name: cmp.Or(match[2], "Fragment"), closes: match[1] != ""}
	if elements[t.name] || !d.mdx && d.imports[t.name] == "" && strings.ToUpper(t.name) == t.name && elements[strings.ToLower(t.name)] {
		return d.htmlTag(t)
	}
	if t.size = d.tagSize(); t.size == 0 {
		return false
	}
	inside := d.rest[1+len(match[1])+len(match[2]) : t.size-1]
	inside, t.empty = strings.CutSuffix(inside, "/")
	if !t.closes && !t.empty && !strings.Contains(inside, "=") && match[2] != "" && !d.isClosed(t.name) {
		return d.replace(1, "&lt;") // a placeholder, or a type's parameter
	}
	if !plain.StartsUpperCase(t.name) {
		return false // a custom element, or one of SVG's or MathML's
	}
	d.readAttributes(&t, inside)
	t.empty = t.empty || !t.closes && match[2] != "" && !d.isClosed(t.name)
	d.component(t)
	return true
}

var elements = plain.WordSet(`a abbr address article aside audio b big blockquote body br button caption center cite code col
	colgroup dd del details dfn div dl dt em embed figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header hr html i
	iframe img input ins kbd label li link main mark math meta nav nobr noscript object ol option p picture pre q s samp script
	section select small source span strike strong style sub summary sup svg table tbody td template textarea tfoot th thead time
	tr track tt u ul var video wbr`)

var (
	containers = plain.WordSet(`div details section aside center figure table thead tbody tr td th ul ol li p dl dd blockquote summary figcaption`)
	// wrappers are taken to hold Markdown in any dialect.
	wrappers   = plain.WordSet(`div details summary figcaption`)
	onlyBullet = regexp.MustCompile(`^\s*([-+*]|\d+[.)]) +$`)
	verbatim   = plain.WordSet(`pre script style textarea`)
)

// htmlTag sets an element's tags apart from its content, so that Markdown
// inside it is read, as it is by MDX and by `<div markdown>`.
func (d *dialect) htmlTag(t tag) bool {
	if verbatim[t.name] && !t.closes && d.startsLine() {
		end := d.through(1, "</"+t.name+">")
		if t.name == "pre" {
			return d.replace(end, d.rest[:end])
		}
		return d.replace(end, "")
	}
	if !containers[t.name] {
		return false
	}
	open := d.innermost(t.name)
	if t.closes && open < 0 {
		return false
	}
	if t.size = d.tagSize(); t.size == 0 {
		return false
	}
	text := d.rest[:t.size]
	if t.closes {
		d.rest = d.rest[t.size:]
		d.closeTag(open)
		return true
	}
	holdsMarkdown := d.isJSX() || wrappers[t.name] || strings.Contains(text, " markdown")
	switch {
	case strings.HasSuffix(text, "/>") || !d.isClosed(t.name):
		return false
	case holdsMarkdown && d.startsLine():
		d.writeBlock(d.withoutExpressions(text))
		d.rest = d.rest[t.size:]
		d.push(box{name: t.name, closing: "</" + t.name + ">"})
		d.continueLine()
		return true
	case t.name == "p" && d.isJSX() && onlyBullet.Match(d.out.Bytes()[min(d.lineStart, d.out.Len()):]):
		d.push(box{name: t.name, inline: true})
		return d.replace(t.size, "")
	case open >= 0:
		d.push(box{name: t.name, closing: "</" + t.name + ">", inline: true}) // so that its end does not close the outer one
	}
	return false
}

var expressionValue = regexp.MustCompile(`=\s*\{(?:[^{}]|\{[^{}]*\})*\}`)

func (d *dialect) withoutExpressions(tag string) string {
	return plain.Collapse(expressionValue.ReplaceAllString(tag, `=""`))
}

// tagSize returns the size of a tag such as <Tabs items={[1, 2]}>, or 0 if it does not end.
func (d *dialect) tagSize() int {
	i := 1
	for ; i < len(d.rest) && d.budget >= 0; i++ {
		switch d.rest[i] {
		case '"', '\'':
			if d.rest[i-1] == '=' {
				i = max(i, d.through(i+1, d.rest[i:i+1])-1)
			}
		case '{':
			i += max(d.bracketed(d.rest[i:])-1, 0)
		case '<':
			d.budget -= i
			return 0
		case '>':
			return i + 1
		}
	}
	d.budget -= i
	return 0
}
