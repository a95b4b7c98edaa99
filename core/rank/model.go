package rank

import (
	_ "embed"
	"errors"
	"math"
	"sync"
)

// Model is a trained ranker.
type Model struct {
	Network    Network
	Calibrator Calibrator
}

// Parameters returns the model's weights as slices, in the order of its file.
func (m *Model) Parameters() [][]float32 {
	return append(m.Network.Parameters(), m.Calibrator.Weights[:], m.Calibrator.Threshold[:])
}

// Encode returns the model's file: its weights as little-endian floats.
func (m *Model) Encode() []byte {
	var data []byte
	for _, row := range m.Parameters() {
		for _, weight := range row {
			bits := math.Float32bits(weight)
			data = append(data, byte(bits), byte(bits>>8), byte(bits>>16), byte(bits>>24))
		}
	}
	return data
}

var errWrongSize = errors.New("the ranker's weights do not fit its features; train it again")

// Decode reads what Encode wrote.
func Decode(data string) (*Model, error) {
	m := new(Model)
	for _, row := range m.Parameters() {
		if len(data) < 4*len(row) {
			return nil, errWrongSize
		}
		for i := range row {
			row[i] = math.Float32frombits(uint32(data[0]) | uint32(data[1])<<8 | uint32(data[2])<<16 | uint32(data[3])<<24)
			data = data[4:]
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
