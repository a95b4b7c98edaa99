package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const testLibrary = `package library

import (
	"fmt"
	"strings"
)

var table, other []string

var formats map[string]string

func init() { table = strings.Fields("a b") }
func init() { formats = map[string]string{"a": fmt.Sprint(1)} }

type Word struct{}

func (Word) Error() string { return "" }
func (Word) Size() int     { return len(table) }
func (Word) Debug() string { return fmt.Sprint(formats) }

func Used() int { return Word{}.Size() }
func Unused()   { fmt.Println() }
`

func testPackage(t *testing.T, name, module, source string) goPackage {
	t.Helper()
	p := goPackage{ImportPath: name, Name: name, Dir: t.TempDir(), GoFiles: []string{"file.go"}}
	require.NoError(t, json.Unmarshal([]byte(`{"Path": "`+module+`"}`), &p.Module))
	require.NoError(t, os.WriteFile(filepath.Join(p.Dir, "file.go"), []byte(source), 0o600))
	return p
}

func TestPruneKeepsWhatIsReachable(t *testing.T) {
	pruned, err := prune([]goPackage{
		testPackage(t, "library", prunedModules[0], testLibrary),
		testPackage(t, "caller", "quoth", "package caller\nvar size = library.Used()\nfunc Unused() {}"),
	})
	require.NoError(t, err)
	require.Len(t, pruned, 1)
	source := string(pruned["library/file.go"])
	for _, kept := range []string{`"strings"`, "strings.Fields", "Error()", "Size() int", "func Used"} {
		assert.Contains(t, source, kept)
	}
	for _, removed := range []string{"fmt", "Debug", "Unused", "formats"} {
		assert.NotContains(t, source, removed)
	}
}

func TestNearbySegmentsAreJoined(t *testing.T) {
	far := segment{1 << 20, []byte("far")}
	section := encodeSegments([]segment{{64, []byte("a")}, {67, []byte("b")}, far})
	// 64 needs a second byte, or it would be read as negative.
	assert.Equal(t, []byte{3, 0, opConst, 0xc0, 0, opEnd}, section[:6])

	joined, err := readSegments(section)
	require.NoError(t, err)
	assert.Equal(t, []segment{{64, []byte("a\x00\x00b")}, far}, joined)

	_, err = readSegments(section[:len(section)-1])
	assert.ErrorIs(t, err, errModule)
}

func TestStreamMayStartWithZero(t *testing.T) {
	stream := []byte{0, 5, 0x81, 1, 3, 0}
	assert.Equal(t, stream, firstStream(append(stream, 9, 9)))
}
