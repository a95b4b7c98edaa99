package render

import (
	"bytes"
	"errors"
	"regexp"

	nethtml "golang.org/x/net/html"

	"quoth/pack/internal/inject"
	"quoth/pack/internal/read"
	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/html"
)

// AsPublished returns an HTML page without its front matter and its author's
// comments. It fails for a draft, which the file may have become since it was read.
func AsPublished(data []byte) ([]byte, error) {
	text, _ := read.DecodeText(data) // what is not text has no front matter
	var page read.Page
	body, err := frontmatter.Read(&page, text)
	switch {
	case err != nil:
		return nil, err
	case page.Skip != "":
		return nil, errors.New("it is a draft")
	case len(body) != len(text):
		data = []byte("\uFEFF" + html.WithoutTags(body)) // the mark overrides any encoding that the page declares
	}
	data, _ = inject.InOwnEncoding(data, func(page []byte) []byte { return emptyComments(html.WithoutComments(page)) })
	return data, nil
}

// keptComment matches those that are not notes: the marks of browsers, servers and frameworks, and legal notices.
var keptComment = regexp.MustCompile(`(?s)^(?:<!--(?:[^\pL]*|\[(?:if |endif).*|<!\[endif.*|[#!]\S.*|\s*/?(?:\$|astro:|lit-|v-if|ko\b|qv\b|teleport ).*)-->|` +
	`<![^-].*|<\?.*|.*(?i:copyright|licen[cs]ed under|@license|spdx-).*)$`)

// emptyComments takes the text out of comments. They stay, since a framework may count a page's nodes.
func emptyComments(page []byte) []byte {
	if !bytes.Contains(page, []byte("<!--")) {
		return page
	}
	out := make([]byte, 0, len(page))
	tokens := nethtml.NewTokenizer(bytes.NewReader(page))
	for {
		kind := tokens.Next()
		if raw := tokens.Raw(); kind == nethtml.CommentToken && !keptComment.Match(raw) {
			out = append(out, "<!---->"...)
		} else {
			out = append(out, raw...)
		}
		switch kind {
		case nethtml.ErrorToken:
			return out
		case nethtml.SelfClosingTagToken:
			tokens.NextIsNotRawText() // as in XHTML and SVG
		}
	}
}
