package learn

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSVMFindsTheWidestMargin(t *testing.T) {
	// Slot 0 marks the positive cases, slot 1 the negative ones, and slot 2 says nothing.
	examples := []Example{{Slots: Slots{0, 2}, IsPositive: true}, {Slots: Slots{1, 2}}}
	weights := SVM(examples, 3, 1000, rand.New(rand.NewPCG(1, 0)))
	assert.InDeltaSlice(t, []float64{1, -1, 0}, []float64(weights), 0.01)
}

func TestSVMUsesValues(t *testing.T) {
	examples := []Example{{Slots: Slots{0}, Values: []float64{-2}, IsPositive: true}, {Slots: Slots{0}, Values: []float64{4}}}
	assert.InDelta(t, -0.5, SVM(examples, 1, 1000, rand.New(rand.NewPCG(1, 0)))[0], 0.01)
}

func TestSoftmaxRanksTheTargetFirst(t *testing.T) {
	choice := Choice{Candidates: []Slots{{0, 3}, {1, 3}, {2, 3}}, Targets: [][]int{{1}}, Weight: 1}
	weights := Softmax([]Choice{choice}, 4, rand.New(rand.NewPCG(1, 0)))
	assert.Greater(t, weights[1], max(weights[0], weights[2]))
	assert.InDelta(t, 0, weights[3], 1e-9)
}

func TestRoundClips(t *testing.T) {
	assert.Equal(t, "\x05\x7f\x81", string(Weights{0.5, 100, -100}.Round(10)))
}
