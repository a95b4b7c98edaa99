package memo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// run asks for a value for each letter, and returns those that it had to compute.
func run(t *testing.T, folder, letters string) (computed string) {
	t.Helper()
	f := Open(folder, "values", "")
	for letter := range strings.SplitSeq(letters, "") {
		value := f.Value(f.Key([]byte(letter)), func() []byte {
			computed += letter
			return []byte(letter + "!")
		})
		assert.Equal(t, letter+"!", string(value))
	}
	f.Save()
	return computed
}

func TestStaleValuesLastOnlyWhileTheyAreFew(t *testing.T) {
	folder := t.TempDir()
	assert.Equal(t, "abcdef", run(t, folder, "abcdef"))
	assert.Equal(t, "g", run(t, folder, "abcdeg"))
	assert.Empty(t, run(t, folder, "abcdef"))
	assert.Equal(t, "h", run(t, folder, "ah"))
	assert.Equal(t, "b", run(t, folder, "abh"))
}

func TestAFileThatWasCutShortIsMended(t *testing.T) {
	folder := t.TempDir()
	run(t, folder, "abcdef")
	require.NoError(t, os.Truncate(filepath.Join(folder, "values"), 6*(headerSize+2)-1))
	assert.Equal(t, "f", run(t, folder, "abcdef"))
	assert.Empty(t, run(t, folder, "abcdef"))
}

func TestWithoutAFolderEverythingIsComputed(t *testing.T) {
	assert.Equal(t, "aa", run(t, "", "aa"))
}

func FuzzOpen(f *testing.F) {
	f.Add(uint16(0), []byte{})
	f.Add(uint16(headerSize-8), []byte{0xff, 0xff, 0xff, 0xff})
	f.Fuzz(func(t *testing.T, at uint16, damage []byte) {
		folder := t.TempDir()
		run(t, folder, "abcdef")
		path := filepath.Join(folder, "values")
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		start := int(at) % len(data)
		require.NoError(t, os.WriteFile(path, append(data, damage[copy(data[start:], damage):]...), 0o600))
		run(t, folder, "abcdef")
	})
}
