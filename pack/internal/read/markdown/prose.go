package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"quoth/pack/internal/read/plain"
	"quoth/pack/internal/read/tex"
)

// special holds the characters that an extension can begin with.
const special = "\n\\`<{[(!~^=+$%#"

// prose copies a line, rewriting tags and expressions, which may run over several.
func (d *dialect) prose() {
	for d.rest != "" && d.rest[0] != '\n' && d.err == nil {
		size := strings.IndexAny(d.rest, special)
		if size < 0 {
			size = len(d.rest)
		}
		if size == 0 {
			if d.comment() || d.extension() {
				continue
			}
			size = d.literal()
		}
		if d.rest[0] == '`' {
			d.out.WriteString(d.fillCode(d.rest[:size]))
		} else {
			d.out.WriteString(d.rest[:size])
		}
		d.rest = d.rest[size:]
	}
	if d.startsLine() {
		d.inText = false
	} else if d.outline && !d.inHeading {
		d.out.WriteString("  ")
	}
	d.replaceLine("", "")
}

// startsLine reports whether the line being written shows nothing so far.
func (d *dialect) startsLine() bool {
	written := bytes.TrimRight(d.out.Bytes()[max(d.lineStart, d.out.Len()-maxMarkdownDepth, 0):], " \t")
	return len(written) == 0 || written[len(written)-1] == '\n'
}

// ahead returns the start of the rest of the line, which is enough to tell what an extension is.
func (d *dialect) ahead() string {
	const enough = 400
	line, _, _ := strings.Cut(d.rest[:min(len(d.rest), enough)], "\n")
	return line
}

func (d *dialect) lastByte() byte {
	if d.out.Len() == 0 {
		return '\n'
	}
	return d.out.Bytes()[d.out.Len()-1]
}

// replace writes text in place of the first size bytes.
func (d *dialect) replace(size int, text string) bool {
	d.out.WriteString(text)
	d.rest = d.rest[size:]
	return size > 0
}

// extension rewrites what rest begins with, unless it is plain CommonMark.
func (d *dialect) extension() bool {
	switch d.rest[0] {
	case '<':
		return d.angleTag()
	case '{':
		return d.braces()
	case '~':
		return d.tilde()
	case '$':
		return d.formula()
	}
	if (strings.HasPrefix(d.rest, "^^") || strings.HasPrefix(d.rest, "==")) && d.highlight() {
		return true
	}
	for _, rule := range inlineRules {
		if strings.HasPrefix(d.rest, rule.start) {
			if match := rule.pattern.FindStringSubmatch(d.ahead()); match != nil && rule.rewrite(d, match) {
				return true
			}
		}
	}
	return false
}

// inlineRule rewrites one small extension.
type inlineRule struct {
	start   string
	pattern *regexp.Regexp
	rewrite func(d *dialect, match []string) bool
}

// escaped makes text stand for itself in Markdown.
var escaped = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "<", "&lt;", "[", `\[`, "]", `\]`, "`", "\\`", "~", `\~`, "|", `\|`, "\n", " ").Replace

var (
	wikiTarget = `\[\[([^\s\[\]:'"|][^\[\]|]*)(?:\|([^\[\]]+))?\]\]`
	blockID    = `\(\([0-9a-f]{8}-[0-9a-f-]{27}\)\)`
)

var inlineRules = []inlineRule{
	{"[[", regexp.MustCompile(`^` + wikiTarget + `(\(?)`), wikiLink},
	{"#[[", regexp.MustCompile(`^#` + wikiTarget + `()`), wikiLink},
	{"![[", regexp.MustCompile(`^!` + wikiTarget), func(d *dialect, m []string) bool { return d.hole(len(m[0])) }},
	{"([[", regexp.MustCompile(`^\(` + wikiTarget + `\)`), linkToPage},
	{"(((", regexp.MustCompile(`^\(` + blockID + `\)`), linkToPage},
	{"((", regexp.MustCompile(`^` + blockID), func(d *dialect, m []string) bool { return d.hole(len(m[0])) }},
	{"(", regexp.MustCompile(`^\(([./#][^()"'<>]* [^()"'<>]*)\)`), func(d *dialect, m []string) bool {
		return d.lastByte() == ']' && !strings.Contains(m[1], "{") && d.replace(len(m[0]), "(<"+m[1]+">)") // a path with spaces
	}},
	{"[:", regexp.MustCompile(`^\[:[a-z]+ (?:\{[^{}]*\} )?"([^"]*)"\]`), func(d *dialect, m []string) bool {
		return d.replace(len(m[0]), escaped(m[1])) // Hiccup
	}},
	{"[#", regexp.MustCompile(`^\[(#[^\s\[\]]+)\]\s*$`), func(d *dialect, m []string) bool {
		return d.inHeading && d.lastByte() == ' ' && d.replace(len(m[0]), "{"+m[1]+"}")
	}},
	{"^", regexp.MustCompile(`^\^([-+]?\w{1,12})\^`), func(d *dialect, m []string) bool {
		return plain.IsAlphanumeric(rune(d.lastByte())) && d.replace(len(m[0]), "<sup>"+m[1]+"</sup>")
	}},
	{"++", regexp.MustCompile(`^\+\+([a-z0-9-]+(?:\+[a-z0-9-]+)*)\+\+`), func(d *dialect, m []string) bool {
		return !plain.IsAlphanumeric(rune(d.lastByte())) && d.replace(len(m[0]), "<kbd>"+m[1]+"</kbd>")
	}},
}

func wikiLink(d *dialect, match []string) bool {
	if match[3] != "" || !plain.HasLetter(match[0]) {
		return false // a link whose text is in brackets, or a list of numbers
	}
	page, heading, _ := strings.Cut(strings.TrimSuffix(match[1], `\`), "#")
	return d.replace(len(match[0]), escaped(cmp.Or(match[2], strings.TrimSpace(page+" "+heading))))
}

// linkToPage rewrites the target of "[text]([[Page]])".
func linkToPage(d *dialect, match []string) bool {
	return d.lastByte() == ']' && d.replace(len(match[0]), "()")
}

// hole stands for size bytes that cannot be resolved. On a line of its own
// it would say nothing.
func (d *dialect) hole(size int) bool {
	d.rest = d.rest[size:]
	if !d.startsLine() || d.continuesSentence() || strings.TrimSpace(d.ahead()) != "" {
		d.out.WriteString(plain.Hole)
	}
	return true
}

// continuesSentence reports whether the line above stops in mid-sentence.
func (d *dialect) continuesSentence() bool {
	above := bytes.TrimRight(d.out.Bytes()[max(d.out.Len()-maxMarkdownDepth, 0):], " \t")
	above = bytes.TrimSuffix(above, []byte("\n"))
	last, _ := utf8.DecodeLastRune(above)
	return (unicode.IsLower(last) || last == ',') && !bytes.HasPrefix(above[bytes.LastIndexByte(above, '\n')+1:], []byte("#"))
}

var subscript = regexp.MustCompile(`^~(\w{1,12})~([^~]|$)`)

// tilde keeps a single tilde within a word from striking out text, as in "H~2~O" and "5~10".
func (d *dialect) tilde() bool {
	if strings.HasPrefix(d.rest, "~~") {
		return d.replace(2, "~~")
	}
	if !plain.IsAlphanumeric(rune(d.lastByte())) {
		return false
	}
	if match := subscript.FindStringSubmatch(d.ahead()); match != nil {
		return d.replace(len(match[1])+2, "<sub>"+match[1]+"</sub>")
	}
	return strings.IndexFunc(d.rest[1:min(len(d.rest), 5)], plain.IsAlphanumeric) == 0 && d.replace(1, "&#126;")
}

var (
	inlineFormula = regexp.MustCompile("^\\$([^\\s$`{(](?:[^$`]*[^\\s$`/])?)\\$([^\\w{]|$)")
	texMark       = regexp.MustCompile(`\\[a-z]{2}|\^|_\{|\b\pL_\w\b|^\pL( ?[-+*/=<>] ?(\pL|\d+))*$`)
)

// formula rewrites TeX between dollar signs. Prices and shell variables have them too, so it must look like TeX.
func (d *dialect) formula() bool {
	if strings.HasPrefix(d.rest, "$$") {
		if end := d.through(2, "$$"); end > 0 && !strings.Contains(d.rest[:end], "\n\n") && texMark.MatchString(d.rest[:end]) {
			return d.replace(end, escaped(tex.Plain(d.rest[:end])))
		} else {
			d.budget -= end
		}
		return d.replace(2, "$$")
	}
	match := inlineFormula.FindStringSubmatch(d.ahead())
	return match != nil && texMark.MatchString(match[1]) && d.replace(len(match[1])+2, escaped(tex.Plain(match[1])))
}

var highlighted = regexp.MustCompile("^(?:\\^\\^([^\\s^](?:[^^]*[^\\s^])?)\\^\\^|==(\\pL(?:[^=`]*[^\\s=`])?)==)")

// highlight drops the marks around "==text==" and "^^text^^".
func (d *dialect) highlight() bool {
	match := highlighted.FindStringSubmatch(d.ahead())
	return match != nil && !plain.IsAlphanumeric(rune(d.lastByte())) && d.replace(len(match[0]), d.phrase(match[1]+match[2]))
}
