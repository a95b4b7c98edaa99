package pack_test

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/internal/jsonl"
	"quoth/pack/local"
)

// builtPlace is where a generator's real build put a word.
type builtPlace struct {
	File, Anchor string
	Top          bool // a link with no anchor is right too
}

func (p builtPlace) isLinkedBy(link *url.URL) bool {
	name := strings.TrimPrefix(link.Path, "/")
	files := []string{name, name + ".html", strings.TrimPrefix(strings.TrimSuffix(name, "/")+"/index.html", "/")}
	anchor, _, _ := strings.Cut(link.Fragment, ":~:")
	return slices.Contains(files, p.File) && (anchor == p.Anchor || p.Top && anchor == "")
}

func TestLinksLeadWhereEachGeneratorBuilds(t *testing.T) {
	for name, folder := range map[string]string{"docusaurus": "docs", "hugo": "content", "jekyll": ".", "mdbook": "src", "mkdocs": "docs", "vitepress": "."} {
		packed, err := pack.Build(t.Context(), filepath.Join("testdata/generators", name, folder), pack.Options{})
		require.NoError(t, err)
		assert.Equal(t, name, strings.ToLower(packed.Generator))
		bundle, err := local.OpenFiles(packed.Bundle)
		require.NoError(t, err)
		lines, err := jsonl.Read("testdata/generators/" + name + ".jsonl")
		require.NoError(t, err)
		require.NotEmpty(t, lines)
		for _, line := range lines {
			var want struct {
				Word  string
				Built []builtPlace
			}
			require.NoError(t, line.Decode(&want))
			reply, err := bundle.Ask(want.Word, core.Options{})
			require.NoError(t, err)
			at := slices.IndexFunc(reply.Results, func(r core.Result) bool { return strings.Contains(r.Text, want.Word+" ") })
			if assert.Equal(t, len(want.Built) > 0, at >= 0, "whether %s publishes %s", name, want.Word) && at >= 0 {
				link, err := url.Parse(reply.Results[at].URL)
				require.NoError(t, err)
				assert.True(t, slices.ContainsFunc(want.Built, func(p builtPlace) bool { return p.isLinkedBy(link) }), "%s: %s is not %v", name, link, want.Built)
			}
		}
	}
}
