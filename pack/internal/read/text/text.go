// Package text reads plain text.
package text

import (
	"bytes"
	"context"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"quoth/pack/internal/read/frontmatter"
	"quoth/pack/internal/read/model"
	"quoth/pack/internal/read/walk"
)

// Reader reads plain text.
var Reader = model.Reader{
	Format: model.Text, MaxSize: model.MaxFileSize, Read: readText,
	Reads: model.Extensions(".txt", ".text"),
}

func readText(_ context.Context, page *model.Page, data []byte, o model.Options) error {
	if bytes.HasPrefix(data, []byte("---")) && frontmatter.SaysDraft(string(data)) {
		page.Skip = model.ReasonDraft
		return nil
	}
	w := walk.New(&page.Document, o)
	walk.LayOutText(string(data), func(n *html.Node) {
		if n.DataAtom == atom.H1 {
			w.Title = n
		}
		w.Read(n)
	})
	return nil
}
