package index

import (
	"bytes"
	"sync"

	"github.com/klauspost/compress/gzip"

	"quoth/core/bundle"
)

// compressor gzips files at one level. It is safe for concurrent use.
type compressor struct {
	level   int
	writers sync.Pool
}

var (
	thorough = compressor{level: 7}
	// quick does not look for repeats. Word files have so few that looking saves
	// 2% and takes five times as long.
	quick = compressor{level: gzip.HuffmanOnly}
)

// minBlockBytes is the least that repays a deflate block's own table of codes.
const minBlockBytes = 200

// compress gives each of a file's columns its own block, and so its own codes.
func (c *compressor) compress(plain []byte) []byte {
	writer, _ := c.writers.Get().(*gzip.Writer)
	if writer == nil {
		writer, _ = gzip.NewWriterLevel(nil, c.level) // the level is valid
	}
	defer c.writers.Put(writer)
	packed := bytes.NewBuffer(make([]byte, 0, len(plain)/2))
	writer.Reset(packed)
	// Writing to memory cannot fail.
	pending := 0
	for _, column := range bundle.Columns(plain) {
		if pending >= minBlockBytes {
			_ = writer.Flush()
			pending = 0
		}
		_, _ = writer.Write(column)
		pending += len(column)
	}
	_ = writer.Close()
	return packed.Bytes()
}
