package markdown

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/tex"
)

var (
	// "{ .wide }", "{: #id }" and "{width=50%}", after what they style.
	attributeList = regexp.MustCompile(`^\{:?\s*(?:(?:[.#][\w:-]+|:?[\w-]+\s?(?:=\s?|\s)(?:"[^"]*"|'[^']*'|[\w%.#/-]*\d[\w%]*)|[\w-]+=[^\s{}]+),?\s*)+\}`)
	mystRole      = regexp.MustCompile("^\\{([\\w:-]+)\\}`([^`]+)`")
	criticMarkup  = regexp.MustCompile(`^\{(?:--(.*?)--|\+\+(.*?)\+\+|~~(.*?)~>(.*?)~~|==(.*?)==)\}`)
	tagName       = regexp.MustCompile(`^(?s)[-\s]*(/?)\s*([\w./-]*)(.*?)[-\s]*$`)
)

// braces rewrites the template tag, attribute list or expression that rest begins with.
func (d *dialect) braces() bool {
	ahead := d.ahead()
	switch {
	case strings.HasPrefix(ahead, "{%"):
		return d.templateTag("{%", "%}")
	case d.raw:
		return false
	case strings.HasPrefix(ahead, "{{</*"), strings.HasPrefix(ahead, "{{%/*"):
		// Hugo shows such a shortcode, without its comment marks.
		end := d.through(0, "}}")
		return d.replace(end, escaped(strings.NewReplacer("/*", "", "*/", "").Replace(d.rest[:end])))
	case strings.HasPrefix(ahead, "{{<"):
		return d.templateTag("{{<", ">}}")
	case strings.HasPrefix(ahead, "{{%"):
		return d.templateTag("{{%", "%}}")
	case strings.HasPrefix(ahead, "{{") && (!d.mdx || d.lastByte() != '='):
		return d.variable()
	}
	if id := idOrBlock.FindStringSubmatch(ahead); id != nil && id[1] != "" && d.inHeading {
		return d.replace(len(id[0]), "{"+id[1]+"}")
	}
	if list := attributeList.FindString(ahead); list != "" && d.lastByte() != '=' {
		if d.inHeading && strings.TrimSpace(ahead[len(list):]) == "" && headingAttributes.MatchString(list) {
			return d.replace(len(list), list)
		}
		if strings.IndexByte(")]`*_>:", d.lastByte()) >= 0 || strings.TrimSpace(ahead[len(list):]) == "" {
			return d.replace(len(list), "")
		}
	}
	if role := mystRole.FindStringSubmatch(ahead); role != nil && !d.mdx {
		return d.replace(len(role[0]), roleText(role[1], role[2]))
	}
	if edit := criticMarkup.FindStringSubmatch(ahead); edit != nil {
		return d.replace(len(edit[0]), "<del>"+edit[1]+edit[3]+"</del>"+edit[2]+edit[4]+edit[5])
	}
	return (d.mdx || d.isJSX() && d.lastByte() == '=') && d.expression()
}

// roleText returns the Markdown for one of MyST's roles, such as {ref}`Setup <setup>`.
func roleText(role, text string) string {
	switch label, _, titled := strings.Cut(text, " <"); {
	case role == "sup" || role == "sub":
		return "<" + role + ">" + escaped(text) + "</" + role + ">"
	case role == "math":
		return escaped(tex.Plain(text))
	case titled, role == "term", role == "guilabel", role == "abbr":
		return escaped(label)
	case role == "ref" || role == "doc" || role == "numref":
		return plain.Hole
	}
	return "`" + strings.TrimPrefix(text, "~") + "`"
}

// expression rewrites JavaScript in MDX.
func (d *dialect) expression() bool {
	size := d.bracketed(d.rest)
	if size == 0 {
		return false
	}
	value, known := d.value(d.rest[1 : size-1])
	switch {
	case d.lastByte() == '=':
		return d.replace(size, `"`+html.EscapeString(value)+`"`) // of an HTML attribute
	case known:
		return d.replace(size, escaped(value))
	}
	return d.hole(size)
}

// variable rewrites "{{ name }}", and mdBook's "{{#include file}}".
func (d *dialect) variable() bool {
	size := d.through(2, "}}")
	if size == 0 || strings.Contains(d.rest[:size], "\n\n") {
		d.budget -= size
		return false
	}
	inside := d.rest[2 : size-2]
	if strings.HasPrefix(inside, "{") && strings.HasPrefix(d.rest[size:], "}") {
		inside, size = inside[1:], size+1
	}
	if match := bookInclude.FindStringSubmatch(d.rest[:size]); match != nil {
		d.rest = d.rest[size:]
		d.include(match[1], nil)
		return true
	}
	if cloze, found := strings.CutPrefix(inside, "cloze "); found { // Logseq's text that shows on a click
		answer, _, _ := strings.Cut(cloze, ` \\ `)
		return d.replace(size, answer)
	}
	if value, known := d.value(inside); known {
		return d.replace(size, value)
	}
	return d.hole(size)
}

var (
	assignment = regexp.MustCompile(`^\s*(\w+)\s*=\s*(.+)$`)
	conditions = plain.WordSet(`if ifversion unless elsif elif else endif endunless case when endcase for endfor`)
)

// templateTag rewrites a Hugo shortcode, or a tag of Liquid, Jinja or Markdoc.
func (d *dialect) templateTag(opening, closing string) bool {
	size := d.through(len(opening), closing)
	if size == 0 {
		return false
	}
	match := tagName.FindStringSubmatch(d.rest[len(opening) : size-len(closing)])
	t := tag{name: match[2], size: size, closes: match[1] != ""}
	inside, selfClosed := strings.CutSuffix(match[3], "/")
	if d.raw && t.name != "endraw" {
		return false
	}
	d.readAttributes(&t, inside)
	switch t.name {
	case "raw", "endraw":
		d.raw = t.name == "raw"
		return d.replace(size, "")
	case "assign", "set":
		d.assign(inside)
		return d.replace(size, "")
	case "include", "include_relative", "readfile", "include-markdown", "render", "partial":
		d.rest = d.rest[size:]
		d.include(cmp.Or(t.first("file"), t.argument()), t.attributes)
		return true
	case "ref", "relref", "link", "post_url":
		if target := cmp.Or(t.first("path"), t.argument()); strings.IndexByte(`("`, d.lastByte()) >= 0 {
			return d.replace(size, strings.ReplaceAll(target, " ", "%20"))
		}
	case "param", "var", "meta":
		if value, known := d.value(t.argument()); known {
			return d.replace(size, value)
		}
	case "highlight":
		if d.codeTag(t, closingHighlight, "") {
			return true
		}
	case "tab": // Docsy's tabs hold code unless they say otherwise
		if opening == "{{<" && !selfClosed && d.isInCodeTabs() && t.first("text") != "true" && d.codeTag(t, closingTab, t.first("header")) {
			return true
		}
	}
	if opening == "{%" && conditionTags[t.name] && d.conditionTag(t, inside) {
		return true
	}
	if conditions[t.name] {
		return d.hole(size) // there is no telling which of its words the page shows
	}
	if name, ends := strings.CutPrefix(t.name, "end"); ends && opening == "{%" {
		t.name, t.closes = name, true
	}
	t.empty = selfClosed || !d.isClosed(t.name)
	d.component(t)
	return true
}

var closingHighlight = regexp.MustCompile(`\{(\{[<%]\s*/\s*|%-?\s*end)highlight\s*-?[>%]\}\}?`)

var closingTab = regexp.MustCompile(`\{\{<\s*/\s*tab\s*>\}\}`)

// codeTag rewrites a tag whose content is code.
func (d *dialect) codeTag(t tag, closing *regexp.Regexp, title string) bool {
	if !d.startsLine() || t.closes {
		return false
	}
	end := closing.FindStringIndex(d.rest[t.size:])
	if end == nil {
		d.budget -= len(d.rest)
		return false
	}
	d.openBox(box{name: t.name}, t.name, title)
	d.writeCode(d.rest[t.size : t.size+end[0]])
	d.closeBoxes(len(d.boxes) - 1)
	return d.replace(t.size+end[1], "")
}

func (d *dialect) isInCodeTabs() bool {
	open := d.innermost("tabpane")
	return open >= 0 && !d.boxes[open].holdsText
}
