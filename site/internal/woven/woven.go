// Package woven stores the engine's instructions apart from their operands. Like
// then stands beside like, and gzip, which is all that every browser can undo, makes
// a file a fifth smaller. src/engine/woven.ts is the browser's reader. A file is:
//
//	size     of the module
//	shapes   their count; for each, its Stream, and its fixed bytes after their count
//	streams  their count, the size of each, and then each in turn
//
// Numbers are unsigned varints. The first stream has a byte for each piece of the
// module, which is the number of its shape.
package woven

import (
	"encoding/binary"
	"slices"

	"quoth/internal/cursor"
)

// Stream says where the rest of a piece is, after its fixed bytes. From
// FirstOperands on, the rest is one varint.
type Stream uint8

const (
	// Whole is for a piece that has no rest.
	Whole Stream = iota
	// Loose holds any bytes, after their count.
	Loose
	FirstOperands
)

// Piece is a stretch of a module, usually one instruction.
type Piece struct {
	Shape
	Rest []byte
}

// Shape is what like pieces have in common.
type Shape struct {
	Fixed  string
	Stream Stream
}

const mostShapes = 256

// Split returns the sections of the file for a module's pieces. Each compresses best by itself.
func Split(pieces []Piece) [][]byte {
	size, shapes, streams := 0, []Shape{{Stream: Loose}}, make([][]byte, FirstOperands)
	for _, piece := range pieces {
		size += len(piece.Fixed) + len(piece.Rest)
		number := slices.Index(shapes, piece.Shape)
		if number < 0 && len(shapes) < mostShapes {
			number, shapes = len(shapes), append(shapes, piece.Shape)
		} else if number < 0 {
			number, piece = 0, Piece{shapes[0], append([]byte(piece.Fixed), piece.Rest...)}
		}
		for len(streams) <= int(piece.Stream) {
			streams = append(streams, nil)
		}
		if streams[0] = append(streams[0], byte(number)); piece.Stream == Loose {
			streams[Loose] = appendNumber(streams[Loose], len(piece.Rest))
		}
		streams[piece.Stream] = append(streams[piece.Stream], piece.Rest...)
	}
	header := appendNumber(appendNumber(nil, size), len(shapes))
	for _, shape := range shapes {
		header = cursor.AppendField(appendNumber(header, int(shape.Stream)), shape.Fixed)
	}
	header = appendNumber(header, len(streams))
	for _, stream := range streams {
		header = appendNumber(header, len(stream))
	}
	return append([][]byte{header}, streams...)
}

func appendNumber(data []byte, n int) []byte { return binary.AppendUvarint(data, uint64(n)) }

// Join returns the module in a file that Split made.
func Join(file []byte) []byte {
	header := cursor.Cursor(file)
	module, shapes := make([]byte, 0, header.Number()), make([]Shape, header.Number())
	for i := range shapes {
		shapes[i] = Shape{Stream: Stream(header.Number()), Fixed: string(header.Field())}
	}
	sizes := make([]int, header.Number())
	for i := range sizes {
		sizes[i] = header.Number()
	}
	streams := make([]cursor.Cursor, len(sizes))
	for i, size := range sizes {
		streams[i] = header.Take(size)
	}
	for _, number := range streams[0] {
		shape := shapes[number]
		module = append(module, shape.Fixed...)
		if rest := &streams[shape.Stream]; shape.Stream == Loose {
			module = append(module, rest.Field()...)
		} else if shape.Stream != Whole {
			module = append(module, rest.Take(1+slices.IndexFunc(*rest, func(b byte) bool { return b < 0x80 }))...)
		}
	}
	return module
}
