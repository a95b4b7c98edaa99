package pack_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/pack"
	"quoth/pack/config"
)

func ExampleBuild() {
	settings, err := config.Load("testdata/docs", "")
	if err != nil {
		log.Fatal(err)
	}
	settings.Exclude = append(settings.Exclude, "guide/backups.md")
	packed, err := pack.Build(context.Background(), "testdata/docs", pack.Options{Config: settings})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(packed.Pages, "pages")
	// Output: 2 pages
}

func TestTheSameDocsGiveTheSameBytes(t *testing.T) {
	build := func(docs, cache string, threads int) *pack.Packed {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
		packed, err := pack.Build(t.Context(), docs, pack.Options{Render: true, CacheDir: cache})
		require.NoError(t, err)
		return packed
	}
	moved, cache := filepath.Join(t.TempDir(), "elsewhere"), t.TempDir()
	require.NoError(t, os.CopyFS(moved, os.DirFS("testdata/docs")))
	want := build("testdata/docs", "", 1)

	edited := filepath.Join(moved, "guide", "backups.md")
	original, err := os.ReadFile(edited)
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(edited, []byte("# Backups\n\nThere are none.\n"), 0o666))
	assert.NotEqual(t, want.Bundle["manifest.bin"], build(moved, cache, 2).Bundle["manifest.bin"])
	require.NoError(t, os.WriteFile(edited, original, 0o666))

	for _, got := range []*pack.Packed{build(moved, "", 7), build(moved, cache, 3), build(moved, cache, 2)} {
		assert.True(t, assert.ObjectsAreEqual(want.Bundle, got.Bundle), "the bundles differ")
		assert.Equal(t, want.Site.Rendered, got.Site.Rendered)
	}
}

func TestACancelledPackWritesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	output := filepath.Join(t.TempDir(), "out")
	_, err := pack.Write(ctx, "testdata/docs", pack.Options{Output: output, Progress: func(string, int, int) { cancel() }})
	require.ErrorIs(t, err, context.Canceled)
	assert.NoDirExists(t, output)
}
