package bundle

import (
	"slices"

	"quoth/internal/lang/token"
)

// A word's vector is a group of bytes for each GroupWidth dimensions: a scale,
// then two bits a dimension, low bits first, that stand for -3, -1, 1 and 3.
const (
	GroupWidth = 32
	GroupBytes = 1 + GroupWidth/4
)

// MaxWidth is the most dimensions that a vector has, and MaxBits the most bits for each of a passage's.
const MaxWidth, MaxBits = 384, 3

// WordVectorBytes returns the size of a word's vector of the given width.
func WordVectorBytes(width int) int { return width / GroupWidth * GroupBytes }

// Vectors says what each passage is about. Package meaning reads them.
type Vectors struct {
	// Width is the number of dimensions, a multiple of 64. Larger sites have fewer.
	Width int
	// Bits is how many each dimension has. It is more than 1 only at MaxWidth.
	Bits int
	// IsQuick is set where a table made the vectors, and not the encoder.
	IsQuick bool
	// Signs has, for each passage, Bits planes of a bit a dimension: low bits first,
	// and 1 for plus. Each plane counts half as much as the one before.
	Signs []byte
	// CommonKeys are the sorted words that most questions have, such as "how".
	// Their CommonVectors are here, so that they cost no word file.
	CommonKeys    []string
	CommonVectors []byte
}

// Encode returns the vector file.
func (v *Vectors) Encode() []byte {
	return encode(&vectorFile{
		Width: v.Width, Bits: v.Bits, IsQuick: v.IsQuick, Signs: v.Signs,
		Keys: appendTexts(nil, v.CommonKeys), Vectors: v.CommonVectors,
	})
}

func decodeVectors(data []byte) (*Vectors, error) {
	var file vectorFile
	if _, err := file.UnmarshalMsg(data); err != nil || file.Width <= 0 || file.Width > MaxWidth || file.Width%64 != 0 {
		return nil, ErrDamaged
	}
	keys := column{data: file.Keys}
	v := &Vectors{Width: file.Width, Bits: file.Bits, IsQuick: file.IsQuick, Signs: file.Signs, CommonKeys: keys.texts(), CommonVectors: file.Vectors}
	if keys.broken || v.Bits < 1 || v.Bits > MaxBits || len(v.Signs)%v.passageBytes() != 0 ||
		len(v.CommonVectors) != len(v.CommonKeys)*WordVectorBytes(v.Width) {
		return nil, ErrDamaged
	}
	return v, nil
}

func (v *Vectors) passageBytes() int { return v.Bits * v.Width / 8 }

// Len returns the number of passages.
func (v *Vectors) Len() int { return len(v.Signs) / v.passageBytes() }

// Passage returns one passage's signs, or nil if there is no such passage.
func (v *Vectors) Passage(number int32) []byte {
	if int(number) >= v.Len() {
		return nil
	}
	return v.Signs[int(number)*v.passageBytes():][:v.passageBytes()]
}

// Vectors returns the passages' vectors, or nil.
func (v *View) Vectors() *Vectors { return load[*Vectors](v, VectorFile, 0) }

// WordVector returns a key's vector, or nil. A key that is not common is looked
// up in its own file.
func (v *View) WordVector(vectors *Vectors, key string) []byte {
	size := WordVectorBytes(vectors.Width)
	if i, isCommon := slices.BinarySearch(vectors.CommonKeys, key); isCommon {
		return vectors.CommonVectors[i*size:][:size]
	}
	if token.IsStop(key) {
		return nil
	}
	word := v.Word(key)
	if vector := v.VectorOf(&word); len(vector) == size {
		return vector
	}
	return nil
}
