package meaning

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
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

func byDimension(question *Vector, passages *bundle.Vectors, number int32) float64 {
	var sum int32
	for plane := range slices.Chunk(passages.Passage(number), passages.Width/8) {
		sum *= 2
		for i, value := range question.values[:passages.Width] {
			sum += value * (int32(plane[i/8]>>(i%8)&1)*2 - 1)
		}
	}
	return float64(sum) * levelWorth[passages.Bits] / math.Sqrt(question.dot(question)*float64(passages.Width))
}

func TestScanAgreesWithScoringEachPassage(t *testing.T) {
	var scores Scores
	for _, shape := range [][2]int{{384, 3}, {384, 2}, {192, 1}, {64, 1}} {
		question, passages := sample(shape[0], shape[1], 300)
		scores.Scan(question, passages)
		var squares float32
		packed := noise(1, bundle.WordVectorBytes(shape[0]))
		word, unpacked := NewWord(packed)
		for i := range int32(300) {
			assert.InDelta(t, byDimension(&unpacked, passages, i), word.Score(passages.Passage(i)), 1e-6)
			assert.InDelta(t, byDimension(question, passages, i), scores.Cosine(i), 1e-6)
			squares += scores.Standard(scores.Cosine(i)) * scores.Standard(scores.Cosine(i))
		}
		assert.InDelta(t, 1, squares/300, 0.05)
	}
}

func TestBestKeepsTheAllowedPassagesInOrder(t *testing.T) {
	var scores Scores
	scores.Scan(sample(192, 1, 2000))
	var even []int32
	for i := range int32(1000) {
		even = append(even, 2*i)
	}
	slices.SortStableFunc(even, func(a, b int32) int { return cmp.Compare(scores.Cosine(b), scores.Cosine(a)) })
	assert.Equal(t, even[:20], scores.Best(nil, 20, func(passage int32) bool { return passage%2 == 0 }))
	assert.Empty(t, scores.Best(nil, 0, nil))
}

func TestAQuestionOfUnknownWordsSuitsNothing(t *testing.T) {
	question, passages := sample(128, 1, 2)
	var empty Vector
	var scores Scores
	scores.Scan(&empty, passages)
	word, _ := NewWord(nil)
	assert.Equal(t, []float32{0, 0, 0, 0}, []float32{scores.Standard(scores.Cosine(1)), word.Score(passages.Passage(0)), empty.Cosine(question), empty.Weight()})
	assert.InDelta(t, 1, question.Cosine(question), 1e-6)
}

func TestLikenessRunsFromOppositeToSame(t *testing.T) {
	eight := func(b byte) []byte { return slices.Repeat([]byte{b}, 8) }
	assert.InDelta(t, 1, Likeness(eight(5), eight(5)), 0)
	assert.InDelta(t, 0, Likeness(eight(0), eight(15)), 0)
	assert.InDelta(t, -1, Likeness(eight(0), eight(255)), 0)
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
