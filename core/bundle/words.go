package bundle

import (
	"slices"
)

// Relation says why one word may stand for another.
type Relation uint8

const (
	Exact    Relation = iota
	Synonym           // from a thesaurus, an acronym or the maintainer's list
	Hyponym           // a kind of the word that was asked
	Similar           // close in the learned table
	Spelling          // a correction or a completion; never stored
)

func (r Relation) String() string {
	return [...]string{"exact", "synonym", "hyponym", "similar", "spelling"}[r]
}

// Relative is a word of the site that may stand for an asked one.
type Relative struct {
	Number   int32 // its place among the sorted keys
	Relation Relation
	Strength float32 // in (0, 1]
}

// strengthLevels is how finely a relative's strength is kept.
const strengthLevels = 31

// Entry is what the packer knows about a key. A word that readers may type but
// the site never uses has relatives and no rows.
type Entry struct {
	Key        string
	IsTerm     bool
	Importance uint8 // how much the word says about a text's topic; 0 if unknown
	Relatives  []Relative
	Units      []int32 // ascending; one for each row
	Rows       []Row
	Vector     []byte // nil if it has none
}

// EncodeWords returns the word file for a run of entries, sorted by key.
func EncodeWords(entries []Entry) []byte {
	rows := 0
	for i := range entries {
		rows += len(entries[i].Rows)
	}
	room := func() []byte { return make([]byte, 0, rows) }
	file := wordFile{Gaps: make([]byte, 0, 2*rows), Roles: room(), Selves: room(), Firsts: room(), Seconds: room()}
	previous := ""
	for _, entry := range entries {
		file.Keys = appendKey(file.Keys, previous, entry.Key)
		previous = entry.Key
		nature := int(entry.Importance) * 4
		if entry.Vector != nil {
			nature += 2
		}
		if !entry.IsUnused() {
			file.Vectors = append(file.Vectors, entry.Vector...)
		}
		if entry.IsTerm {
			nature++
		}
		for _, n := range [...]int{len(entry.Rows), len(entry.Relatives), nature} {
			file.Counts = appendNumber(file.Counts, n)
		}
		for _, relative := range entry.Relatives {
			file.Related = appendNumber(file.Related, int(relative.Number))
			file.Bonds = append(file.Bonds, uint8(relative.Relation)<<5|uint8(float32(relative.Strength*strengthLevels)+0.5))
		}
		last := int32(0)
		for i, row := range entry.Rows {
			file.Gaps = appendNumber(file.Gaps, int(entry.Units[i]-last))
			last = entry.Units[i]
			file.Roles = append(file.Roles, uint8(row.Role))
			file.Selves = append(file.Selves, row.self)
			file.Firsts = append(file.Firsts, row.args[0])
			file.Seconds = append(file.Seconds, row.args[1])
		}
	}
	return encode(&file)
}

// Word is an entry as the engine reads it. The zero value is an unknown word.
type Word struct {
	Key        string
	IsTerm     bool
	Importance uint8
	Relatives  []Relative
	Units      []int32 // ascending; one for each row
	// Vector is nil for a word without rows; View.VectorOf finds any.
	Vector []byte

	file          *wordFile
	firstRow      int
	isVectorApart bool
}

// Row returns the predicate that the word has in Units[i].
func (w *Word) Row(i int) Row {
	file, at := w.file, w.firstRow+i
	return Row{Role: Role(file.Roles[at]), self: file.Selves[at], args: [2]uint8{file.Firsts[at], file.Seconds[at]}}
}

// Roles returns the Role of each of the word's rows, for scanning them quickly.
func (w *Word) Roles() []byte {
	if w.file == nil {
		return nil
	}
	return w.file.Roles[w.firstRow:][:len(w.Units)]
}

// wordShard is a decoded word file. It holds offsets rather than pointers, so
// that the collector has nothing to trace.
type wordShard struct {
	keyList
	file        wordFile
	places      []wordPlace // one more than there are keys
	units       []int32
	relatives   []Relative
	vectorBytes int
}

// wordPlace is where a key's data starts in each column.
type wordPlace struct{ row, relative, vector, nature int32 }

func decodeWords(data []byte, unitCount int) (*wordShard, error) {
	shard := new(wordShard)
	file := &shard.file
	if _, err := file.UnmarshalMsg(data); err != nil || !shard.decode(file.Keys) {
		return nil, ErrDamaged
	}
	rowCount := len(file.Roles)
	if len(file.Selves) != rowCount || len(file.Firsts) != rowCount || len(file.Seconds) != rowCount {
		return nil, ErrDamaged
	}
	shard.units = make([]int32, 0, rowCount)
	shard.relatives = make([]Relative, 0, len(file.Bonds))
	shard.places = make([]wordPlace, 0, len(file.Counts)/3+1)
	counts := column{data: file.Counts}
	gaps, related := column{data: file.Gaps}, column{data: file.Related}
	vectors := int32(0)
	here := func() wordPlace {
		return wordPlace{row: int32(len(shard.units)), relative: int32(len(shard.relatives)), vector: vectors}
	}
	for range shard.len() {
		place := here()
		rows, relatives := counts.number(), counts.number()
		place.nature = int32(counts.number())
		vectors += place.nature >> 1 & int32(min(rows, 1))
		shard.places = append(shard.places, place)
		if rows > rowCount-len(shard.units) || relatives > len(file.Bonds)-len(shard.relatives) {
			return nil, ErrDamaged
		}
		unit := 0
		for range rows {
			unit += gaps.number()
			shard.units = append(shard.units, int32(unit))
		}
		if unit >= unitCount {
			return nil, ErrDamaged
		}
		for range relatives {
			bond := file.Bonds[len(shard.relatives)]
			shard.relatives = append(shard.relatives, Relative{
				Number:   int32(related.number()),
				Relation: min(Relation(bond>>5), Similar),
				Strength: float32(bond&strengthLevels) / strengthLevels,
			})
		}
	}
	if counts.broken || gaps.broken || related.broken {
		return nil, ErrDamaged
	}
	shard.places = append(shard.places, here())
	shard.vectorBytes = len(file.Vectors) / int(max(vectors, 1))
	return shard, nil
}

func (s *wordShard) word(i int) Word {
	from, to := s.places[i], s.places[i+1]
	return Word{
		Key:        s.key(i),
		IsTerm:     from.nature&1 == 1,
		Importance: uint8(from.nature >> 2),
		Relatives:  slices.Clip(s.relatives[from.relative:to.relative]),
		Units:      slices.Clip(s.units[from.row:to.row]),
		Vector:     slices.Clip(s.file.Vectors[int(from.vector)*s.vectorBytes : int(to.vector)*s.vectorBytes]),
		file:       &s.file,
		firstRow:   int(from.row),

		isVectorApart: from.nature&2 != 0 && from.row == to.row,
	}
}
