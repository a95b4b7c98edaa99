package meaning

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/core/bundle"
	"quoth/internal/lang/token"
)

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func sample(width, bits, passages int) (*Vector, *bundle.Vectors) {
	var question Vector
	question.Add(noise(1, bundle.WordVectorBytes(width)))
	question.Add(nil)
	question.Add(noise(2, bundle.WordVectorBytes(width)))
	return &question, &bundle.Vectors{Width: width, Bits: bits, Signs: noise(3, passages*bits*width/8)}
}

func TestScanAgreesWithScoringEachPassage(t *testing.T) {
	var scores Scores
	for _, shape := range [][2]int{{384, 3}, {384, 2}, {192, 1}, {64, 1}} {
		question, passages := sample(shape[0], shape[1], 300)
		scores.Scan(question, passages)
		var squares float32
		for i, cosine := range scores.Cosines {
			assert.InDelta(t, question.Score(passages.Passage(int32(i))), cosine, 0)
			squares += scores.Standard(int32(i)) * scores.Standard(int32(i))
		}
		assert.InDelta(t, 1, squares/300, 0.05)
	}
}

func TestBestKeepsTheAllowedPassagesInOrder(t *testing.T) {
	scores := Scores{Cosines: []float32{0.1, 0.9, -0.2, 0.5, 0.7, 0.5}}
	assert.Equal(t, []int32{1, 4, 3}, scores.Best(nil, 3, nil))
	assert.Equal(t, []int32{4, 0, 2}, scores.Best(nil, 5, func(passage int32) bool { return passage%2 == 0 }))
	assert.Empty(t, scores.Best(nil, 0, nil))
}

func TestAQuestionOfUnknownWordsSuitsNothing(t *testing.T) {
	question, passages := sample(128, 1, 2)
	var empty Vector
	var scores Scores
	scores.Scan(&empty, passages)
	assert.Equal(t, []float32{0, 0, 0, 0}, []float32{scores.Standard(1), empty.Score(passages.Passage(0)), empty.Cosine(question), empty.Weight()})
	assert.InDelta(t, 1, question.Cosine(question), 1e-6)
}

func TestLikenessRunsFromOppositeToSame(t *testing.T) {
	assert.InDelta(t, 1, Likeness([]byte{5, 9}, []byte{5, 9}), 0)
	assert.InDelta(t, 0, Likeness([]byte{0, 0}, []byte{0, 255}), 0)
	assert.InDelta(t, -1, Likeness([]byte{0}, []byte{255}), 0)
}

func TestKeysKeepStopWordsAndSplitLongNames(t *testing.T) {
	keys := Keys(token.Tokenize("Why is max_size too low, why?", nil))
	assert.Equal(t, []string{"whi", "be", "max", "size", "too", "low"}, keys)
	assert.True(t, IsCommon(keys[0]))
}

func BenchmarkScan(b *testing.B) {
	question, passages := sample(128, 1, 30_000)
	var scores Scores
	for b.Loop() {
		scores.Scan(question, passages)
	}
}
