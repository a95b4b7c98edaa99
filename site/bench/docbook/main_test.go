package main

import (
	"bufio"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestHeadingsBecomeNestedSections(t *testing.T) {
	page := `<p>Menu<main><h1>A</h1><div><h2 id=b>B</h2><p>Use <code>a&lt;b</code>.</div><h2>C</h2></main>`
	var book strings.Builder
	require.NoError(t, writeBook(bufio.NewWriter(&book), fstest.MapFS{"a.html": {Data: []byte(page)}}))
	assert.Contains(t, book.String(), `<chapter><section><title>A</title><section><title id="b">B</title>`+
		`<para>Use <literal>a&lt;b</literal>.</para></section><section><title>C</title></section></section></chapter>`)
}
