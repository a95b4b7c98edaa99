package meaning

import (
	"encoding/binary"
	"math"
	"math/bits"

	"quoth/core/bundle"
)

// probe is a vector rounded to four planes of bits, laid out as a passage's are.
// Its product with a passage is then a count of the bits in which they differ.
type probe struct {
	// planes has, for each 64 dimensions, the plane that counts most first.
	planes  [bundle.MaxWidth / 64][4]uint64
	width   int
	squares float64 // of the rounded values
}

const (
	// topLevel is the largest of the odd numbers that four planes stand for.
	topLevel = 15
	// levelsPerDeviation rounds normal values with the least error.
	levelsPerDeviation = 2.98
)

func (v *Vector) rounded() probe {
	p, squares := probe{width: v.width}, v.dot(v)
	if squares == 0 {
		return p
	}
	scale, total := int64(levelsPerDeviation*(1<<24)/math.Sqrt(squares/float64(v.width))), int64(0)
	for word := range v.width / 64 {
		var a, b, c, d uint64
		for _, value := range (*[64]int32)(v.values[64*word:]) {
			code := min(max(int64(value)*scale>>24+8, 0), topLevel)
			total += (2*code - topLevel) * (2*code - topLevel)
			a, b, c, d = a>>1|uint64(code>>3)<<63, b>>1|uint64(code>>2)<<63, c>>1|uint64(code>>1)<<63, d>>1|uint64(code)<<63
		}
		p.planes[word] = [4]uint64{a, b, c, d}
	}
	p.squares = float64(total)
	return p
}

// products multiplies the probe by as many passages, of one plane each, as there is room for.
func (p *probe) products(room []int32, signs []byte) {
	for i := range room {
		room[i] = int32(topLevel * p.width)
	}
	for at, size := 0, p.width/8; at < size; at += 8 {
		a, b, c, d := p.planes[at/8][0], p.planes[at/8][1], p.planes[at/8][2], p.planes[at/8][3]
		for i, next := 0, at; i < len(room); i, next = i+1, next+size {
			word := binary.LittleEndian.Uint64(signs[next : next+8 : next+8])
			room[i] -= int32(bits.OnesCount64(a^word)<<4 + bits.OnesCount64(b^word)<<3 + bits.OnesCount64(c^word)<<2 + bits.OnesCount64(d^word)<<1)
		}
	}
}
