package encode

import (
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
	"quoth/internal/meaning"
)

const sampleText = "Backups. Copy the data folder (maxSize: 64 MB) to another disk before you upgrade to 2.0, naïvely."

// The checksum changes only with the model. It also holds across builds and architectures.
func TestEveryKernelGivesTheSameBytes(t *testing.T) {
	for i, k := range slices.Concat(withAssembly(best), withAssembly(plain)) {
		vector := newWorkspace(k).encode(BuiltIn().network(), sampleText)
		assert.Equal(t, uint32(0xa9fa481f), crc32.ChecksumIEEE(vector), "kernels %d", i)
	}
}

func TestRowsAreAddedAlikeOnEveryProcessor(t *testing.T) {
	table, sums := BuiltIn().NewSite(1).Table([]int32{5, 70, 900}), [2][features]float32{}
	for i, k := range []kernels{best, plain} {
		k.addRows(sums[i][:], table, []int32{2, 0, 1, 2}, 0.3)
	}
	assert.Equal(t, sums[0], sums[1])
	assert.NotZero(t, sums[0])
}

func TestAVectorDoesNotDependOnTheTextBefore(t *testing.T) {
	w, n := newWorkspace(withAssembly(best)[0]), BuiltIn().network()
	first := w.encode(n, "short")
	w.encode(n, sampleText)
	assert.Equal(t, first, w.encode(n, "short"))
}

func TestPieces(t *testing.T) {
	v := NewVocabulary("<s>\n</s>\n \na\nb\n1\nab\n a\n ab")
	assert.Equal(t, []int32{0, 8, 6, 5, 7, 1}, v.Pieces("abAb1\n A"))
	assert.Equal(t, []int32{0, 7, 6, 1}, v.Pieces("aab"))
	assert.Equal(t, []int32{0, 1}, v.Pieces(""))
	for _, long := range []string{"word ", "a1", "\xff漢"} {
		assert.LessOrEqual(t, len(BuiltIn().network().vocabulary.Pieces(strings.Repeat(long, 10_000))), MaxPieces)
	}
}

func TestQuestionsFindPassagesInOtherWords(t *testing.T) {
	answers := [][2]string{
		{"I forgot my password", "An administrator can reset lost login credentials."},
		{"why is it so slow", "Enable caching for better performance."},
		{"make pictures smaller", "Resize each image to a thumbnail."},
		{"how much does it cost", "Pricing and billing plans are listed here."},
	}
	keys := func(text string) []string { return meaning.Keys(token.Tokenize(text, nil)) }
	for _, isQuick := range []bool{false, true} {
		site := BuiltIn().NewSite(len(answers))
		for i, answer := range answers {
			var words, rows []int32
			for _, key := range keys(answer[1]) {
				if number, isGeneral := slices.BinarySearch(BuiltIn().Keys, key); isGeneral {
					words, rows = append(words, int32(number)), append(rows, int32(len(rows)))
				}
			}
			if isQuick {
				site.Sum(i, site.Table(words), rows)
			} else {
				site.Set(i, BuiltIn().Encode(answer[1]))
			}
		}
		passages := &bundle.Vectors{Width: site.Width, Bits: site.Bits, Signs: site.Signs()}
		for i, answer := range answers {
			var question meaning.Vector
			for _, key := range keys(answer[0]) {
				question.Add(site.Word(key, nil))
			}
			var scores meaning.Scores
			scores.Scan(&question, passages)
			assert.Equal(t, []int32{int32(i)}, scores.Best(nil, 1, nil), "%s, quick: %v", answer[0], isQuick)
		}

		// A name of the site's own means what its passages do.
		name, _ := meaning.NewWord(site.Word("zorblat", []int32{1, 2}))
		assert.Greater(t, name.Score(passages.Passage(2)), name.Score(passages.Passage(0))+0.3)
		assert.Nil(t, site.Word("zorblat", []int32{1}))
	}
}

func TestLargerSitesGetSmallerVectors(t *testing.T) {
	for passages, want := range map[int]int{1000: 144_000, 5000: 240_000, 27_000: 432_000, 300_000: 2_400_000} {
		width, bits := shapeFor(passages)
		assert.Equal(t, want, passages*width*bits/8)
	}
}

func TestLoadRefusesADamagedFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model.bin")
	for _, data := range []string{"", "not a model", builtIn[:1<<20]} {
		require.NoError(t, os.WriteFile(path, []byte(data), 0o600))
		_, err := Load(path)
		assert.ErrorContains(t, err, path)
	}
}

func BenchmarkEncode(b *testing.B) {
	for b.Loop() {
		BuiltIn().Encode(sampleText + sampleText)
	}
}
