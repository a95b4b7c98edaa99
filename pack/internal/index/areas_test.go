package index

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/core/bundle"
	"quoth/pack/internal/read"
)

func TestAreasAreTheFewestFoldersThatTellVersionsApart(t *testing.T) {
	for name, c := range map[string]struct {
		versions map[string]string
		want     []string
	}{
		"the current version beside its archives": {
			map[string]string{"/docs/a": "2", "/docs/b": "2", "/docs/c/d": "2", "/docs/1.x/a": "1", "/docs/1.x/b": "1", "/blog/a": ""},
			[]string{"/docs/", "2", "/docs/1.x/", "1"},
		},
		"sibling folders under a home page": {
			map[string]string{"/index.html": "", "/v1/index.html": "1", "/v1/a.html": "1", "/v2/a.html": "2"},
			[]string{"/v1/", "1", "/v2/", "2"},
		},
		"one page with a label of its own, under a base URL": {
			map[string]string{"https://x.test/p/": "2", "https://x.test/p/a.html": "2", "https://x.test/p/old.html": "1"},
			[]string{"https://x.test/p/", "2", "https://x.test/p/old/", "1"},
		},
	} {
		var documents []*read.Document
		for url, version := range c.versions {
			document := &read.Document{URL: url}
			document.AddFilter("version", version)
			documents = append(documents, document)
		}
		filters := []bundle.Filter{{Name: "tag", Values: []string{"a", "b"}}, {Name: "version", Values: []string{"1", "2"}}}
		addAreas(filters, documents)
		assert.Empty(t, filters[0].Areas, name)
		assert.Equal(t, c.want, filters[1].Areas, name)
	}
}
