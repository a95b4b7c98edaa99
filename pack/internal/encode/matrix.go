package encode

import "encoding/binary"

// matrix is rows of odd whole weights of a few bits each, and a scale for each row.
type matrix struct {
	columns, bits int
	scales        []float32
	codes         string
}

// weights fills row with the first weights of row i, as signed bytes, eight at a time.
func (m *matrix) weights(row []byte, i int) {
	const ones = 0x0101010101010101
	bits := uint(m.bits) & 7
	codes, largest := m.codes[i*m.columns*m.bits/8:], uint64(1)<<bits-1
	fours, twos := uint64(1)<<(4*bits)-1, (uint64(1)<<(2*bits)-1)*(1<<32+1)
	for at := 0; at < len(row); at, codes = at+8, codes[bits:] {
		var next [8]byte
		if len(codes) >= len(next) {
			next = [8]byte([]byte(codes[:8]))
		} else {
			copy(next[:], codes)
		}
		x := binary.LittleEndian.Uint64(next[:])
		x = x&fours | x>>(4*bits)&fours<<32
		x = x&twos | x>>(2*bits)&twos<<16
		x = x&(largest*0x0001000100010001) | x>>bits&(largest*0x0001000100010001)<<8
		binary.LittleEndian.PutUint64(row[at:], (2*x+(128-largest)*ones)^(128*ones))
	}
}

// row fills to with the first values of row i.
func (m *matrix) row(to []float32, i int) {
	var weights [features]byte
	m.weights(weights[:len(to)], i)
	scale := m.scales[i]
	for j, weight := range weights[:len(to)] {
		to[j] = float32(int8(weight)) * scale
	}
}
