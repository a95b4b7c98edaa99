package index

import (
	"encoding/binary"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/pack/internal/memo"
	"quoth/pack/internal/terms"
)

// A page's analysis depends on its own text and on the site's terms. So that a
// new term does not make every page stale, a page's key takes in only the terms
// whose first two words it has side by side.

var pairSeed = maphash.MakeSeed()

func pairOf(first, second string) uint64 {
	return maphash.String(pairSeed, first)*31 + maphash.String(pairSeed, second)
}

// appendPairs adds each pair of neighbouring words of the unit in hand.
func (a *analyser) appendPairs(pairs []uint64) []uint64 {
	previous := ""
	for i, t := range a.tokens {
		if t.Kind != token.Punct {
			pairs, previous = append(pairs, pairOf(previous, a.keys[i])), a.keys[i]
		}
	}
	return pairs
}

// termsByPair lists the terms that start with each pair of words.
func termsByPair(found []terms.Term) map[uint64]string {
	lists := map[uint64][]string{}
	for _, term := range found {
		if len(term.Keys) > 1 {
			pair := pairOf(term.Keys[0], term.Keys[1])
			lists[pair] = append(lists[pair], strings.Join(term.Keys, " "))
		}
	}
	joined := make(map[uint64]string, len(lists))
	for pair, list := range lists {
		slices.Sort(list)
		joined[pair] = strings.Join(list, "\n")
	}
	return joined
}

func (a *analyser) analyseOrRestore(p *page, cache *memo.File, termsOf map[uint64]string) {
	if cache == nil {
		a.analyse(p)
		return
	}
	key := a.cacheKey(cache, p, termsOf)
	if data := cache.Get(key); data != nil {
		a.restoreAnalysis(data, p)
		return
	}
	a.analyse(p)
	cache.Put(key, func(data []byte) []byte {
		a.scratch = a.appendAnalysis(a.scratch[:0], p)
		return append(data, a.scratch...)
	})
}

// cacheKey sums up all that analyse reads of a page.
func (a *analyser) cacheKey(cache *memo.File, p *page, termsOf map[uint64]string) memo.Key {
	data := strconv.AppendBool(a.scratch[:0], p.isEnglish())
	for i := range p.units {
		u := &p.units[i]
		data = appendString(appendString(append(data, byte(u.Shape)), u.text.Text), u.text.Place.ColumnHeading)
		data = appendString(data, u.text.Place.Label)
		data = binary.AppendUvarint(data, uint64(len(u.text.Code)))
		for _, span := range u.text.Code {
			data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(span.Start)), uint64(span.End))
		}
	}
	for _, pair := range p.pairs {
		if list, ok := termsOf[pair]; ok {
			data = appendString(data, list)
		}
	}
	a.scratch, p.pairs = data, nil
	return cache.Key(data)
}

func appendString(data []byte, text string) []byte {
	return append(binary.AppendUvarint(data, uint64(len(text))), text...)
}

// appendAnalysis writes, for each unit, its length, traits and facts; then for each row,
// its unit less the one before, its bits, and its key. A key is spelt out the
// first time, after a 0, and numbered from 1 afterwards.
func (a *analyser) appendAnalysis(data []byte, p *page) []byte {
	for i := range p.units {
		data = binary.LittleEndian.AppendUint16(append(data, p.units[i].Length), uint16(p.units[i].Traits))
		data = appendString(data, string(p.units[i].text.Facts))
	}
	keys := a.lexicon.snapshot()
	a.numbers = append(a.numbers, make([]int32, len(keys)-len(a.numbers))...)
	count, unit := int32(0), int32(0)
	for _, row := range p.rows {
		data = binary.LittleEndian.AppendUint32(binary.AppendUvarint(data, uint64(row.unit-unit)), row.row.Bits())
		data, unit = binary.AppendUvarint(data, uint64(a.numbers[row.key])), row.unit
		if a.numbers[row.key] == 0 {
			count++
			data, a.numbers[row.key] = appendString(data, keys[row.key]), count
		}
	}
	for _, row := range p.rows {
		a.numbers[row.key] = 0
	}
	return data
}

// restoreAnalysis reads what appendAnalysis wrote, which has passed its checksum.
func (a *analyser) restoreAnalysis(data []byte, p *page) {
	number := func() int {
		value, size := binary.Uvarint(data)
		data = data[size:]
		return int(value)
	}
	for i := range p.units {
		p.units[i].Length, p.units[i].Traits = data[0], mlf.Traits(binary.LittleEndian.Uint16(data[1:]))
		data = data[3:]
		size := number()
		p.units[i].text.Facts, data = slices.Clone(data[:size]), data[size:]
	}
	var keys []keyID
	var row keyedRow
	for a.rows = a.rows[:0]; len(data) > 0; a.rows = append(a.rows, row) {
		row.unit += int32(number())
		row.row, data = bundle.RowOf(binary.LittleEndian.Uint32(data)), data[4:]
		if known := number(); known > 0 {
			row.key = keys[known-1]
			continue
		}
		length := number()
		row.key, data = a.lexicon.id(string(data[:length])), data[length:]
		keys = append(keys, row.key)
	}
	p.rows = slices.Clone(a.rows)
}
