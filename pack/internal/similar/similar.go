// Package similar holds what Quoth knows about words before it sees a site: how
// much each says about a text's topic, and which others are close in meaning.
//
// The table is distilled from a sentence encoder by pack/train/similar. Its file
// is the number of words as four bytes, then for each word in key order:
//
//	key length, key, importance, count, then count times: word number (2 bytes), similarity
//
// Numbers are little-endian, and a similarity is a byte, 255 for identical.
package similar

import (
	_ "embed"
	"encoding/binary"
	"sync"
)

// Neighbour is a word that is close to another.
type Neighbour struct {
	Number     uint16 // its place in the table
	Similarity uint8
}

// Word is an entry of the table.
type Word struct {
	Key string
	// Importance is 16 for a typical content word, and never 0.
	Importance uint8
	neighbours string
}

const neighbourBytes = 3

// Neighbours returns how many neighbours the word has.
func (w Word) Neighbours() int { return len(w.neighbours) / neighbourBytes }

// Neighbour returns the word's i-th closest neighbour.
func (w Word) Neighbour(i int) Neighbour {
	at := w.neighbours[i*neighbourBytes:]
	return Neighbour{Number: uint16(at[0]) | uint16(at[1])<<8, Similarity: at[2]}
}

// decode reads the table. The words point into data.
func decode(data string) []Word {
	words := make([]Word, binary.LittleEndian.Uint32([]byte(data[:4])))
	data = data[4:]
	for i := range words {
		keyEnd := 1 + int(data[0])
		end := keyEnd + 2 + int(data[keyEnd+1])*neighbourBytes
		words[i] = Word{Key: data[1:keyEnd], Importance: data[keyEnd], neighbours: data[keyEnd+2 : end]}
		data = data[end:]
	}
	return words
}

//go:embed table.bin
var table string

// Words returns the built-in table, sorted by key.
var Words = sync.OnceValue(func() []Word { return decode(table) })
