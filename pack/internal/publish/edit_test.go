package publish

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEditChangesAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	upper := func(_ string, data []byte) []byte { return bytes.ToUpper(data) }
	put(t, dir, "a.html", "a")
	put(t, dir, "b.html", "B")
	page := filepath.Join(dir, "a.html")
	require.NoError(t, os.Chmod(page, 0o444))
	before, err := os.Stat(page)
	require.NoError(t, err)

	_, err = Edit(dir, []string{"a.html", "gone.html"}, upper)
	require.ErrorContains(t, err, "gone.html")
	assert.Equal(t, map[string]string{".": "folder", "a.html": "a", "b.html": "B"}, snapshot(t, dir))

	put(t, dir, stagingDir+"/7", "left by a killed run")
	changed, err := Edit(dir, []string{"a.html", "b.html"}, upper)
	require.NoError(t, err)
	assert.Equal(t, []string{"a.html"}, changed)
	assert.Equal(t, map[string]string{".": "folder", "a.html": "A", "b.html": "B"}, snapshot(t, dir))
	after, err := os.Stat(page)
	require.NoError(t, err)
	assert.Equal(t, before.Mode(), after.Mode())
}
