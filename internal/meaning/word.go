package meaning

import (
	"encoding/binary"
	"math/bits"

	"quoth/core/bundle"
)

// Word is one word's vector, which can be compared with a passage without being unpacked.
type Word struct {
	packed  []byte
	squares float64
}

// NewWord takes a vector as Vector.Add does, and returns it in both forms.
func NewWord(packed []byte) (Word, Vector) {
	var v Vector
	v.Add(packed)
	return Word{packed, v.dot(&v)}, v
}

// Score returns the cosine with a passage of the same bundle.
func (w Word) Score(passage []byte) float32 {
	const highBits = 0xaaaaaaaaaaaaaaaa
	width := len(w.packed) / bundle.GroupBytes * bundle.GroupWidth
	sum, planes := 0, 0
	for ; width > 0 && len(passage) >= width/8 && planes < bundle.MaxBits; planes++ {
		sum *= 2
		for group := w.packed; len(group) >= bundle.GroupBytes; group, passage = group[bundle.GroupBytes:], passage[4:] {
			// A code's high bit stands for ±2 and its low bit for ±1.
			differing := binary.LittleEndian.Uint64(group[1:]) ^ doubled(binary.LittleEndian.Uint32(passage))
			sum += int(group[0]) * (3*bundle.GroupWidth - 2*(bits.OnesCount64(differing)+bits.OnesCount64(differing&highBits)))
		}
	}
	return float32(sum) * perLevel(w.squares, width, planes)
}

// doubled writes each bit twice.
func doubled(signs uint32) uint64 {
	x := uint64(signs)
	x = (x | x<<16) & 0x0000ffff0000ffff
	x = (x | x<<8) & 0x00ff00ff00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f0f0f0f0f
	x = (x | x<<2) & 0x3333333333333333
	x = (x | x<<1) & 0x5555555555555555
	return 3 * x
}
