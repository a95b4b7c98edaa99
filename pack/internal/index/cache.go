package index

import (
	"encoding/binary"
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"quoth/core/bundle"
	"quoth/internal/cursor"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
	"quoth/pack/internal/memo"
	"quoth/pack/internal/terms"
)

// sumUp gives a page the digest of all that the cached stages read of it.
func (a *analyser) sumUp(p *page, cache *memo.File) {
	data := cursor.AppendField(strconv.AppendBool(a.scratch[:0], p.isEnglish()), string(p.document.Format))
	for i := range p.units {
		u := &p.units[i]
		isNewPlace := i == 0 || u.text.Place != p.units[i-1].text.Place
		isNewSection := i == 0 || u.section != p.units[i-1].section
		data = cursor.AppendField(append(data, byte(u.Shape), byte(u.Shape>>8), flag(isNewPlace), flag(isNewSection)), u.text.Text)
		if isNewPlace {
			data = cursor.AppendField(cursor.AppendField(data, u.text.Place.ColumnHeading), u.text.Place.Label)
		}
		for _, spans := range [...][]token.Span{u.text.Code, u.marked} {
			data = binary.AppendUvarint(data, uint64(len(spans)))
			for _, span := range spans {
				data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(span.Start)), uint64(span.End))
			}
		}
	}
	a.scratch, p.digest = data, cache.Key(data)
}

func flag(isSet bool) byte {
	if isSet {
		return 1
	}
	return 0
}

// A page's analysis depends on its own text and on the site's terms. So that a
// new term does not make every page stale, a page's key takes in only the terms
// whose first two words it has side by side. Finding those takes its tokens, so
// that key is itself kept for as long as the site has the same terms.

func pairOf(first, second uint64) uint64 { return first*31 + second }

func hashOfKey(key string) uint64 { return maphash.String(wordSeed, key) }

// appendPairs adds each pair of neighbouring words of the unit in hand.
func (a *analyser) appendPairs(pairs []uint64) []uint64 {
	var previous uint64
	for i := range a.tokens {
		if hash := a.spellings[i].keyHash; a.tokens[i].Kind != token.Punct {
			pairs, previous = append(pairs, pairOf(previous, hash)), hash
		}
	}
	return pairs
}

// termIndex is the site's terms, as a page's key needs them.
type termIndex struct {
	digest memo.Key
	byPair map[uint64]string // those that start with each pair of words
}

func indexTerms(found []terms.Term, cache *memo.File) *termIndex {
	index, all := &termIndex{byPair: make(map[uint64]string, len(found))}, make([]string, len(found))
	for i, term := range found {
		all[i] = strings.Join(term.Keys, " ")
	}
	slices.Sort(all)
	for _, term := range all {
		if keys := strings.SplitN(term, " ", 3); len(keys) > 1 {
			index.byPair[pairOf(hashOfKey(keys[0]), hashOfKey(keys[1]))] += term + "\n"
		}
	}
	index.digest = cache.Key([]byte(strings.Join(all, "\n")))
	return index
}

func (a *analyser) analyseOrRestore(p *page, cache *memo.File, index *termIndex) {
	if cache == nil {
		a.analyse(p)
		return
	}
	key := memo.Key(cache.Value(cache.Key([]byte("key"), p.digest[:], index.digest[:]), func() []byte {
		key := cache.Key([]byte("analysis"), p.digest[:], a.termsOn(p, index))
		return key[:]
	}))
	p.pairs = nil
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

// termsOn lists the terms that a page may have.
func (a *analyser) termsOn(p *page, index *termIndex) (listed []byte) {
	if p.pairs == nil {
		a.readProse(p, func(*unit) {})
	}
	for _, pair := range p.pairs {
		listed = append(listed, index.byPair[pair]...)
	}
	return listed
}

// appendAnalysis writes, for each unit, its length, traits and facts; the number of rows; and for each row,
// its unit less the one before, its bits, and its key. A key is spelt out the
// first time, after a 0, and numbered from 1 afterwards.
func (a *analyser) appendAnalysis(data []byte, p *page) []byte {
	for i := range p.units {
		data = binary.LittleEndian.AppendUint16(append(data, p.units[i].Length), uint16(p.units[i].Traits))
		data = cursor.AppendField(data, p.units[i].text.Facts)
	}
	data = binary.AppendUvarint(data, uint64(len(p.rows)))
	keys := a.lexicon.snapshot()
	a.numbers = append(a.numbers, make([]int32, len(keys)-len(a.numbers))...)
	count, unit := int32(0), int32(0)
	for _, row := range p.rows {
		data = binary.LittleEndian.AppendUint32(binary.AppendUvarint(data, uint64(row.unit-unit)), row.row.Bits())
		data, unit = binary.AppendUvarint(data, uint64(a.numbers[row.key])), row.unit
		if a.numbers[row.key] == 0 {
			count++
			data, a.numbers[row.key] = cursor.AppendField(data, keys[row.key]), count
		}
	}
	for _, row := range p.rows {
		a.numbers[row.key] = 0
	}
	return data
}

// restoreAnalysis reads what appendAnalysis wrote, which has passed its checksum.
func (a *analyser) restoreAnalysis(data cursor.Cursor, p *page) {
	for i := range p.units {
		head := data.Take(3)
		p.units[i].Length, p.units[i].Traits = head[0], mlf.Traits(binary.LittleEndian.Uint16(head[1:]))
		p.units[i].text.Facts = data.Field()
	}
	keys, unit := a.pageKeys[:0], int32(0)
	p.rows = make([]keyedRow, data.Number())
	for i := range p.rows {
		row := &p.rows[i]
		unit += int32(data.Number())
		row.unit, row.row = unit, bundle.RowOf(binary.LittleEndian.Uint32(data.Take(4)))
		known := data.Number()
		if known == 0 {
			keys = append(keys, a.idOf(data.Field()))
			known = len(keys)
		}
		row.key = keys[known-1]
	}
	a.pageKeys = keys
}

// idOf remembers the lexicon's answers, so that workers seldom wait for its lock.
func (a *analyser) idOf(key []byte) keyID {
	id, isKnown := a.ids[string(key)]
	if !isKnown {
		text := string(key)
		id = a.lexicon.id(text)
		a.ids[text] = id
	}
	return id
}
