package publish

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// generation is a small bundle whose manifest names its shards.
func generation(shards ...string) map[string][]byte {
	files := map[string][]byte{"quoth.js": []byte("script\n")}
	var names []string
	for _, shard := range shards {
		name := "data/" + shard + ".bin"
		files[name] = []byte(shard)
		names = append(names, name)
	}
	files["manifest.bin"] = []byte(strings.Join(names, " "))
	return files
}

func mustWrite(t testing.TB, dir string, files map[string][]byte) Report {
	t.Helper()
	report, err := Write(dir, files, Options{})
	require.NoError(t, err)
	return report
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
}

func snapshot(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			found[name] = "folder"
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(data)
		return err
	}))
	return found
}

func fresh(t *testing.T, files map[string][]byte) map[string]string {
	t.Helper()
	dir := t.TempDir()
	mustWrite(t, dir, files)
	return snapshot(t, dir)
}

func assertWhole(t *testing.T, dir string) {
	t.Helper()
	found := snapshot(t, dir)
	require.NotEmpty(t, found["manifest.bin"])
	for name := range strings.FieldsSeq(found["manifest.bin"]) {
		assert.Equal(t, name, "data/"+found[name]+".bin")
	}
}

func TestUpdateGivesTheSameBytesAsAFreshWrite(t *testing.T) {
	dir := t.TempDir()
	old := generation("a", "b")
	old["deep/er/page.html"] = []byte("page")
	mustWrite(t, dir, old)
	before, err := os.Stat(filepath.Join(dir, "data/b.bin"))
	require.NoError(t, err)

	report := mustWrite(t, dir, generation("b", "c"))

	assert.Equal(t, Report{Written: 2, Unchanged: 2, Removed: 2}, report)
	assert.Equal(t, fresh(t, generation("b", "c")), snapshot(t, dir))
	after, err := os.Stat(filepath.Join(dir, "data/b.bin"))
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after), "an unchanged shard is not written again")
}

// A copy of the folder taken before a change is what a kill at that point leaves.
func TestAKillAtAnyPointLeavesAWholeBundle(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, generation("a", "b"))
	var killed []string
	_, err := Write(dir, generation("b", "c", "d"), Options{beforeChange: func() error {
		killed = append(killed, t.TempDir())
		return os.CopyFS(killed[len(killed)-1], os.DirFS(dir))
	}})
	require.NoError(t, err)
	require.Greater(t, len(killed), 8)

	want := fresh(t, generation("e"))
	for _, left := range killed {
		assertWhole(t, left)
		mustWrite(t, left, generation("e"))
		assert.Equal(t, want, snapshot(t, left), "the next run clears up")
	}
}

func TestAFullDiskAtAnyPointLeavesAWholeBundle(t *testing.T) {
	for room := 0; ; room++ {
		dir := t.TempDir()
		mustWrite(t, dir, generation("a", "b"))
		changes := 0
		_, err := Write(dir, generation("b", "c", "d"), Options{beforeChange: func() error {
			if changes++; changes > room {
				return syscall.ENOSPC
			}
			return nil
		}})
		assertWhole(t, dir)
		assert.NoDirExists(t, filepath.Join(dir, stagingDir))
		if err == nil {
			require.Greater(t, room, 8)
			return
		}
		require.ErrorIs(t, err, syscall.ENOSPC)
	}
}

func TestFilesOfOthersAreNeverTouched(t *testing.T) {
	t.Run("beside ours", func(t *testing.T) {
		dir := t.TempDir()
		mustWrite(t, dir, generation("a"))
		put(t, dir, "data/mine.bin", "mine")
		mustWrite(t, dir, generation())
		assert.Equal(t, "mine", snapshot(t, dir)["data/mine.bin"])
	})
	t.Run("in the way", func(t *testing.T) {
		dir := t.TempDir()
		put(t, dir, "manifest.bin", "mine")
		_, err := Write(dir, generation("a"), Options{})
		require.ErrorContains(t, err, "manifest.bin is in the way")
		assert.Equal(t, map[string]string{".": "folder", "manifest.bin": "mine"}, snapshot(t, dir))
	})
	t.Run("equal to ours", func(t *testing.T) {
		dir := t.TempDir()
		put(t, dir, "data/a.bin", "a")
		mustWrite(t, dir, generation("a"))
		mustWrite(t, dir, generation("b"))
		assert.FileExists(t, filepath.Join(dir, "data/a.bin"))
	})
	t.Run("ours once, edited since", func(t *testing.T) {
		dir := t.TempDir()
		mustWrite(t, dir, generation("a"))
		put(t, dir, "quoth.js", "mine")
		_, err := Write(dir, generation("b"), Options{})
		require.ErrorContains(t, err, "quoth.js was edited")

		_, err = Write(dir, map[string][]byte{"other.js": nil}, Options{})
		require.ErrorContains(t, err, "quoth.js is no longer published")
		assert.NoFileExists(t, filepath.Join(dir, "other.js"))
		assert.Equal(t, "mine", snapshot(t, dir)["quoth.js"])
	})
	t.Run("meant to be edited", func(t *testing.T) {
		dir := t.TempDir()
		mustWrite(t, dir, generation("a"))
		put(t, dir, "quoth.js", "mine")
		report, err := Write(dir, generation("b"), Options{Editable: func(name string) bool { return name == "quoth.js" }})
		require.NoError(t, err)
		assert.Equal(t, []string{"quoth.js"}, report.Kept)
		assert.Equal(t, "mine", snapshot(t, dir)["quoth.js"])
	})
	t.Run("behind a link or outside the folder", func(t *testing.T) {
		parent := t.TempDir()
		dir := filepath.Join(parent, "out")
		put(t, parent, "mine.bin", "mine")
		put(t, dir, LedgerName, `{"files": {"../mine.bin": ["0"], "manifest.bin": ["0"]}}`)
		if err := os.Symlink("../mine.bin", filepath.Join(dir, "manifest.bin")); err != nil {
			t.Skip("no symbolic links here:", err)
		}
		_, err := Write(dir, generation("a"), Options{})
		require.ErrorContains(t, err, "manifest.bin: a link or folder")
		mustWrite(t, dir, map[string][]byte{"other.js": nil})
		assert.Equal(t, "mine", snapshot(t, parent)["mine.bin"])
	})
}

func TestDamageIsRepairedAndLineEndsAreNoEdit(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, generation("a"))
	put(t, dir, "data/a.bin", "")
	put(t, dir, "quoth.js", "script\r\n")
	mustWrite(t, dir, generation("a"))
	assert.Equal(t, fresh(t, generation("a")), snapshot(t, dir))
}

func TestADamagedLedgerIsNamed(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, LedgerName, "{")
	_, err := Write(dir, generation("a"), Options{})
	assert.ErrorContains(t, err, LedgerName+" is damaged")
}

func TestRunsAtOnceTakeTurns(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for i := range 8 {
		runs.Go(func() {
			_, err := Write(dir, generation("shared", fmt.Sprint("x", i), fmt.Sprint("y", i)), Options{})
			assert.NoError(t, err)
		})
	}
	runs.Wait()
	assertWhole(t, dir)
	shards, err := os.ReadDir(filepath.Join(dir, "data"))
	require.NoError(t, err)
	assert.Len(t, shards, 3)
}

func BenchmarkWrite(b *testing.B) {
	files := map[string][]byte{}
	for i := range 1000 {
		files[fmt.Sprintf("data/%d.bin", i)] = make([]byte, 6000)
	}
	b.Run("fresh", func(b *testing.B) {
		for b.Loop() {
			mustWrite(b, b.TempDir(), files)
		}
	})
	b.Run("unchanged", func(b *testing.B) {
		dir := b.TempDir()
		mustWrite(b, dir, files)
		for b.Loop() {
			mustWrite(b, dir, files)
		}
	})
}
