package index

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/gzip"

	"quoth/core/bundle"
)

// Plain sizes at which a file ends. Smaller files waste less of a question's
// download; larger ones compress better and are fewer.
const (
	wordFileBytes = 16 << 10
	textFileBytes = 28 << 10
	// maxFilesOfAKind keeps the manifest small and hosts' file limits far away.
	maxFilesOfAKind = 4000
)

// cut divides n items into runs of about the given size, and returns where each
// starts, then n. An item that is large by itself gets a run of its own, so that
// its neighbours are cheap to fetch. mayStart says where a run can begin.
func cut(n, target int, size func(int) int, mayStart func(int) bool) []int {
	total := 0
	for i := range n {
		total += size(i)
	}
	target = max(target, total/maxFilesOfAKind)
	starts, filled := []int{0}, 0
	for i := range n {
		if filled > 0 && filled+size(i)/2 > target && mayStart(i) {
			starts, filled = append(starts, i), 0
		}
		filled += size(i)
	}
	return append(starts, n)
}

// writer gathers a bundle's files.
type writer struct {
	manifest bundle.Manifest
	mutex    sync.Mutex
	files    map[string][]byte
}

const gzipLevel = 7

var compressors = sync.Pool{New: func() any {
	compressor, _ := gzip.NewWriterLevel(nil, gzipLevel) // the level is valid
	return compressor
}}

func compress(plain []byte) []byte {
	compressor := compressors.Get().(*gzip.Writer)
	defer compressors.Put(compressor)
	var packed bytes.Buffer
	compressor.Reset(&packed)
	// Writing to memory cannot fail.
	_, _ = compressor.Write(plain)
	_ = compressor.Close()
	return packed.Bytes()
}

// add stores a file and returns its hash.
func (w *writer) add(plain []byte) uint64 {
	hash, packed := bundle.Hash(plain), compress(plain)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.files[bundle.FileName(hash)] = packed
	return hash
}

func (w *writer) addWords(entries []bundle.Entry) {
	size := func(i int) int { return 6 + 5*len(entries[i].Rows) + 4*len(entries[i].Relatives) }
	starts := cut(len(entries), wordFileBytes, size, func(int) bool { return true })
	m := &w.manifest
	m.WordFiles = make([]uint64, len(starts)-1)
	for _, start := range starts[:len(m.WordFiles)] {
		firstKey := ""
		if start > 0 {
			firstKey = entries[start].Key
		}
		m.WordFirst, m.WordFirstKey = append(m.WordFirst, int32(start)), append(m.WordFirstKey, firstKey)
	}
	inParallel(len(m.WordFiles), func(_, i int) {
		m.WordFiles[i] = w.add(bundle.EncodeWords(entries[starts[i]:starts[i+1]]))
	})
}

func (w *writer) addTexts(units []*unit) {
	isIntroduced := make([]bool, len(units))
	for i, u := range units {
		for after := range u.text.Introduces {
			isIntroduced[i+1+after] = true
		}
	}
	size := func(i int) int { return 2 + len(units[i].text.Text) }
	starts := cut(len(units), textFileBytes, size, func(i int) bool { return !isIntroduced[i] })
	m := &w.manifest
	m.TextFiles = make([]uint64, len(starts)-1)
	for _, start := range starts[:len(m.TextFiles)] {
		m.TextFirst = append(m.TextFirst, int32(start))
	}
	inParallel(len(m.TextFiles), func(_, i int) {
		texts := make([]bundle.Text, 0, starts[i+1]-starts[i])
		for _, u := range units[starts[i]:starts[i+1]] {
			texts = append(texts, u.text)
		}
		m.TextFiles[i] = w.add(bundle.EncodeTexts(texts))
	})
}

func (w *writer) addOutline(units []*unit) {
	outline := make([]bundle.Unit, len(units))
	for i, u := range units {
		outline[i] = u.Unit
		if !u.Shape.Kind().OpensScope() {
			w.manifest.Sentences++
		}
	}
	w.manifest.Units = len(units)
	w.manifest.Outline = w.add(bundle.EncodeOutline(outline))
}

func (w *writer) addSpelling(entries []bundle.Entry) {
	var words []*bundle.Entry
	for i := range entries {
		if entry := &entries[i]; len(entry.Rows) > 0 && bundle.IsSpellable(entry.Key) {
			words = append(words, entry)
		}
	}
	w.manifest.Spelling = w.add(bundle.EncodeSpelling(words))
}
