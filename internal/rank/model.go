package rank

import (
	_ "embed"
	"errors"
	"math"
	"sync"
)

// JurySize is how many networks judge the finalists. They differ only in their
// random seeds, and their mean score ranks better than any one's.
const JurySize = 3

// Finalists is how many candidates the screen lets through to be proved.
const Finalists = 20

// Model is a trained ranker.
type Model struct {
	Screen     *Network
	Jury       [JurySize]*Network
	Calibrator Calibrator
}

// Parameters returns the model's weights as slices, in the order of its file.
func (m *Model) Parameters() [][]float32 {
	rows := m.Screen.Parameters()
	for i := range m.Jury {
		rows = append(rows, m.Jury[i].Parameters()...)
	}
	return append(rows, m.Calibrator.Weights[:], m.Calibrator.Threshold[:])
}

// steps is how many values a weight can take between two whole numbers.
const steps = 128

// Round returns a weight as the model's file would hold it.
func Round(weight float32) float32 { return float32(math.Round(float64(weight*steps))) / steps }

// Encode returns the model's file: each weight as a little-endian int16 of steps.
func (m *Model) Encode() []byte {
	var data []byte
	for _, row := range m.Parameters() {
		for _, weight := range row {
			count := int32(Round(weight) * steps)
			data = append(data, byte(count), byte(count>>8))
		}
	}
	return data
}

var errWrongSize = errors.New("the ranker's weights do not fit its features; train it again")

// Decode reads what Encode wrote.
func Decode(data string) (*Model, error) {
	m := &Model{Screen: &Network{IsScreen: true}}
	for i := range m.Jury {
		m.Jury[i] = new(Network)
	}
	for _, row := range m.Parameters() {
		if len(data) < 2*len(row) {
			return nil, errWrongSize
		}
		for i := range row {
			row[i] = float32(int16(data[0])|int16(data[1])<<8) / steps
			data = data[2:]
		}
	}
	if data != "" {
		return nil, errWrongSize
	}
	return m, nil
}

//go:embed ranker.bin
var shippedWeights string

// Shipped returns the model that is built into Quoth.
var Shipped = sync.OnceValues(func() (*Model, error) { return Decode(shippedWeights) })
