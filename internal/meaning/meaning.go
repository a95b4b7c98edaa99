// Package meaning compares a question with passages by their vectors, so that
// the two need share no word. A question's vector is the sum of its words', and a
// passage's is a few bits for each dimension. The sums are of whole numbers, so every
// platform agrees.
package meaning

import (
	"encoding/binary"
	"math"
	"math/bits"

	"quoth/core/bundle"
)

// Vector is the meaning of a word or of a question. The zero value means nothing,
// and is like nothing.
type Vector struct {
	values [bundle.MaxWidth]int32
	width  int
}

// Add adds a word's vector, as bundle.View.WordVector returns it. It may be nil.
func (v *Vector) Add(word []byte) {
	v.width = max(v.width, len(word)/bundle.GroupBytes*bundle.GroupWidth)
	for values := v.values[:]; len(word) > 0; word, values = word[bundle.GroupBytes:], values[bundle.GroupWidth:] {
		scale := int32(word[0])
		for i, codes := range word[1:bundle.GroupBytes] {
			four := (*[4]int32)(values[4*i:])
			four[0] += scale * (int32(codes<<1&6) - 3)
			four[1] += scale * (int32(codes>>1&6) - 3)
			four[2] += scale * (int32(codes>>3&6) - 3)
			four[3] += scale * (int32(codes>>5&6) - 3)
		}
	}
}

// Of sums the vectors of a question's Keys. If files are missing, the view says so.
func Of(view *bundle.View, keys []string) Vector {
	var v Vector
	if vectors := view.Vectors(); vectors != nil {
		for _, key := range keys {
			v.Add(view.WordVector(vectors, key))
		}
	}
	return v
}

// Unit is a dimension's typical size in the vector of a typical content word.
const Unit = 80

func (v *Vector) dot(other *Vector) float64 {
	var sum int64
	for i, value := range v.values[:v.width] {
		sum += int64(value) * int64(other.values[i])
	}
	return float64(sum)
}

// Weight says how much the vector has to say: about 1 for a content word, and
// near 0 for "the".
func (v *Vector) Weight() float32 {
	return float32(math.Sqrt(v.dot(v)/float64(max(v.width, 1))) / Unit)
}

// Cosine compares two words or questions of one bundle: 1 for the same meaning.
func (v *Vector) Cosine(other *Vector) float32 {
	return float32(v.dot(other) / math.Sqrt(max(v.dot(v)*other.dot(other), 1)))
}

// Likeness returns the cosine of the signs of two passages of one bundle.
func Likeness(a, b []byte) float32 {
	differing, size := 0, min(len(a), len(b), bundle.MaxWidth/8)
	for i := 0; i+8 <= size; i += 8 {
		differing += bits.OnesCount64(binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:]))
	}
	return float32(4*size-differing) / float32(max(4*size, 1))
}

// levelWorth, by the bits a dimension, makes a rounded normal value right on
// average, so that cosines do not depend on the rounding.
var levelWorth = [bundle.MaxBits + 1]float64{1: 1.253, 2: 0.566, 3: 0.304}

// perLevel turns a product with a passage of so many planes into a cosine.
func perLevel(squares float64, width, planes int) float32 {
	if squares == 0 {
		return 0
	}
	return float32(levelWorth[planes] / math.Sqrt(squares*float64(width)))
}
