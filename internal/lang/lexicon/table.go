package lexicon

// Table maps words to values. A question looks up thousands of short words, and
// Go's map takes several calls for each in WebAssembly. The zero value is empty.
// Its hash is too weak to hold more than a few thousand.
type Table[V any] struct {
	slots []tableSlot[V]
	count int
}

type tableSlot[V any] struct {
	hash  uint32 // 0 while it is free
	word  string
	value V
}

func hashOf(word string) uint32 {
	if word == "" {
		return 1
	}
	size := len(word)
	return (uint32(size)+uint32(word[0])<<5+uint32(word[size>>1])<<12+uint32(word[size-1])<<19)*0x9e3779b1>>8 | 1<<31
}

// find returns a word's slot, or the free one where it belongs.
func (t *Table[V]) find(word string) *tableSlot[V] {
	hash := hashOf(word)
	for at := hash >> 8; ; at++ {
		if slot := &t.slots[int(at)&(len(t.slots)-1)]; slot.hash == 0 || slot.hash == hash && slot.word == word {
			return slot
		}
	}
}

// Get returns a word's value, or the zero value.
func (t *Table[V]) Get(word string) (value V) {
	if t.count == 0 {
		return value
	}
	return t.find(word).value
}

// At adds a word if it is new, and returns where its value is until the next call.
func (t *Table[V]) At(word string) *V {
	if old := t.slots; 2*t.count >= len(old) {
		t.slots = make([]tableSlot[V], max(2*len(old), 128))
		for _, slot := range old {
			if slot.hash != 0 {
				*t.find(slot.word) = slot
			}
		}
	}
	slot := t.find(word)
	if slot.hash == 0 {
		slot.hash, slot.word, t.count = hashOf(word), word, t.count+1
	}
	return &slot.value
}
