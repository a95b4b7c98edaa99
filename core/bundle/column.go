package bundle

import "unsafe"

// column reads values off a byte column. Reading past the end gives zeros and
// sets broken, so that a decoder checks once, when it is done.
type column struct {
	data   []byte
	broken bool
}

// maxNumberBytes keeps every number within an int32.
const maxNumberBytes = 4

func (c *column) number() int {
	if len(c.data) > 0 && c.data[0] < 0x80 {
		value := c.data[0]
		c.data = c.data[1:]
		return int(value)
	}
	value := 0
	for i, b := range c.data[:min(len(c.data), maxNumberBytes)] {
		value |= int(b&0x7f) << (7 * i)
		if b < 0x80 {
			c.data = c.data[i+1:]
			return value
		}
	}
	c.data, c.broken = nil, true
	return 0
}

// count reads the length of a list whose items take at least a byte each.
func (c *column) count() int {
	n := c.number()
	if n > len(c.data) {
		c.data, c.broken = nil, true
		return 0
	}
	return n
}

func (c *column) bytes() []byte {
	n := c.count()
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

func (c *column) text() string { return asText(c.bytes()) }

// asText does not copy. A file's bytes never change once they are supplied.
func asText(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }

func (c *column) texts() []string {
	texts := make([]string, c.count())
	for i := range texts {
		texts[i] = c.text()
	}
	return texts
}

// key reads a front-coded key, overwriting the one before it.
func (c *column) key(previous []byte) []byte {
	shared := c.number()
	if shared > len(previous) {
		c.broken, shared = true, 0
	}
	return append(previous[:shared], c.bytes()...)
}

func appendNumber(data []byte, n int) []byte {
	for ; n >= 0x80; n >>= 7 {
		data = append(data, byte(n)|0x80)
	}
	return append(data, byte(n))
}

func appendText(data []byte, text string) []byte {
	return append(appendNumber(data, len(text)), text...)
}

func appendTexts(data []byte, texts []string) []byte {
	data = appendNumber(data, len(texts))
	for _, text := range texts {
		data = appendText(data, text)
	}
	return data
}

func appendKey(data []byte, previous, key string) []byte {
	shared := 0
	for shared < len(previous) && shared < len(key) && previous[shared] == key[shared] {
		shared++
	}
	return appendText(appendNumber(data, shared), key[shared:])
}
