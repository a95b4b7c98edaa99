package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack/internal/read/pdf/pdftest"
	"quoth/pack/internal/source"
)

const (
	yamlSpec = "paths: {/a: {get: {summary: Lists all the things.}}}\nopenapi: '3.0.0'"
	jsonSpec = `{"paths": {"/a": {"get": {"summary": "Lists all the things."}}}, "openapi": "3.0.0"}`
)

func TestOnlySpecsAreDocumentsAmongJSONAndYAML(t *testing.T) {
	site := files{
		"api/v1.json": jsonSpec, "api/v1.yaml": yamlSpec, "old.json": `{"swagger": "2.0"}`, "openapi.yml": "",
		"package.json": `{"dependencies": {"openapi": "3.1.0"}}`, "page.yaml": "title: T\nopenapi: get /a", "broken.json": "{",
	}.read(t)
	assert.Equal(t, map[string]string{"api/v1.json": "/api/v1.json"}, urls(site))
	assert.Equal(t, map[string]string{
		"api/v1.yaml": "source copy", "old.json": "Swagger 2, which is not read; convert it to OpenAPI 3",
		"openapi.yml": `invalid OpenAPI: it has no "openapi" field with the version`,
	}, reasons(site))
}

func TestSpecsAndNotebooksAreRenderedNotCopied(t *testing.T) {
	site := readDir(t, files{
		"a.yaml": yamlSpec, "viewed.json": jsonSpec, "quoth.toml": `publish = ["viewed.json", "*.ipynb"]`,
		"b.ipynb": `{"cells": [{"cell_type": "markdown", "source": "Text."}]}`, "c.ipynb": `{"cells": []}`,
	}.write(t, t.TempDir()), source.Options{KeepHTML: true})
	assert.Equal(t, map[string]string{"a.yaml": "/a.html", "b.ipynb": "/b.html", "viewed.json": "/viewed.html"}, urls(site))
	assert.Equal(t, []string{"viewed.json"}, site.Files)
}

func TestAPDFIsItsOwnPageUnlessItRepeatsTheSite(t *testing.T) {
	pdftest.Need(t)
	const shared = "The kettle switches itself off when the water boils."
	folder := files{
		"a.md": shared, "book.pdf": pdftest.File(pdftest.Text(72, 100, 10, shared)), "scan.pdf": pdftest.File(""),
		"my manual.pdf": pdftest.File(pdftest.Text(72, 100, 10, "Rinse the filter once every week.")),
	}
	site := readDir(t, folder.write(t, t.TempDir()), source.Options{KeepHTML: true})
	assert.Equal(t, map[string]string{"a.md": "/a.html", "my manual.pdf": "/my%20manual.pdf"}, urls(site))
	assert.Equal(t, "print copy", reasons(site)["book.pdf"])
	assert.Equal(t, []string{"book.pdf", "my manual.pdf", "scan.pdf"}, site.Files, "links to them keep working")
	require.ErrorContains(t, folder.strictError(t), `cannot read "scan.pdf": the PDF has no text`)
}

func TestMkDocsBuildsANotebookOnlyWithItsPlugin(t *testing.T) {
	for config, want := range map[string]string{"plugins: [mkdocs-jupyter]": "/tour/", "plugins: [search]": "/tour.ipynb"} {
		project := files{"mkdocs.yml": config, "docs/index.md": "Home.", "docs/tour.ipynb": `{"cells": [{"cell_type": "markdown", "source": "Text."}]}`}
		assert.Equal(t, want, urls(readDir(t, project.write(t, t.TempDir())+"/docs", source.Options{}))["tour.ipynb"])
	}
}
