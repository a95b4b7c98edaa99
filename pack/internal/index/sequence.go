package index

import (
	"hash/maphash"
	"runtime"

	"quoth/core/bundle"
	"quoth/internal/cursor"
	"quoth/internal/lang/token"
	"quoth/pack/internal/read"
)

// sequence is what follows from the order of a document's words. For each unit it has
// its Fragment, and a field with two bytes for each of its pairs with a common word.
type sequence []byte

// readSequences returns each document's sequence.
func (b *build) readSequences() []sequence {
	var documents [][]page
	for first, end := 0, 0; first < len(b.pages); first = end {
		for end++; end < len(b.pages) && b.pages[end].continues; {
			end++
		}
		documents = append(documents, b.pages[first:end])
	}
	sequences, readers := make([]sequence, len(documents)), make([]sequenceReader, runtime.GOMAXPROCS(0))
	inParallel(len(documents), func(worker, i int) {
		parts, inputs := documents[i], [][]byte{[]byte("sequence")}
		for k := range parts {
			inputs = append(inputs, parts[k].digest[:])
		}
		sequences[i] = b.cache.Value(b.cache.Key(inputs...), func() []byte { return readers[worker].read(parts) })
	})
	return sequences
}

// eachUnit visits the units of the whole site, in order.
func eachUnit(documents []sequence, visit func(unit int32, fragment bundle.Fragment, pairs []byte)) {
	unit := int32(0)
	for _, document := range documents {
		for rest := cursor.Cursor(document); len(rest) > 0; unit++ {
			visit(unit, bundle.Fragment(rest.Take(1)[0]), rest.Field())
		}
	}
}

// sequenceReader is one worker's memory for reading documents.
type sequenceReader struct {
	fragmenter
	pairs []byte
}

var wordSeed = maphash.MakeSeed()

func (r *sequenceReader) read(parts []page) (data []byte) {
	r.reset()
	var places []int // of each shown unit's Fragment
	for k := range parts {
		for i := range parts[k].units {
			u := &parts[k].units[i]
			if r.pairs = r.pairs[:0]; !u.Shape.Has(bundle.Hidden) {
				r.begin(u.text.Text, i > 0 && !parts[k].units[i-1].Shape.Has(bundle.Hidden))
				r.readWords(u.text.Text)
				places = append(places, len(data))
			}
			data = cursor.AppendField(append(data, 0), r.pairs)
		}
	}
	for i, fragment := range r.fragments() {
		if parts[0].document.Format == read.PDF { // whose viewers misread "#page=2" with more after it
			fragment = bundle.NoFragment
		}
		data[places[i]] = byte(fragment)
	}
	return data
}

func (r *sequenceReader) readWords(text string) {
	var previous bundle.PairWord
	r.runs = token.AppendRuns(r.runs[:0], text)
	for place, run := range r.runs {
		folded := token.Fold(text[run.Start:run.End])
		word := bundle.PairWordOf(folded)
		if place > 0 && (previous.IsCommon() || word.IsCommon()) {
			r.pairs = appendPair(r.pairs, bundle.PairList(previous, word), place)
		}
		previous, r.words = word, append(r.words, maphash.String(wordSeed, folded))
	}
}
