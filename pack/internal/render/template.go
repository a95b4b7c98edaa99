package render

import (
	"errors"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/html"
)

// WithoutTemplate returns an HTML page without its front matter and, if it has
// some, its template's comments. It fails for a draft, which the file may have
// become since it was read.
func WithoutTemplate(data []byte) ([]byte, error) {
	text, _ := read.DecodeText(data) // what is not text has no front matter
	var page read.Page
	body, err := frontmatter.Read(&page, text)
	switch {
	case err != nil:
		return nil, err
	case page.Skip != "":
		return nil, errors.New("it is a draft")
	case len(body) == len(text):
		return data, nil
	}
	return []byte("\uFEFF" + html.WithoutTags(body)), nil // the mark overrides any encoding that the page declares
}
