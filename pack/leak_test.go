package pack_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"quoth/pack"
	"quoth/pack/config"
	"quoth/pack/serve"
)

// secret stands for withheld text in the files below.
const secret = "SECRET"

// hidingPlaces are the ways to withhold text. Published pages link to each file whose name starts with "linked".
var hidingPlaces = []map[string]string{
	{"linked.md": "---\ndraft: true\n---\n# SECRET\n![](only.png)", "only.png": secret, "linked.md~": secret},
	{"linked.md": "+++\npublished = false\n+++\nSECRET"},
	{"linked.md": "---\nprivate: true\ntitle: SECRET\n---\nText."},
	{"linked.md": "---\nstatus: draft\n---\nSECRET"},
	{"linked.md": "---\ndraft: [\n---\nSECRET"},
	{"linked.md": "---\npublishDate: 2999-01-01\n---\nSECRET"},
	{"linked.md": "---\nexpiryDate: 2001-01-01\n---\nSECRET"},
	{"linked.md": "---\nbuild:\n  render: never\n---\nSECRET"},
	{"_index.md": "---\ncascade:\n  draft: true\n---\nSECRET", "linked.md": secret, "deep/linked.html": "---\ntitle: T\n---\nSECRET"},
	{"linked.md": "---\nunlisted: true\nowner: SECRET\n---\nShown.\n\n<!-- SECRET -->"},
	{"page.md": "---\nrobots: noindex\n---\nSECRET"},
	{"page.html": `<meta name="robots" content="noindex"><p>SECRET<img src="only.png">`, "only.png": secret},
	{"linked.md": "# Shown\n\nShown too. <!-- SECRET ![](only.png) -->", "only.png": secret},
	{"page.html": `<p>Shown.<!-- <img src="only.png"> -->`, "only.png": secret},
	{"linked.md": "Shown. {% comment %}SECRET{% endcomment %} {# SECRET #} {{/* SECRET */}}\n\n{::comment}\nSECRET\n{:/comment}\n\n% SECRET\n\nShown too."},
	{"linked.mdx": "Shown.\n\n{/* SECRET */}"},
	{"linked.md": "---\nsearch: false\n---\nShown. {% comment %}![SECRET](only.png){% endcomment %}", "only.png": secret},
	{"linked.html": "---\nowner: SECRET\n---\n<p>Shown.{% comment %}SECRET<img src=only.png>{% endcomment %}", "only.png": secret},
	{"linked.html": "---\npublished: false\n---\n<p>SECRET"},
	{"page.html": "<body data-pagefind-ignore><main><p>SECRET</main>"},
	{"page.md": "Shown.\n\n{{#include part.md}}", "part.md": "---\ndraft: true\n---\nSECRET"},
	{"linked.xml": "<book><para>Shown.</para><!-- SECRET --><remark>SECRET</remark></book>"},
	{"page.html": "<p>Shown.{% comment %}SECRET<img src=only.png>{% endcomment %}{# SECRET #}{{/* SECRET */}}<!-- SECRET -->", "only.png": secret},
	{"linked.md": "Shown.\n\n<div hidden>SECRET</div>\n\n<p style='display: none'>SECRET</p>"},
	{"linked.md": "<!-- Notice -->\n---\npublish: false\n---\nSECRET", "linked.md.bak": secret},
	{"linked.md": "Title: Plan\nStatus: draft\n\nSECRET", "linked.txt": "---\nvisibility: private\n---\nSECRET"},
	{"page.md": "---\ndraft: true\n---\n{{#include part.md}}", "part.md": secret},
	{"linked.ipynb": `{"metadata": {"owner": "SECRET"}, "cells": [{"cell_type": "markdown", "source": "Shown. <!-- SECRET -->"},
		{"cell_type": "code", "source": "login('SECRET')", "metadata": {"tags": ["remove-cell"]}},
		{"cell_type": "code", "source": "show()", "outputs": [{"text": "SECRET"}]}]}`},
	{"linked.yaml": "openapi: 3.0.0 # SECRET\npaths: {/a: {get: {summary: Shown.}, put: {summary: SECRET, x-internal: true}}}"},
	{"id_rsa": secret, "secrets.yaml": secret, "credentials.json": secret, "deploy.js": secret, "old.rst": secret},
	{".linked": secret, "_drafts/linked.md": secret, "_drafts/linked.png": secret, "_includes/linked.html": secret},
	{"staff/linked.md": secret, "staff/linked.png": secret},
}

// siteWithSecrets puts each of the hiding places in a folder of its own, beside published pages that link into it.
func siteWithSecrets(places []int) map[string]string {
	files := map[string]string{"index.md": "# Kettle\n\nThe kettle boils water.\n", "own.html": "<p>The lid opens upwards.</p>"}
	for _, place := range places {
		for _, name := range slices.Sorted(maps.Keys(hidingPlaces[place])) {
			whole := fmt.Sprintf("p%d/%s", place, name)
			files[whole] = hidingPlaces[place][name]
			if strings.Contains(name, "linked") && !strings.HasSuffix(name, "~") {
				files["index.md"] += fmt.Sprintf("\nSee [this](%s).\n", whole)
				files["own.html"] += fmt.Sprintf(`<p>See <a href="%s">this</a>.</p>`, whole)
			}
		}
	}
	return files
}

// outputs returns a digest of each file that any command writes or serves.
func outputs(t *testing.T, files map[string]string, text string) map[string][sha256.Size]byte {
	t.Helper()
	folder, docs := fstest.MapFS{}, filepath.Join(t.TempDir(), "docs")
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(content, secret, text))}
	}
	require.NoError(t, os.CopyFS(docs, folder))
	digests, out, settings := map[string][sha256.Size]byte{}, t.TempDir(), config.Config{Exclude: []string{"staff"}}
	for name, command := range map[string]struct {
		write   func(context.Context, string, pack.Options) (pack.Summary, error)
		options pack.Options
	}{
		"pack": {pack.Write, pack.Options{}}, "worker": {pack.WriteWorker, pack.Options{}},
		"render": {pack.Write, pack.Options{Render: true}}, "offline": {pack.Write, pack.Options{Render: true, Offline: true}},
	} {
		command.options.Config, command.options.Output = settings, filepath.Join(out, name)
		_, err := command.write(t.Context(), docs, command.options)
		require.NoError(t, err)
	}
	require.NoError(t, fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(out, name))
		digests[name] = sha256.Sum256(data)
		return err
	}))

	var preview serve.Preview
	_, err := preview.Load(t.Context(), docs, pack.Options{Config: settings})
	require.NoError(t, err)
	targets := []string{"", "info", "ask?q=marmalade", "quoth/manifest.bin", "quoth/site-pages.html"}
	for name := range files {
		targets = append(targets, name, strings.TrimSuffix(name, path.Ext(name)), path.Dir(name)+"/")
	}
	for _, target := range targets {
		response := httptest.NewRecorder()
		preview.ServeHTTP(response, httptest.NewRequest(http.MethodGet, "/"+target, nil))
		digests["serve /"+target] = sha256.Sum256(response.Body.Bytes())
	}
	return digests
}

// Searching the output for a secret would miss one that is compressed, stemmed or
// hashed. Instead, two sites that differ only in their secrets must give the same bytes.
func TestNothingWithheldReachesAnyOutput(t *testing.T) {
	all := make([]int, len(hidingPlaces))
	for i := range all {
		all[i] = i
	}
	const one = "The marmalade is in the attic."
	for seed := range 4 {
		places := all
		if seed > 0 {
			places = rapid.SliceOfNDistinct(rapid.SampledFrom(all), 1, 6, rapid.ID).Example(seed)
		}
		files, other := siteWithSecrets(places), rapid.StringMatching(`[A-Z][a-z]{3,9}( [a-z]{2,9}){1,20}\.`).Example(seed)
		first, second := outputs(t, files, one), outputs(t, files, other)
		var differing []string
		for name := range first {
			if first[name] != second[name] {
				differing = append(differing, name)
			}
		}
		require.Empty(t, differing, "these depend on what is withheld in places %v", places)
		assert.Len(t, second, len(first))
	}

	told := map[string]string{"index.md": secret}
	first, second := outputs(t, told, one), outputs(t, told, "Other text.")
	for _, name := range []string{"pack/manifest.bin", "render/index.html", "offline/index.html", "serve /", "serve /ask?q=marmalade"} {
		assert.NotEqual(t, first[name], second[name], "published text must show in %s", name)
	}
}
