package refs_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/refs"
)

func TestReach(t *testing.T) {
	files := map[string]string{
		"g/index.html": `<link href="/docs/site.css?v=2"><script src="../js/main.1a2b3c4d.js"></script><a href="other">x</a>
			<img srcset="a%20b.png 1x, https://example.com/docs/b.png 2x" data-src="lazy.png"><p style="background:url('c.png')">
			<script>load("data.json")</script><meta name="description" content="not-text.png"><noscript><img src="d.png"></noscript>
			<!-- <img src="not-commented.png"> --> "not-text.png" <img src="https://elsewhere.test/docs/not-ours.png">`,
		"site.css":            `@import "css/more.css"; /* url(not-commented.png) */ a[href$="not-ours.png"]::after { content: "not-ours.png" }`,
		"css/more.css":        `@font-face { src: url( ../f.woff2#x ) }`,
		"js/main.1a2b3c4d.js": "// \"not-commented.png\"\nx=/'/;new Worker(`${root}search/worker.js`);import('./part.js')",
		"search/worker.js":    `fetch(/* 1 */ "index.json" /* "not-ours.png" */); // was "not-ours.png"`,
	}
	for name := range strings.SplitSeq("g/a b.png,b.png,g/c.png,g/d.png,g/lazy.png,g/data.json,g/other.html,f.woff2,js/part.js,js/7.9f8e7d6c.js,"+
		"search/index.json,js/not-deploy.js,g/not-commented.png,not-commented.png,g/not-text.png,not-ours.png", ",") {
		files[name] = ""
	}
	all := slices.Sorted(maps.Keys(files))
	load := func(name string) ([]byte, error) { return []byte(files[name]), nil }
	reached, err := refs.Site{Files: all, Load: load, Base: "/docs/", Host: "example.com"}.Reach([]string{"g/index.html"})
	require.NoError(t, err)
	assert.Equal(t, slices.DeleteFunc(all, func(name string) bool { return strings.Contains(name, "not-") }), reached)
}
