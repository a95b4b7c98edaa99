package encode

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"quoth/core/bundle"
	"quoth/internal/meaning"
)

// MaxEncodedPassages is the largest site that the transformer reads. A larger one
// would take many minutes, and is packed quickly instead.
const MaxEncodedPassages = 100_000

// shapeFor returns the most dimensions, and bits for each, that keep a site's
// vectors a small download. The model is trained so that a prefix stands alone.
func shapeFor(passages int) (width, bits int) {
	for _, limit := range [...]struct{ width, bits, bytes int }{
		{384, 3, 150_000}, {384, 2, 250_000}, {384, 1, 250_000}, {256, 1, 300_000}, {192, 1, 450_000}, {128, 1, 2_500_000},
	} {
		if passages*limit.width*limit.bits/8 <= limit.bytes {
			return limit.width, limit.bits
		}
	}
	return 64, 1
}

// Context returns what is said of a passage before its text: the page's title,
// the last two headings and the label.
func Context(title string, headings []string, label string) []string {
	context := append(append(make([]string, 0, 4), title), headings[max(len(headings)-2, 0):]...)
	return slices.Compact(slices.DeleteFunc(append(context, label), func(part string) bool { return part == "" }))
}

// maxPartBytes keeps a long signature from crowding out the text.
const maxPartBytes = 100

// AppendContext adds the start of the text that stands for a passage. Its own text follows.
func AppendContext(input []byte, context []string) []byte {
	for _, part := range context {
		input = append(append(input, part[:min(len(part), maxPartBytes)]...), ". "...)
	}
	return input
}

// Site gathers the vectors of one site's passages, and fits the words' to them.
// Each passage is given by Set or by Sum; different ones may be given at once.
// Then come Signs, and last Word, which is safe for concurrent use.
type Site struct {
	Width, Bits int
	model       *Model
	values      []float32 // a row for each passage, of length about 1
}

// NewSite returns a site with so many passages.
func (m *Model) NewSite(passages int) *Site {
	width, bits := shapeFor(passages)
	return &Site{Width: width, Bits: bits, model: m, values: make([]float32, passages*width)}
}

func (s *Site) passages() int { return len(s.values) / s.Width }

func (s *Site) row(passage int) []float32 { return s.values[passage*s.Width:][:s.Width] }

// Set gives a passage a result of Encode.
func (s *Site) Set(passage int, vector []byte) {
	row := s.row(passage)
	for i := range row {
		row[i] = float32(int8(vector[i]))
	}
	makeUnit(row)
}

// Table unpacks some general words, given by their places in Model.Keys, for Sum.
func (s *Site) Table(words []int32) []float32 {
	table := make([]float32, len(words)*s.Width)
	for i, word := range words {
		s.model.words.row(table[i*s.Width:][:s.Width], int(word))
	}
	return table
}

// Sum gives a passage its quick vector, which is a sum of words as a question's is:
// here, of some rows of a Table.
func (s *Site) Sum(passage int, table []float32, rows []int32) {
	clear(s.row(passage)) // new memory that is read before it is written costs two page faults
	best.addRows(s.row(passage), table, rows, 1)
	makeUnit(s.row(passage))
}

func makeUnit(row []float32) {
	squares := float32(1e-12)
	for _, value := range row {
		squares += float32(value * value)
	}
	best.addScaled(row, row, float32(1/math.Sqrt(float64(squares)))-1)
}

// centre measures the passages from the site's centre, since what they all share
// would otherwise fix most of the bits. It returns each dimension's deviation.
func (s *Site) centre() []float32 {
	// The centre of a few passages is mostly their own meaning, so less is taken.
	const priorPassages = 4
	total, deviations := make([]float32, s.Width), make([]float32, s.Width)
	for passage := range s.passages() {
		best.addScaled(total, s.row(passage), 1)
	}
	for passage := range s.passages() {
		best.addScaled(s.row(passage), total, -1/float32(s.passages()+priorPassages))
		// Only the later planes need the deviations.
		for i := 0; s.Bits > 1 && i < s.Width; i++ {
			value := s.values[passage*s.Width+i]
			deviations[i] += float32(value * value)
		}
	}
	for i, squares := range deviations {
		deviations[i] = float32(math.Sqrt(float64(squares / float32(s.passages()))))
	}
	return deviations
}

// halfSteps, by the bits a dimension, round normal values with the least error.
var halfSteps = [bundle.MaxBits + 1]float32{2: 0.498, 3: 0.293}

// Signs returns the passages' vectors, as bundle.Vectors holds them.
func (s *Site) Signs() []byte {
	deviations, rest := s.centre(), make([]float32, s.Width)
	signs := make([]byte, 0, len(s.values)*s.Bits/8)
	for passage := range s.passages() {
		copy(rest, s.row(passage))
		for plane := s.Bits - 1; plane >= 0; plane-- {
			for at := 0; at < len(rest); at += 8 {
				e := (*[8]float32)(rest[at:])
				minus := func(i int) uint32 { return math.Float32bits(e[i]) >> 31 << i }
				signs = append(signs, ^byte(minus(0)|minus(1)|minus(2)|minus(3)|minus(4)|minus(5)|minus(6)|minus(7)))
			}
			// The next plane is the signs of what this one leaves.
			for i := 0; plane > 0 && i < len(rest); i++ {
				step := float32(deviations[i]*halfSteps[s.Bits]) * float32(int(1)<<plane)
				rest[i] -= float32(math.Copysign(float64(step), float64(rest[i])))
			}
		}
	}
	return signs
}

// Word returns a key's vector, given the passages that use it, or nil if it has
// none. A general word's is the model's, moved towards those passages. A word of
// the site's own has only them to go by.
func (s *Site) Word(key string, passages []int32) []byte {
	number, isGeneral := slices.BinarySearch(s.model.Keys, key)
	if !isGeneral && len(passages) < leastUses {
		return nil
	}
	room := wordRooms.Get().(*[2][features]float32)
	defer wordRooms.Put(room)
	general, sum := &room[0], &room[1]
	clear(sum[:s.Width])
	own, pull := adaptation(len(passages), s.passages(), isGeneral)
	if isGeneral {
		s.model.words.row(general[:s.Width], number)
		best.addScaled(sum[:s.Width], general[:], own)
	}
	best.addRows(sum[:s.Width], s.values, passages, pull)
	return quantise(sum[:s.Width])
}

var wordRooms = sync.Pool{New: func() any { return new([2][features]float32) }}

// A word that only one passage uses is found as well without a vector.
const leastUses = 2

// adaptation returns the weight of a word's general vector, and that of each
// passage that uses it. Both fade for a word that is all over the site, as its
// product's name is. The trainer fits the constants on manuals that it held out.
func adaptation(uses, passages int, isGeneral bool) (own, pull float32) {
	share := float32(uses) / float32(passages)
	pull = 1.75 / (float32(uses) + 1.2)
	if isGeneral {
		pull = 0.48 / (float32(uses) + 0.85)
	}
	return 1 / (1 + float32(1.2*share)), pull / (1 + float32(15*share))
}

// perUnit makes a value of a vector of length 1 about meaning.Unit.
const perUnit = meaning.Unit * 19.6

// quantise writes a vector in the form that bundle.GroupBytes describes.
func quantise(values []float32) []byte {
	vector := make([]byte, 0, bundle.WordVectorBytes(len(values)))
	for ; len(values) > 0; values = values[bundle.GroupWidth:] {
		group := (*[bundle.GroupWidth]float32)(values)
		var total float32
		for _, value := range group {
			total += abs(value)
		}
		// For normal values, the best half step is 0.62 of the mean size.
		half := float32(total * (0.62 / bundle.GroupWidth))
		vector = append(vector, byte(min(255, float32(half*perUnit)+0.5)))
		outer := int32(math.Float32bits(2 * half))
		code := func(i int) uint64 {
			bits := int32(math.Float32bits(group[i%bundle.GroupWidth]))
			isOuter := (outer - bits&math.MaxInt32) >> 31 & 1
			return uint64((2 + isOuter) ^ (bits >> 31 & 3)) // a minus mirrors the code
		}
		var codes uint64
		for at := 0; at < len(group); at += 4 {
			codes = codes>>8 | (code(at)|code(at+1)<<2|code(at+2)<<4|code(at+3)<<6)<<56
		}
		vector = binary.LittleEndian.AppendUint64(vector, codes)
	}
	return vector
}
