package read_test

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

func FuzzHTML(f *testing.F)     { fuzzFormat(f, "a.html") }
func FuzzMarkdown(f *testing.F) { fuzzFormat(f, "a.md", "a.mdx") }
func FuzzMan(f *testing.F)      { fuzzFormat(f, "a.1") }
func FuzzXML(f *testing.F)      { fuzzFormat(f, "a.xml") }
func FuzzText(f *testing.F)     { fuzzFormat(f, "a.txt") }

func FuzzOpenAPI(f *testing.F) {
	f.Add(petSpec)
	f.Add(`{"openapi": "3.1.0", "paths": {"/a": {"get": {"parameters": [{"name": "n", "schema": {"enum": [1, null]}}]}}}}`)
	fuzzFormat(f, "a.yaml")
}

func FuzzNotebook(f *testing.F) {
	f.Add(sampleNotebook)
	fuzzFormat(f, "a.ipynb")
}

func FuzzPDF(f *testing.F) {
	f.Add(samplePDF())
	fuzzFormat(f, "a.pdf")
}

// fuzzFormat checks that any input is refused or gives a Document that keeps
// the promises which later stages rely on.
func fuzzFormat(f *testing.F, names ...string) {
	f.Helper()
	cases := os.DirFS("../../testdata/cases")
	require.NoError(f, fs.WalkDir(cases, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || read.FormatOf(name) != read.FormatOf(names[0]) {
			return err
		}
		data, err := fs.ReadFile(cases, name)
		f.Add(string(data))
		return err
	}))
	f.Fuzz(func(t *testing.T, content string) {
		for _, name := range names {
			if page, err := tryRead(t, name, content, read.Options{KeepHTML: true}); err == nil {
				checkDocument(t, &page.Document)
			}
		}
	})
}

func checkDocument(t *testing.T, doc *read.Document) {
	t.Helper()
	require.True(t, utf8.ValidString(doc.Title))
	for _, section := range doc.Sections {
		require.NotEmpty(t, section.Blocks)
	}
	for block := range doc.Blocks() {
		require.NotEmpty(t, block.Text)
		require.True(t, utf8.ValidString(block.Text))
		require.Positive(t, block.Weight)
		if block.Kind != read.Code {
			require.Equal(t, strings.Join(strings.Fields(block.Text), " "), block.Text)
			require.False(t, strings.ContainsFunc(block.Text, unicode.IsControl))
		}
		for _, spans := range [][]token.Span{block.Code, block.Marked, block.Holes} {
			end := 0
			for _, span := range spans {
				require.True(t, end <= span.Start && span.Start < span.End && span.End <= len(block.Text), "%v in %q", spans, block.Text)
				require.True(t, utf8.ValidString(block.Text[span.Start:span.End]))
				end = span.End
			}
		}
	}
}
