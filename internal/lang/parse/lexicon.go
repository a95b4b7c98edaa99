package parse

// Entry is what the lexicon knows of a word as it is spelled.
type Entry struct {
	// Readings holds two bits each for noun, verb, adjective and adverb:
	// 0 for never, 1 for seldom, 2 for often and 3 for mostly.
	Readings uint8
	// Class is a Tag if the word always has that tag. From TagCount up it is a
	// broad class of meaning, such as times or verbs of motion.
	Class uint8
}

// The positions of the parts of speech in Entry.Readings.
const (
	NounReading = 2 * iota
	VerbReading
	AdjReading
	AdvReading
)

// IrregularClass is the Class of an irregular form of a verb.
const IrregularClass = TagCount

func (e Entry) grade(reading int) uint8 { return e.Readings >> reading & 3 }

// Lexicon is a hash table of entries. A slot is four bytes: two that identify
// the word, never both zero, then the entry. Collisions take the next free slot.
type Lexicon string

// NewLexicon builds a lexicon of folded words and their entries.
func NewLexicon(words []string, entries []Entry) Lexicon {
	slots := len(words)*4/3 + 1
	data := make([]byte, 4*slots)
	for i, word := range words {
		slot, mark := lexiconSlot(hash(word), slots)
		for data[4*slot] != 0 {
			slot = (slot + 1) % slots
		}
		copy(data[4*slot:], []byte{byte(mark), byte(mark >> 8), entries[i].Readings, entries[i].Class})
	}
	return Lexicon(data)
}

func lexiconSlot(word uint64, slots int) (slot int, mark uint16) {
	slot, _ = Slot(word, slots)
	return slot, uint16(word) | 1
}

func (l Lexicon) find(word uint64) Entry {
	slot, mark := lexiconSlot(word, len(l)/4)
	for i := 4 * slot; ; i += 4 {
		if i == len(l) {
			i = 0
		}
		switch stored := load32(string(l), i); uint16(stored) {
		case mark:
			return Entry{uint8(stored >> 16), uint8(stored >> 24)}
		case 0:
			return Entry{}
		}
	}
}

// valid reports whether l has the free slot that ends every search.
func (l Lexicon) valid() bool {
	for i := 0; len(l)%4 == 0 && i < len(l); i += 4 {
		if l[i] == 0 && l[i+1] == 0 {
			return true
		}
	}
	return false
}
