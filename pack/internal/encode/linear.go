package encode

import (
	"encoding/binary"
	"sync"
)

const tileRows = 16

// linear is a layer of small whole weights, with a scale and a bias for each row.
// Its products with bytes stay under 2^24, so they are exact even in floats.
type linear struct {
	*matrix
	// balance evens out the inputs, a few of which are too large to share a byte's range.
	balance norm
	// The few weights that are too large for the matrix: their places in it, and what they add.
	outliers       []int
	excesses       []float32
	biases, totals []float32
	// tiles holds the signed weights: for each 16 rows and each 4 inputs, each row's four.
	tiles []byte
	// floats is the weights for mix: for each 8 rows and each input, each row's one.
	floats func() []float32
}

func (l *linear) unpack() {
	l.totals, l.tiles = make([]float32, len(l.scales)), make([]byte, len(l.scales)*l.columns)
	row := make([]byte, l.columns)
	for i := range l.scales {
		l.weights(row, i)
		tile, total := l.tiles[i/tileRows*tileRows*l.columns+i%tileRows*4:], 0
		for at := 0; at < len(row); at += 4 {
			quad := binary.LittleEndian.Uint32(row[at:])
			binary.LittleEndian.PutUint32(tile[at*tileRows:], quad)
			total += int(int8(quad)) + int(int8(quad>>8)) + int(int8(quad>>16)) + int(int8(quad>>24))
		}
		l.totals[i] = float32(total)
	}
	l.floats = sync.OnceValue(func() []float32 {
		floats := make([]float32, len(l.tiles))
		for i := range l.scales {
			l.weights(row, i)
			for j, weight := range row {
				floats[i/mixRows*mixRows*l.columns+j*mixRows+i%mixRows] = float32(int8(weight))
			}
		}
		return floats
	})
}

// tileProduct multiplies a block's bytes by one tile, into 16 rows of out.
type tileProduct func(out *float32, quads *int32, tile *byte, steps int)

// multiplier applies linear layers to blocks, with the best that the processor has.
type multiplier struct {
	kernels
	in               byteBlock
	balanced, floats []float32
}

// apply sets out to the layer's result for x, block by block. The two may not overlap.
func (m *multiplier) apply(l *linear, out, x []float32) {
	inSize, outSize := l.columns*blockPieces, len(l.scales)*blockPieces
	for ; len(x) > 0; x, out = x[inSize:], out[outSize:] {
		m.round(&m.in, m.balanced[:inSize], x, &l.balance)
		if m.product == nil {
			m.applyFloats(l, out)
		} else {
			for row := 0; row < len(l.scales); row += tileRows {
				m.product(&out[row*blockPieces], &m.in.quads[0], &l.tiles[row*l.columns], l.columns/4)
			}
		}
		m.rescale(l, out, &m.in)
		for i, place := range l.outliers {
			m.addScaled(out[place/l.columns*blockPieces:][:blockPieces], m.balanced[place%l.columns*blockPieces:], l.excesses[i])
		}
	}
}

func (m *multiplier) applyFloats(l *linear, out []float32) {
	x, weights := m.floats[:l.columns*blockPieces], l.floats()
	for at, quad := range m.in.quads[:len(x)/4] {
		for i := range 4 {
			x[(at/blockPieces*4+i)*blockPieces+at%blockPieces] = float32(uint8(quad >> (8 * i)))
		}
	}
	for row := 0; row < len(l.scales); row += mixRows {
		m.mix(out[row*blockPieces:], x, weights[row*l.columns:], mixRows)
	}
}
