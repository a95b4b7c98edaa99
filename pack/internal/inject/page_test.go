package inject

import (
	"encoding/xml"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

var (
	usual     = Options{Root: "../", Bundle: "quoth"}
	addedTags = regexp.MustCompile(`<(link|script|quoth-ask) [^<>]*` + mark + `="[^"]*"(/>|></script>|></quoth-ask>)`)
)

// outline adds the dialog, checks what must always hold, and shows each added tag as its name in brackets.
func outline(t require.TestingT, page string) (string, string) {
	edited, place := Add([]byte(page), usual)
	again, _ := Add(edited, usual)
	require.Equal(t, string(edited), string(again), "a second run changes nothing")
	require.Equal(t, page, addedTags.ReplaceAllString(string(edited), ""), "the page keeps every byte")
	return addedTags.ReplaceAllString(string(edited), "[$1]"), place
}

func TestWhereTheTagsGo(t *testing.T) {
	names := strings.NewReplacer("[script]", "", "[quoth-ask]", "", "[link]", "")
	for name, c := range map[string]struct{ want, place string }{
		"a whole page":      {"<html><head><title>a</title>[script]</head><body>b[quoth-ask]</body></html>", Button},
		"Latin-1 and CRLF":  {"<HEAD>\r\n[script]</HEAD>\r\n<P>caf\xe9\x00\r\n[quoth-ask]</BODY >", Button},
		"a byte order mark": {"\uFEFF<!doctype html>[script]<body>a[quoth-ask]</html>", Button},
		"no optional tags":  {"<title>a</title><p>b[script][quoth-ask]", Button},
		"a base":            {`<head>[script]<base href="/else/"></head>[quoth-ask]</body>`, Button},
		"tags that are text": {
			`<head><script>"</head><quoth-ask>"</script>[script]</head><p title="</body>">[quoth-ask]</body><!-- </body> -->`, Button,
		},
		"a template":        {`<template><div class="md-search"></div><quoth-ask></template>[script][quoth-ask]`, Button},
		"its own element":   {"<head>[script]</head><quoth-ask inline></quoth-ask>", ""},
		"both its own tags": {`<script src="/a/quoth.js?v=1"></script><quoth-ask></quoth-ask>`, ""},
		"a redirect":        {`<meta http-equiv="refresh" content="0; url=b.html"></body>`, ""},
		"a frameset":        {`<frameset><frame src="a.html"></frameset></html>`, ""},
		"an open comment":   {"<p>a<!-- b", ""},
		"an open script":    {"<p>a<script>b", ""},
		"an open tag":       {`<p>a<a href="b`, ""},

		"Material":            {`[link][script]</head><nav class="md-header__inner">[quoth-ask]<div class="md-search"></div></nav>`, "Material"},
		"Material, no search": {`[link][script]</head><nav class="md-header__inner md-grid"><nav></nav>[quoth-ask]</nav><nav></nav>`, "Material"},
		"Sphinx":              {`[link][script]</head>[quoth-ask]<search id="searchbox" role="search"></search>`, "Sphinx"},
		"Furo":                {`[link][script]</head>[quoth-ask]<form class="sidebar-search-container"></form><div id="searchbox"></div>`, "Furo"},
		"Read the Docs":       {`[link][script]</head>[quoth-ask]<form id="rtd-search-form"></form>`, "Read the Docs"},
		"PyData":              {`[link][script]</head>[quoth-ask]<button class="btn search-button__button"></button>`, "PyData"},
		"mdBook":              {`[link][script]</head>[quoth-ask]<button id="mdbook-search-toggle"></button>`, "mdBook"},
		"Docsy, minified":     {`[link][script]</head>[quoth-ask]<div class=td-search></div><form>[quoth-ask]<div class=td-search></div></form>`, "Docsy"},
	} {
		t.Run(name, func(t *testing.T) {
			got, place := outline(t, names.Replace(c.want))
			assert.Equal(t, c.want, got)
			assert.Equal(t, c.place, place)
		})
	}
}

func TestAnyPageKeepsItsBytesAndSettles(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"<head>", "</head>", "<body>", "</body>", "</html>", "<!--", "-->", "<script>", "</script>", "<script/>", "<template>",
		"</template>", "<textarea>", "<plaintext>", `<base href="/">`, `<div class="md-search">`, `<nav class="md-header__inner">`,
		"</nav>", "<quoth-ask>", `<a b="`, `"`, "<", "</", ">", "&amp", "\r\n", "\xe9",
	})
	rapid.Check(t, func(t *rapid.T) { outline(t, strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")) })
}

func TestEarlierTagsAreRenewed(t *testing.T) {
	page := []byte(`<head></head><div class="md-search"></div>`)
	moved := Options{Root: "./", Bundle: "assets/ask", Offline: true}
	first, _ := Add(page, usual)
	renewed, _ := Add(first, moved)
	direct, _ := Add(page, moved)
	assert.Equal(t, string(direct), string(renewed))
	assert.Contains(t, string(renewed), `<script defer="" src="./assets/ask/quoth-offline.js"`)
	assert.Contains(t, string(renewed), ` base="./"`)
}

func TestUTF16StaysUTF16(t *testing.T) {
	const page = "<p>café</p>"
	want, _ := Add([]byte(page), usual)
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoder := unicode.UTF16(order, unicode.UseBOM).NewEncoder()
		wide, err := encoder.Bytes([]byte(page))
		require.NoError(t, err)
		wideWant, err := encoder.Bytes(want)
		require.NoError(t, err)
		edited, _ := Add(wide, usual)
		assert.Equal(t, wideWant, edited)

		cut := wide[:len(wide)-1]
		edited, _ = Add(cut, usual)
		assert.Equal(t, cut, edited, "what cannot be decoded is left alone")
	}
}

func TestXHTMLStaysWellFormed(t *testing.T) {
	for want, body := range map[string]string{"Material": `<div class="md-search"/>`, Button: ""} {
		page := `<?xml version="1.0"?><html><head><script src="a.js"/></head><body>` + body + `</body></html>`
		edited, place := Add([]byte(page), Options{Root: "/a&b/", Bundle: "quoth", Offline: true})
		assert.Equal(t, want, place)
		assert.NoError(t, xml.Unmarshal(edited, new(struct{})))
	}
}

func FuzzAdd(f *testing.F) {
	f.Add([]byte(`<!doctype html><head><title>A</title></head><body><header><nav><a href="/">Home</a></nav></header><p>Text`))
	f.Fuzz(func(t *testing.T, page []byte) {
		edited, _ := Add(page, usual)
		again, _ := Add(edited, usual)
		require.Equal(t, string(edited), string(again), "a second run changes nothing")
	})
}
