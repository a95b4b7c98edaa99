package bundle

import "math/bits"

// Kinds is a set of kinds of data file.
type Kinds uint16

// The kinds of data file. The package comment says what each holds.
const (
	OutlineFile Kinds = 1 << iota
	SpellingFile
	FacetFile
	VectorFile
	DetailFiles
	MeaningFiles
	PairFiles
	NameFiles
	TextFiles
	WordFiles
)

func (k Kinds) index() int { return bits.TrailingZeros16(uint16(k)) }

// kind says how to find and decode the files of one kind.
type kind struct {
	hashes func(m *Manifest) []uint64
	decode func(m *Manifest, number int, data []byte) (any, error)
	// ageing is how fast an unused file nears eviction. It is 0 for those that are never
	// evicted, and low for words, since a question that lacks them takes more rounds.
	ageing uint64
}

// kinds is in the order of the constants.
var kinds = [...]kind{
	{
		hashes: func(m *Manifest) []uint64 { return []uint64{m.Outline} },
		decode: func(m *Manifest, _ int, data []byte) (any, error) {
			outline, err := decodeOutline(data, m.Units)
			if err == nil && len(outline.Pages) != m.Parts {
				err = ErrDamaged
			}
			return outline, err
		},
	},
	{
		hashes: func(m *Manifest) []uint64 { return []uint64{m.Spelling} },
		decode: func(_ *Manifest, _ int, data []byte) (any, error) { return decodeSpelling(data) },
	},
	{
		hashes: func(m *Manifest) []uint64 { return []uint64{m.Facets} },
		decode: func(m *Manifest, _ int, data []byte) (any, error) { return decodeFacets(data, m.Parts) },
	},
	{
		hashes: func(m *Manifest) []uint64 { return []uint64{m.Vectors} },
		decode: func(_ *Manifest, _ int, data []byte) (any, error) { return decodeVectors(data) },
	},
	{
		hashes: func(m *Manifest) []uint64 { return m.DetailFiles },
		decode: func(m *Manifest, number int, data []byte) (any, error) {
			return decodeDetails(data, min(m.DetailUnits, m.Units-number*m.DetailUnits))
		},
	},
	{hashes: func(m *Manifest) []uint64 { return m.MeaningFiles }, decode: decodeMeanings, ageing: 3},
	{hashes: func(m *Manifest) []uint64 { return m.PairFiles }, decode: decodePairs, ageing: 3},
	{
		hashes: func(m *Manifest) []uint64 { return m.NameFiles },
		decode: func(m *Manifest, _ int, data []byte) (any, error) { return decodeNames(data, m.Units) },
		ageing: 3,
	},
	{
		hashes: func(m *Manifest) []uint64 { return m.TextFiles },
		decode: func(m *Manifest, number int, data []byte) (any, error) {
			end := m.Units
			if number+1 < len(m.TextFirst) {
				end = int(m.TextFirst[number+1])
			}
			if end <= int(m.TextFirst[number]) {
				return nil, ErrDamaged
			}
			return decodeTexts(data, end-int(m.TextFirst[number]))
		},
		ageing: 3,
	},
	{
		hashes: func(m *Manifest) []uint64 { return m.WordFiles },
		decode: func(m *Manifest, _ int, data []byte) (any, error) { return decodeWords(data, m.Units) },
		ageing: 1,
	},
}
