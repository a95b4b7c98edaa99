package render

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/read"
)

func TestArticleShowsWhatQualifiesItsText(t *testing.T) {
	for source, want := range map[string]string{
		":::danger[Never]\nDo.\n:::":                    `<aside class="box warning"><div class="box-title">` + "\n<p>Never</p>",
		"- [ ] Later":                                   `<input type="checkbox" disabled aria-label="Not done"> Later`,
		"A ![b](data:image/png;base64,AA)":              `<img src="data:image/png;base64,AA" alt="b">`,
		"A ![b](data:text/html,x)":                      `<img alt="b">`,
		`A <video src="https://v.example/a" onplay=x>`:  `<video src="https://v.example/a" controls preload="none">`,
		`A <iframe src="https://v.example/a"></iframe>`: `<a href="https://v.example/a">`,
		`A <iframe src="javascript:x()"></iframe>`:      "<p>A </p>",
		"Java {{ v }}.":                                 "Java ….",
	} {
		page, err := read.Read(t.Context(), "a.md", []byte(source), read.Options{KeepHTML: true})
		require.NoError(t, err)
		got, err := new(Site).article(&page.Document, new(glossary))
		require.NoError(t, err)
		assert.Contains(t, string(got.html), want)
	}
}
