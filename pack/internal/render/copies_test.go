package render_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/render"
)

func TestACopiedPageKeepsWhatIsNoNote(t *testing.T) {
	for _, page := range []string{
		`<pre>{% comment %}a{% endcomment %}</pre><p title="{# a #}"><code>{# b #}</code> {#id} and {#other}`,
		`<style>@media print{#a{color:red}}</style><script>a = "<!-- b -->"</script>`,
		`<?xml version="1.0"?><!--[if IE]><p>Old<![endif]--><!--$--><!-- --><!--[--><!--astro:end--><!--#include file="a" -->`,
		"<!-- Copyright 2020 Ada --><p>caf\xe9 {% raw %} <a href=",
	} {
		got, err := render.AsPublished([]byte(page))
		require.NoError(t, err)
		assert.Equal(t, page, string(got))
	}
}
