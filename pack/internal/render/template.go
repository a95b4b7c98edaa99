package render

import (
	"bytes"
	"errors"
	"regexp"

	"quoth/pack/internal/read"
	"quoth/pack/internal/read/frontmatter"
)

// templateComment matches what Liquid, Jinja and Hugo leave out of a page. Its
// first group is code, which may show such comments.
var templateComment = regexp.MustCompile(`(?s)(<script\b.*?</script>|<style\b.*?</style>|<pre\b.*?</pre>|<code\b.*?</code>)` +
	`|\{%-?\s*comment\s*-?%\}.*?\{%-?\s*endcomment\s*-?%\}|\{%-?\s*#.*?%\}|\{#[-\s].*?#\}|\{\{-?\s*/\*.*?\*/\s*-?\}\}`)

var commentStart = regexp.MustCompile(`^\{(%-?\s*(comment|#)|#[-\s]|\{-?\s*/\*)`)

// WithoutTemplate returns an HTML page without its front matter and template
// comments. It fails for a draft, which the file may have become since it was read.
func WithoutTemplate(data []byte) ([]byte, error) {
	if text, err := read.DecodeText(data); err == nil {
		var page read.Page
		body, err := frontmatter.Read(&page, text)
		switch {
		case err != nil:
			return nil, err
		case page.Skip != "":
			return nil, errors.New("it has become a draft")
		case len(body) < len(text):
			data = []byte("\uFEFF" + body) // the mark overrides any encoding that the page declares
		}
	}
	for rest, found := data, true; found; {
		if _, rest, found = bytes.Cut(rest, []byte("{")); found && commentStart.Match(data[len(data)-len(rest)-1:]) {
			return templateComment.ReplaceAll(data, []byte("$1")), nil
		}
	}
	return data, nil
}
