package index

import (
	"encoding/binary"

	"quoth/core/bundle"
)

// pairsPerFile keeps a pair file near the size of a word file.
const pairsPerFile = 10_000

// appendPair adds a pair's list and, in the low bits, its place modulo 8.
func appendPair(pairs []byte, list, place int) []byte {
	return binary.LittleEndian.AppendUint16(pairs, uint16(list<<3|place&7))
}

// addPairs files where each common word stands next to another, for quoted phrases.
func (w *writer) addPairs(documents []sequence) {
	lists, total := pairsOf(documents), 0
	for _, list := range lists {
		total += len(list.Units)
	}
	files := make([]uint64, min(1+total/pairsPerFile, maxFilesOfAKind/8))
	for first, end := 0, 0; first < len(lists); first = end {
		file := bundle.PairFileOf(first, len(files))
		for end < len(lists) && bundle.PairFileOf(end, len(files)) == file {
			end++
		}
		files[file] = w.addNoise(bundle.EncodePairs(lists[first:end]))
	}
	w.manifest.PairFiles = files
}

func pairsOf(documents []sequence) []bundle.Pairs {
	var sizes, ends [bundle.PairLists]int32
	eachUnit(documents, func(_ int32, _ bundle.Fragment, pairs []byte) {
		for ; len(pairs) >= 2; pairs = pairs[2:] {
			sizes[binary.LittleEndian.Uint16(pairs)>>3]++
		}
	})
	total := int32(0)
	for list, size := range sizes {
		ends[list], total = total, total+size
	}
	starts, units, places := ends, make([]int32, total), make([]byte, total)
	eachUnit(documents, func(unit int32, _ bundle.Fragment, pairs []byte) {
		for ; len(pairs) >= 2; pairs = pairs[2:] {
			pair := binary.LittleEndian.Uint16(pairs)
			end := &ends[pair>>3]
			if *end == starts[pair>>3] || units[*end-1] != unit {
				units[*end] = unit
				*end++
			}
			places[*end-1] |= 1 << (pair & 7)
		}
	})
	lists := make([]bundle.Pairs, bundle.PairLists)
	for i := range lists {
		lists[i] = bundle.Pairs{Units: units[starts[i]:ends[i]], Places: places[starts[i]:ends[i]]}
	}
	return lists
}
