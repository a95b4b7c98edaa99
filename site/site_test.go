package site

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core/bundle"
)

var testData = map[string][]byte{"data/0123.bin": []byte("shard")}

// requireBuilt skips on a checkout where `go run ./site/build` has not run.
func requireBuilt(t *testing.T) {
	t.Helper()
	if _, err := builtFiles(); err != nil {
		t.Skip(err)
	}
}

func zipped(t *testing.T, text string) []byte {
	t.Helper()
	var buffer bytes.Buffer
	writer := gzip.NewWriter(&buffer)
	_, err := writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return buffer.Bytes()
}

func TestFileNamesSuitAnyHost(t *testing.T) {
	requireBuilt(t)
	files, err := Runtime(true, zipped(t, "manifest"), testData, Pages{})
	require.NoError(t, err)
	for name := range files {
		assert.Regexp(t, `^([a-z]+/)?[a-z0-9][a-z0-9.-]*\.(js|bin|txt)$`, name)
	}
	assert.Contains(t, string(files["data/0123.bin.js"]), base64.StdEncoding.EncodeToString([]byte("shard")))
}

// engineBudget bounds the gzipped engine, which every reader downloads.
const engineBudget = 560_000

func TestEngineFitsItsBudget(t *testing.T) {
	requireBuilt(t)
	files, err := Runtime(false, zipped(t, "manifest"), testData, Pages{})
	require.NoError(t, err)
	engines := withPrefix(files, "runtime/engine-")
	require.Len(t, engines, 1)
	for _, engine := range engines {
		assert.LessOrEqual(t, len(engine), engineBudget)
	}
}

func TestServiceWorkerChangesWithTheBundle(t *testing.T) {
	requireBuilt(t)
	script := func(manifest string, pages ...string) string {
		files, err := Runtime(false, zipped(t, manifest), testData, Pages{Paths: pages})
		require.NoError(t, err)
		return string(files[serviceWorkerScript])
	}
	first := script("one", "/a.html")
	assert.Equal(t, first, script("one", "/a.html"))
	assert.NotEqual(t, first, script("two", "/a.html"))
	assert.NotEqual(t, first, script("one", "/b.html"))
}

func TestDamagedManifestIsNamed(t *testing.T) {
	requireBuilt(t)
	_, err := WorkerProject([]byte("not gzip"), testData)
	assert.ErrorContains(t, err, "manifest.bin")
}

func smallManifest() string {
	one, first := []uint64{1}, []int32{0}
	return string((&bundle.Manifest{
		Pages: 1, Units: 1, DetailUnits: 1, DetailFiles: one, PairFiles: one, TextFiles: one, TextFirst: first,
		WordFiles: one, WordFirst: first, WordFirstKey: []string{""}, NameFiles: one, NameFirstKey: []string{""},
	}).Encode())
}

func TestAWorkersFilesAreJoinedIntoFewAssets(t *testing.T) {
	var names []string
	data, files := map[string][]byte{}, map[string][]byte{}
	for i := range 900 {
		name := strconv.Itoa(i)
		names, data[name] = append(names, name), bytes.Repeat([]byte(name), 1+i%50)
	}
	places := addAssets(files, names, data)
	assert.LessOrEqual(t, len(files), mostAssets)
	for _, name := range names {
		at := places[name]
		assert.Equal(t, data[name], files["public/"+at[0].(string)][at[1].(int):at[2].(int)])
	}
}
