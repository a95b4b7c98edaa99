package bundle

import (
	"slices"
	"strings"

	"quoth/internal/lang/mlf"
)

// View reads a Store on behalf of one question. Where a file is not there yet,
// a lookup finds nothing and the file's name is added to Missing.
type View struct {
	Store   *Store
	Missing []string
	// Refused are the kinds of file that the reader has said it does not need.
	Refused Kinds

	// A question reads hundreds of details, nearly always from one file.
	lastDetails      *detailShard
	lastDetailsFirst int32
}

func load[T any](v *View, kind Kinds, number int) T {
	if v.Refused&kind != 0 {
		panic("a stage reads a kind of file that it does not list")
	}
	file := &v.Store.files[kind.index()][number]
	decoded, ok := v.Store.get(file).(T)
	if !ok {
		if name := FileName(file.hash); !slices.Contains(v.Missing, name) {
			v.Missing = append(v.Missing, name)
		}
	}
	return decoded
}

// Outline returns the site's structure, or nil. Where one file has all the
// details, it is asked for at the same time, which saves a round of files.
func (v *View) Outline() *Outline {
	if len(v.Store.Manifest.DetailFiles) == 1 {
		v.details(0)
	}
	return load[*Outline](v, OutlineFile, 0)
}

// details returns the file of details that has a unit, or nil, and the unit's place in it.
func (v *View) details(unit int32) (*detailShard, int32) {
	size := int32(v.Store.Manifest.DetailUnits)
	if v.lastDetails == nil || unit < v.lastDetailsFirst || unit-v.lastDetailsFirst >= size {
		v.lastDetails, v.lastDetailsFirst = load[*detailShard](v, DetailFiles, int(unit/size)), unit-unit%size
	}
	return v.lastDetails, unit - v.lastDetailsFirst
}

// Detail returns a unit's details, or the zero value.
func (v *View) Detail(unit int32) Detail {
	if shard, place := v.details(unit); shard != nil {
		return shard.detail(place)
	}
	return Detail{}
}

// Traits returns only that part of a unit's details, which is quicker.
func (v *View) Traits(unit int32) mlf.Traits {
	if shard, place := v.details(unit); shard != nil {
		return shard.traits(place)
	}
	return 0
}

// Vocabulary returns the site's plain words, or nil.
func (v *View) Vocabulary() *Vocabulary { return load[*Vocabulary](v, SpellingFile, 0) }

// Facets returns each page's filter values, or nil.
func (v *View) Facets() []Facet { return load[[]Facet](v, FacetFile, 0) }

func (v *View) wordFileOf(key string) int { return fileOf(v.Store.Manifest.WordFirstKey, key) }

// Word looks up a key.
func (v *View) Word(key string) Word {
	if shard := load[*wordShard](v, WordFiles, v.wordFileOf(key)); shard != nil {
		if i := shard.search(key); i < shard.len() && shard.key(i) == key {
			return shard.word(i)
		}
	}
	return Word{Key: key}
}

// Relative looks up a key by its number.
func (v *View) Relative(number int32) Word {
	firsts := v.Store.Manifest.WordFirst
	file := LowerBound(firsts, number+1) - 1
	if shard := load[*wordShard](v, WordFiles, file); shard != nil {
		if i := int(number - firsts[file]); i < shard.len() {
			return shard.word(i)
		}
	}
	return Word{}
}

// maxPrefixFiles bounds what a short prefix can fetch.
const maxPrefixFiles = 8

// WithPrefix returns the words whose keys start with the prefix.
func (v *View) WithPrefix(prefix string) []Word {
	var words []Word
	first := v.wordFileOf(prefix)
	last := min(v.wordFileOf(prefix+"\xff"), first+maxPrefixFiles-1)
	for file := first; file <= last; file++ {
		if shard := load[*wordShard](v, WordFiles, file); shard != nil {
			for i := shard.search(prefix); i < shard.len() && strings.HasPrefix(shard.key(i), prefix); i++ {
				words = append(words, shard.word(i))
			}
		}
	}
	return words
}

// TextRun returns the run of texts that has the unit, or an empty one.
func (v *View) TextRun(unit int32) TextRun {
	firsts := v.Store.Manifest.TextFirst
	file := LowerBound(firsts, unit+1) - 1
	return TextRun{First: firsts[file], shard: load[*textShard](v, TextFiles, file)}
}
