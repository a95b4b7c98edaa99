package index

import (
	"runtime"
	"slices"
	"sync"

	"quoth/core/bundle"
	"quoth/pack/internal/memo"
)

// fileSize says at what plain size a file ends. Smaller files waste less of a
// question's download; larger ones compress better and are fewer. So the size
// grows from least to most, to keep the files fewer than the site's pages.
type fileSize struct{ least, most, perHundredPages int }

// A question reads about twenty word files, but only four text files.
var (
	wordFileSize = fileSize{least: 6 << 10, most: 14_500, perHundredPages: 65}
	textFileSize = fileSize{least: 28 << 10, most: 56 << 10, perHundredPages: 28}
)

// A reader soon has all the words of a small site, so it gains little from small files.
const smallSiteUnits, smallSiteWordBytes = 6000, 22 << 10

func (w *writer) isSmall() bool { return w.manifest.Units <= smallSiteUnits }

// Few questions read a meaning file, and a reader of a small site who does has bytes to spare.
const meaningFileBytes, smallSiteMeaningBytes = 32 << 10, 96 << 10

// A site of few pages may have as many files as one of fewestPages, or as if its
// pages had unitsPerPage.
const fewestPages, unitsPerPage = 660, 200

// maxFilesOfAKind keeps the manifest small and hosts' file limits far away.
const maxFilesOfAKind = 4000

// A question on a very large site fetches only its shortlist's details, at the
// price of one more round of files.
const (
	mostUnitsInOneDetailFile = 200_000
	detailFileUnits          = 2048
)

// cut divides n items into runs of about the given size, and returns where each
// starts, then n. An item that is large by itself gets a run of its own, so that
// its neighbours are cheap to fetch. mayStart says where a run can begin.
func (w *writer) cut(n int, limits fileSize, size func(int) int, mayStart func(int) bool) []int {
	total := 0
	for i := range n {
		total += size(i)
	}
	files := max(w.manifest.Pages, w.manifest.Units/unitsPerPage, fewestPages) * limits.perHundredPages / 100
	target := max(limits.least, min(total/files, limits.most), total/maxFilesOfAKind)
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
	cache    *memo.File
	mutex    sync.Mutex
	files    map[string][]byte
}

// add stores a file and returns its hash. Compressing costs more than hashing,
// so a file that an earlier build made is taken from the cache.
func (w *writer) add(plain []byte) uint64 {
	return w.store(plain, w.cache.Value(w.cache.Key(plain), func() []byte { return thorough.compress(plain) }))
}

// addNoise stores a file that has next to no repeats.
func (w *writer) addNoise(plain []byte) uint64 { return w.store(plain, quick.compress(plain)) }

func (w *writer) store(plain, packed []byte) uint64 {
	hash := bundle.Hash(plain)
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.files[bundle.FileName(hash)] = packed
	return hash
}

func (w *writer) addWords(entries []bundle.Entry) {
	size := func(i int) int {
		return 6 + 5*len(entries[i].Rows) + 4*len(entries[i].Relatives) + len(entries[i].Vector)*min(len(entries[i].Rows), 1)
	}
	limits := wordFileSize
	if w.isSmall() {
		limits.least = smallSiteWordBytes
	}
	starts := w.cut(len(entries), limits, size, func(int) bool { return true })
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
		m.WordFiles[i] = w.addNoise(bundle.EncodeWords(entries[starts[i]:starts[i+1]]))
	})
}

func (w *writer) addMeanings(entries []bundle.Entry) {
	var unused []*bundle.Entry
	for i := range entries {
		if entries[i].IsUnused() {
			unused = append(unused, &entries[i])
		}
	}
	if len(unused) == 0 {
		return
	}
	size := meaningFileBytes
	if w.isSmall() {
		size = smallSiteMeaningBytes
	}
	for run := range slices.Chunk(unused, size/len(unused[0].Vector)) {
		m := &w.manifest
		m.MeaningFiles, m.MeaningFirstKey = append(m.MeaningFiles, w.addNoise(bundle.EncodeMeanings(run))), append(m.MeaningFirstKey, run[0].Key)
	}
}

func (w *writer) addTexts(units []*unit) {
	isIntroduced := make([]bool, len(units))
	for i, u := range units {
		for after := range u.text.Introduces {
			isIntroduced[i+1+after] = true
		}
	}
	size := func(i int) int { return 2 + len(units[i].text.Text) }
	starts := w.cut(len(units), textFileSize, size, func(i int) bool { return !isIntroduced[i] && units[i].Shape.Has(bundle.StartsPassage) })
	m := &w.manifest
	m.TextFiles = make([]uint64, len(starts)-1)
	for _, start := range starts[:len(m.TextFiles)] {
		m.TextFirst = append(m.TextFirst, int32(start))
	}
	rooms := make([][]bundle.Text, runtime.GOMAXPROCS(0))
	inParallel(len(m.TextFiles), func(worker, i int) {
		texts := rooms[worker][:0]
		for _, u := range units[starts[i]:starts[i+1]] {
			texts = append(texts, u.text)
		}
		m.TextFiles[i], rooms[worker] = w.add(bundle.EncodeTexts(texts)), texts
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
	w.manifest.Outline = w.add(bundle.EncodeOutline(outline))
	w.manifest.DetailUnits = len(units)
	if len(units) > mostUnitsInOneDetailFile {
		w.manifest.DetailUnits = max(detailFileUnits, len(units)/maxFilesOfAKind)
	}
	texts := int32(0)
	for run := range slices.Chunk(outline, w.manifest.DetailUnits) {
		w.manifest.DetailFiles = append(w.manifest.DetailFiles, w.add(bundle.EncodeDetails(run, texts)))
		for _, u := range run {
			if u.Copies > 1 {
				texts = max(texts, u.Text+1)
			}
		}
	}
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
