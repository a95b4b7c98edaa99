package pack_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack"
)

var markdownLink = regexp.MustCompile(`\]\(([^)\s]+)\)`)

func TestTheLinksOfOurOwnDocsLeadSomewhere(t *testing.T) {
	site, err := pack.Read(t.Context(), "../docs", pack.Options{})
	require.NoError(t, err)
	pages := []string{"../README.md", "../CHANGELOG.md", "../pack/testdata/README.md"}
	anchors := map[string]bool{}
	for _, doc := range site.Documents {
		page := filepath.Join("../docs", doc.Path)
		pages = append(pages, page)
		for block := range doc.Blocks() {
			anchors[page+"#"+block.Anchor] = true
		}
	}

	for _, page := range pages {
		text, err := os.ReadFile(page)
		require.NoError(t, err)
		for _, link := range markdownLink.FindAllStringSubmatch(string(text), -1) {
			if strings.HasPrefix(link[1], "https://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			assert.FileExists(t, target, "linked from %s", page)
			assert.True(t, anchor == "" || anchors[target+"#"+anchor], "%s links to %s, which is no heading", page, link[1])
		}
	}
}
