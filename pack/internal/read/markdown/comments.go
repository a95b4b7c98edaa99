package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"quoth/pack/internal/read/plain"
)

// commentSyntax is one way to write text that a generator leaves out.
type commentSyntax struct {
	first        byte
	opens, ends  *regexp.Regexp
	withholdsAll bool // if it never ends: its opening can be nothing else
}

func comments(opens, ends string, withholdsAll bool) commentSyntax {
	return commentSyntax{strings.TrimPrefix(opens, `\`)[0], regexp.MustCompile("^(?:" + opens + ")"), regexp.MustCompile(ends), withholdsAll}
}

var commentSyntaxes = []commentSyntax{
	comments(`<!--`, `-->`, false),
	comments(`\{%-?\s*comment\b[^%]*%\}`, `\{%-?\s*(end|/)comment\s*-?%\}`, true),                      // Liquid, Markdoc
	comments(`\{%-?\s*if\s+(?i:false)\s*-?%\}`, `\{%-?\s*(endif|else)\s*-?%\}`, true),                  // Liquid, Jinja
	comments(`\{%-?\s*#`, `%\}`, true),                                                                 // Liquid
	comments(`\{#`, `#\}`, false),                                                                      // Jinja
	comments(`\{\{-?\s*/\*`, `\*/\s*-?\}\}`, true),                                                     // Hugo
	comments(`\{\{[<%]\s*(comment|todo)\s*[>%]\}\}`, `\{\{[<%]\s*/\s*(comment|todo)\s*[>%]\}\}`, true), // Hugo
	comments(`\{\{!--`, `--\}\}`, true),                                                                // Handlebars
	comments(`\{\{!`, `\}\}`, false),                                                                   // Handlebars
	comments(`\{::comment\}`, `\{:/(comment)?\}`, true),                                                // kramdown
	comments(`\{\s*/\*`, `\*/\s*\}`, false),                                                            // MDX
	comments(`\{>>`, `<<\}`, false),                                                                    // CriticMarkup
	comments(`%%\s`, `%%`, false),                                                                      // Obsidian
	comments(`#\+BEGIN_COMMENT`, `#\+END_COMMENT`, true),                                               // Logseq
}

// idOrBlock matches what begins like a comment and is none: "{#id}", "{/* #id */}" and Svelte's "{#if x}".
var idOrBlock = regexp.MustCompile(`^\{(?:/\*)? ?(#[^\s{}*#]+) ?(?:\*/)?\}|^\{#[\w-]+ [^{}#]*\}`)

func syntaxOfComment(text string) (syntax *commentSyntax, size int) {
	for i := range commentSyntaxes {
		if syntax = &commentSyntaxes[i]; syntax.first == text[0] {
			if opening := syntax.opens.FindString(text[:min(len(text), 100)]); opening != "" {
				return syntax, len(opening)
			}
		}
	}
	return nil, 0
}

func startsComment(text string) bool {
	syntax, _ := syntaxOfComment(text)
	return syntax != nil && text[0] == '{'
}

// comment passes the comment that rest begins with, if it does.
func (d *dialect) comment() bool {
	syntax, size := syntaxOfComment(d.rest)
	if syntax == nil || d.raw && d.rest[0] == '{' || d.rest[0] == '{' && idOrBlock.MatchString(d.ahead()) ||
		d.rest[0] == '%' && d.lastByte() > ' ' || d.missing[syntax.ends.String()] {
		return false
	}
	end := syntax.ends.FindStringIndex(d.rest[size:])
	if end == nil {
		if d.missing[syntax.ends.String()] = true; syntax.withholdsAll {
			d.rest = ""
		}
		return syntax.withholdsAll
	}
	text := d.rest[size : size+end[0]]
	d.rest = d.rest[size+end[1]:]
	if name, includes := strings.CutPrefix(strings.TrimSpace(text), "@include:"); includes && syntax.first == '<' {
		d.include(strings.TrimSpace(name), nil)
	} else if syntax.first == '<' && d.startsLine() && strings.TrimSpace(d.ahead()) == "" {
		d.writeBlock("<!---->") // it may be there to end a list
	}
	return true
}

// isCommentLine recognises MyST's comments. Elsewhere a wrapped line can begin with "%" by chance.
func (d *dialect) isCommentLine(trimmed string, startsBlock bool) bool {
	if trimmed[0] != '%' || strings.HasPrefix(trimmed, "%%") {
		return false
	}
	above := bytes.TrimRight(d.out.Bytes()[max(d.out.Len()-2, 0):], "\n")
	followsNumber := !startsBlock && len(above) > 0 && unicode.IsDigit(rune(above[len(above)-1]))
	return d.myst || !followsNumber && (trimmed == "%" || trimmed[1] == ' ' || plain.StartsUpperCase(trimmed[1:]) && strings.IndexByte(trimmed[1:], '%') < 0 && len(trimmed) > 2 && trimmed[2] != ' ')
}
