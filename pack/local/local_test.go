package local_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core"
	"quoth/pack"
	"quoth/pack/local"
)

const (
	sample   = "../testdata/docs"
	question = "Which port does the server listen on?"
	answer   = "The server listens on port 7070 by default."
)

func packed(t testing.TB, docs string, o pack.Options) string {
	t.Helper()
	if o.Output == "" {
		o.Output = t.TempDir()
	}
	_, err := pack.Write(t.Context(), docs, o)
	require.NoError(t, err)
	return o.Output
}

func firstText(t *testing.T, bundle *local.Bundle) string {
	t.Helper()
	reply, err := bundle.Ask(question, core.Options{})
	if !assert.NoError(t, err) || !assert.NotEmpty(t, reply.Results) {
		return ""
	}
	return reply.Results[0].Text
}

func TestOpenEveryKindOfOutput(t *testing.T) {
	for _, o := range []pack.Options{{}, {Render: true}, {Offline: true}} {
		bundle, err := local.Open(packed(t, sample, o))
		require.NoError(t, err)
		assert.Equal(t, answer, firstText(t, bundle))
		assert.Equal(t, 3, bundle.Info().Pages)
	}
	bundle, err := local.OpenFS(os.DirFS(packed(t, sample, pack.Options{})))
	require.NoError(t, err)
	assert.Equal(t, answer, firstText(t, bundle))
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for dir, want := range map[string]string{
		"nowhere":            "there is no folder nowhere",
		sample:               "holds no bundle",
		sample + "/index.md": "is a file",
	} {
		_, err := local.Open(dir)
		assert.ErrorContains(t, err, want)
	}
}

func zipped(t *testing.T, data []byte) []byte {
	var out bytes.Buffer
	writer, err := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	require.NoError(t, err)
	_, err = writer.Write(data)
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return out.Bytes()
}

func TestADamagedFileIsNamedAndTheBundleRecovers(t *testing.T) {
	dir := packed(t, sample, pack.Options{})
	shards, err := filepath.Glob(filepath.Join(dir, "data", "*.bin"))
	require.NoError(t, err)
	damages := map[string]func(whole []byte) []byte{
		"truncated": func(whole []byte) []byte { return whole[:len(whole)/2] },
		"empty":     func([]byte) []byte { return nil },
		"a page":    func([]byte) []byte { return []byte("<html>Not found</html>") },
		"swapped":   func([]byte) []byte { return zipped(t, []byte("other contents")) },
	}
	for name, damage := range damages {
		noticed := 0
		for _, shard := range shards {
			whole, err := os.ReadFile(shard)
			require.NoError(t, err)
			require.NoError(t, os.WriteFile(shard, damage(whole), 0o666))
			bundle, err := local.Open(dir)
			require.NoError(t, err)
			// A question reads only some of the files.
			if _, err := bundle.Ask(question, core.Options{}); err != nil {
				assert.ErrorContains(t, err, filepath.Base(shard), name)
				noticed++
			}
			require.NoError(t, os.WriteFile(shard, whole, 0o666))
			assert.Equal(t, answer, firstText(t, bundle), name)
		}
		assert.GreaterOrEqual(t, noticed, 2, name)
	}
}

func TestAFileThatUnpacksTooLargeIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("unpacks 64 MB")
	}
	_, err := local.OpenFiles(map[string][]byte{"manifest.bin": zipped(t, make([]byte, local.MaxFileSize+1))})
	assert.ErrorContains(t, err, "manifest.bin: the file is damaged, or larger than the limit")
}

func TestAnOpenBundleFollowsARepack(t *testing.T) {
	dir := packed(t, sample, pack.Options{})
	bundle, err := local.Open(dir)
	require.NoError(t, err)
	docs := t.TempDir()
	const changed = "The server listens on port 9090."
	require.NoError(t, os.WriteFile(filepath.Join(docs, "server.md"), []byte("# Server\n\n"+changed), 0o666))
	packed(t, docs, pack.Options{Output: dir})

	var askers sync.WaitGroup
	for range 8 {
		askers.Go(func() { assert.Equal(t, changed, firstText(t, bundle)) })
	}
	askers.Wait()
}

func BenchmarkAsk(b *testing.B) {
	bundle, err := local.Open(packed(b, sample, pack.Options{}))
	require.NoError(b, err)
	for b.Loop() {
		_, err := bundle.Ask(question, core.Options{})
		require.NoError(b, err)
	}
}
