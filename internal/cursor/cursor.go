// Package cursor reads bytes that this program wrote, and that are embedded in it
// or have passed a checksum. It panics on any others.
package cursor

import "encoding/binary"

// Cursor is what is left to read.
type Cursor []byte

// Number reads an unsigned varint.
func (c *Cursor) Number() int {
	value, size := binary.Uvarint(*c)
	*c = (*c)[size:]
	return int(value)
}

// Take reads so many bytes.
func (c *Cursor) Take(size int) (taken []byte) {
	taken, *c = (*c)[:size:size], (*c)[size:]
	return taken
}

// Field reads bytes that follow their count.
func (c *Cursor) Field() []byte { return c.Take(c.Number()) }

// AppendField writes what Field reads.
func AppendField[T string | []byte](data []byte, field T) []byte {
	return append(binary.AppendUvarint(data, uint64(len(field))), field...)
}

// Uint64 reads eight bytes, the lowest first.
func (c *Cursor) Uint64() uint64 { return binary.LittleEndian.Uint64(c.Take(8)) }
