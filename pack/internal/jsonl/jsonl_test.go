package jsonl_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"quoth/pack/internal/jsonl"
)

func TestReadFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "{\"q\": \"café\"}\n\n{\"q\": \"b\"}\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, err = zipper.Write([]byte(clean))
	require.NoError(t, err)
	require.NoError(t, zipper.Close())

	for name, content := range map[string]string{
		"clean.jsonl":     clean,
		"bom.jsonl":       "\uFEFF" + clean,
		"crlf.jsonl":      strings.ReplaceAll(clean, "\n", "\r\n"),
		"cr.jsonl":        strings.ReplaceAll(clean, "\n", "\r"),
		"utf16.jsonl":     utf16,
		"zipped.jsonl.GZ": zipped.String(),
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), name)
			require.NoError(t, os.WriteFile(path, []byte(content), 0o644))
			lines, err := jsonl.Read(path)
			require.NoError(t, err)
			assert.Equal(t, []jsonl.Line{
				{Number: 1, Data: []byte(`{"q": "café"}`)},
				{Number: 3, Data: []byte(`{"q": "b"}`)},
			}, lines)
		})
	}
}

func TestDecodeNamesTheLineAndTheCause(t *testing.T) {
	for data, want := range map[string]string{
		"{\"q\": \"caf\xe9\"}": "line 7 is not UTF-8",
		`["q"]`:                "line 7 is not a JSON object",
		`{"q": `:               "line 7 is not one whole JSON object",
		`{"q": 3}`:             `line 7: "q" cannot be a JSON number`,
	} {
		var into struct {
			Q string `json:"q"`
		}
		assert.ErrorContains(t, jsonl.Line{Number: 7, Data: []byte(data)}.Decode(&into), want)
	}
}
