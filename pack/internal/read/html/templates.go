package html

import (
	"bytes"
	"regexp"
	"slices"

	"quoth/pack/internal/read/plain"
)

// comments are those of Liquid, Jinja, Go, Handlebars, ERB and JSP. "{#id}" is none.
const comments = `\{%-?\s*comment\s*-?%\}.*?\{%-?\s*endcomment\s*-?%\}|\{#[\s-].*?#\}|\{#[^{}<>]*#\}|\{\{-?\s*/\*.*?\*/\s*-?\}\}|\{\{!--.*?--\}\}|<%#.*?%>|<%--.*?--%>`

var (
	templateTag   = regexp.MustCompile(`(?s)` + comments + `|\{%-?\s*comment\s*-?%\}.*|\{#.*?#\}|\{%.*?%\}`)
	templateValue = regexp.MustCompile(`\{\{[^{}]*\}\}`)
	// commentOrQuoted has, in its group, the places where a page may show such a comment or use its signs.
	commentOrQuoted = regexp.MustCompile(`(?s)` + comments + `|((?i:<pre\b.*?</pre|<code\b.*?</code|<tt\b.*?</tt|<samp\b.*?</samp|<kbd\b.*?</kbd|` +
		`<script\b.*?</script|<style\b.*?</style|<textarea\b.*?</textarea)|<[a-zA-Z][^<>]*>)`)
	// commentSigns spare nearly every page the search.
	commentSigns = [][]byte{[]byte("{%"), []byte("#}"), []byte("{{/*"), []byte("{{ /*"), []byte("{{- /*"), []byte("{{!"), []byte("<%")}
)

// withoutTemplates cleans a page whose front matter shows that a generator has yet to build it.
func withoutTemplates(source string) string {
	return templateValue.ReplaceAllString(WithoutTags(source), plain.Hole)
}

// WithoutTags removes a template's comments and tags, and leaves its values.
func WithoutTags(source string) string { return templateTag.ReplaceAllString(source, "") }

// WithoutComments removes a template's comments from a page that may as well be built already. Those in code stay.
func WithoutComments(page []byte) []byte {
	if !slices.ContainsFunc(commentSigns, func(sign []byte) bool { return bytes.Contains(page, sign) }) {
		return page
	}
	return commentOrQuoted.ReplaceAll(page, []byte("$1"))
}
