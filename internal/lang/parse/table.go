package parse

// Feature is the hash of one fact about a decision, such as "the next word is 'the'".
type Feature = uint64

// Slot returns the row of f in a table of the given size, and the byte that
// tells f from most other features of that row.
func Slot(f Feature, rows int) (row int, check byte) {
	return int(f >> 32 * uint64(rows) >> 32), byte(f)
}

// The layout of a table of weights.
const (
	// ZeroWeight is the byte that stands for a weight of nothing.
	ZeroWeight = 0x80
	// TablePadding is the number of spare bytes after the last row, which let
	// every row be read eight bytes at a time.
	TablePadding = 8

	evenBytes = 0x00ff00ff00ff00ff
)

// table is a linear classifier. Each row is a check byte and one weight a class.
type table struct {
	data    string
	rows    int
	classes int
	unit    int // the lead of a clear decision, at odds of 20 to 1
}

// rank returns the two best classes, and the lead of the first in sixteenths of the unit.
func (t *table) rank(features []Feature) (best, second, lead int) {
	var found [maxFeatures]int
	count := 0
	for _, f := range features {
		row, check := Slot(f, t.rows)
		offset := row * (t.classes + 1)
		found[count] = offset + 1
		if t.data[offset] == check {
			count++
		}
	}
	// A score and its class share a number, so that ranking needs no branch.
	top, next := 0, 0
	for first := 0; first < t.classes; first += 8 {
		// These hold four sums each, so that one addition serves four classes.
		var even, odd uint64
		data := t.data[first:]
		for _, offset := range found[:count] {
			weights := load64(data, offset)
			even += weights & evenBytes
			odd += weights >> 8 & evenBytes
		}
		for class := first; class < min(first+8, t.classes); class++ {
			entry := int(uint16(even))<<8 | (0xff - class)
			top, next = max(top, entry), max(next, min(top, entry))
			even, odd = odd, even>>16
		}
	}
	return 0xff - top&0xff, 0xff - next&0xff, (top>>8 - next>>8) * LeadScale / t.unit
}

// LeadScale is the lead of a decision that is just clear.
const LeadScale = 16

// scoreMoves is rank's inner loop for the table of moves, whose rows are one 32-bit word.
func (t *table) scoreMoves(features []Feature) [MoveCount]int {
	var sums uint64
	data, rows := t.data, t.rows
	for _, f := range features {
		index, check := Slot(f, rows)
		row := uint64(load32(data, index*4))
		if byte(row) != check {
			row = 0
		}
		sums += (row>>8 | row<<16&(0xff<<32)) & evenBytes // the middle weight moves to a lane of its own
	}
	return [MoveCount]int{int(uint16(sums)), int(uint16(sums >> 32)), int(uint16(sums >> 16))}
}

func load32(data string, i int) uint32 {
	b := data[i : i+4]
	return uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24
}

func load64(data string, i int) uint64 {
	b := data[i : i+8]
	return uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
		uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
}

// scramble spreads a small number over all the bits of a hash.
func scramble(x uint64) uint64 {
	x = (x + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

// extend continues the FNV-1a hash h over text.
func extend(h uint64, text string) uint64 {
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 0x100000001b3
	}
	return h
}

const hashStart = 0xcbf29ce484222325

func hash(text string) uint64 { return scramble(extend(hashStart, text)) }

func (t *table) load(section string, classes int) bool {
	size := len(section) - 4 - TablePadding
	if size <= 0 || size%(classes+1) != 0 {
		return false
	}
	*t = table{data: section[4:], rows: size / (classes + 1), classes: classes, unit: int(load32(section, 0))}
	return t.unit > 0
}
