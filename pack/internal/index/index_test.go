package index

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

// generatedSite has enough text for several files of each kind.
func generatedSite() []*read.Document {
	var documents []*read.Document
	for number := range 30 {
		document := &read.Document{Path: fmt.Sprint(number, ".html"), Title: fmt.Sprint("Part ", number), Lang: "en", Weight: 1}
		for entry := range 20 {
			label := fmt.Sprintf("limit_%d_%d", number, entry)
			text := fmt.Sprintf("The login shell reads %d files. It then starts a worker process for the login shell, unless %s is set.", entry, label)
			document.Sections = append(document.Sections, read.Section{
				Labels: []string{label},
				Blocks: []read.Block{{Kind: read.Label, Text: label, Weight: 1}, {Text: text, Weight: 1}},
			})
		}
		documents = append(documents, document)
	}
	return documents
}

func mustBuild(t *testing.T, documents []*read.Document, options Options) *Bundle {
	t.Helper()
	built, err := Build(documents, options)
	require.NoError(t, err)
	return built
}

func TestBuildIsTheSameOnAnyNumberOfThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := mustBuild(t, generatedSite(), Options{})
	for _, threads := range []int{2, 3, 7} {
		runtime.GOMAXPROCS(threads)
		assert.Equal(t, want.Manifest, mustBuild(t, generatedSite(), Options{}).Manifest)
	}
}

func TestALongPageIsCutIntoPartsThatKeepEverySentence(t *testing.T) {
	long := &read.Document{Path: "book.xml", Lang: "en", Weight: 1}
	for _, document := range generatedSite() {
		long.Sections = append(long.Sections, document.Sections...)
	}
	parts := partsOf([]*read.Document{long})
	require.Greater(t, len(parts), 1)
	for i, part := range parts {
		assert.Equal(t, i > 0, part.continues)
	}
	want, got := Sentences(generatedSite()), Sentences([]*read.Document{long})
	require.Len(t, got, len(want))
	for i := range want {
		require.Equal(t, want[i].Text, got[i].Text)
		require.Equal(t, want[i].Label, got[i].Label)
	}
}

func TestASymbolInCodeIsIndexedAfterItWasPunctuation(t *testing.T) {
	s := speller{lexicon: new(lexicon)}
	assert.Equal(t, noKey, s.spell(token.Token{Text: "*", Kind: token.Punct}).whole)
	assert.NotEqual(t, noKey, s.spell(token.Token{Text: "*", Kind: token.Name}).whole)
}

func TestCacheNeverChangesTheBundle(t *testing.T) {
	documents, cache := generatedSite(), t.TempDir()
	check := func(terms ...string) {
		t.Helper()
		want := mustBuild(t, documents, Options{Terms: terms})
		assert.Equal(t, want, mustBuild(t, documents, Options{Terms: terms, CacheDir: cache}))
	}
	check()
	check()
	documents[3].Sections[0].Blocks[1].Text = "Something else entirely."
	check()
	check("!login shell")

	for _, name := range []string{"analyses", "files"} {
		file := filepath.Join(cache, name)
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		data[len(data)/2]++
		require.NoError(t, os.WriteFile(file, data[:len(data)-9], 0o600))
	}
	check("!login shell")
}

func TestAVeryLongSentenceIsKeptWhole(t *testing.T) {
	text := strings.Repeat("the server reads files and ", 400) + "stops."
	document := &read.Document{Path: "a.html", Lang: "en", Weight: 1, Sections: []read.Section{{Blocks: []read.Block{{Text: text, Weight: 1}}}}}
	assert.Equal(t, 1, mustBuild(t, []*read.Document{document}, Options{}).Sentences)
	assert.Equal(t, text, Sentences([]*read.Document{document})[0].Text)
}
