package main

import (
	"bytes"
	"encoding/binary"
)

// Go keeps a table that maps every instruction to its source line, for stack
// traces, and no linker flag removes it. Hosts show only a panic's message, and
// the native engine reproduces any panic with its trace, so the lines and
// the functions' names are blanked here. The runtime reads a zero offset as "unknown".
//
// The layout is that of runtime.pcHeader and runtime._func. The signature holds
// the layout's version, so a module with another layout is left as it is.
var tableSignature = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// Offsets in the table's header.
const (
	functionCountAt = 8
	namesAt         = 32
	unitsAt         = 40 // compilation units, then file names
	streamsAt       = 56 // streams of values that change with the instruction
	functionsAt     = 64
)

// Offsets in a function's record.
const (
	stackSizeAt   = 16
	fileAt        = 20
	lineAt        = 24
	streamCountAt = 28
	unitAt        = 32
	startLineAt   = 36
	streamListAt  = 44
)

// Places in a function's list of streams that only stack traces use.
const (
	inliningStream     = 2
	liveArgumentStream = 3
)

// blankLines zeroes the source positions in a piece of the module's memory, if it holds them.
func blankLines(memory []byte) {
	start := bytes.Index(memory, tableSignature)
	if start < 0 {
		return
	}
	table := memory[start:]
	blankNames(table[word(table, namesAt):word(table, unitsAt)])
	clear(table[word(table, unitsAt):word(table, streamsAt)])
	streams := table[word(table, streamsAt):word(table, functionsAt)]
	functions := table[word(table, functionsAt):]

	// Functions share equal streams, so the needed ones are copied rather than the others erased.
	needed := make([]byte, len(streams))
	keep := func(offset int) {
		if offset != 0 {
			copy(needed[offset:], firstStream(streams[offset:]))
		}
	}
	for i := range word(table, functionCountAt) {
		record := functions[word(functions, 8*i+4):]
		keep(word(record, stackSizeAt))
		for _, at := range []int{fileAt, lineAt, unitAt, startLineAt} {
			clear(record[at : at+4])
		}
		for stream := range word(record, streamCountAt) {
			at := streamListAt + 4*stream
			if stream == inliningStream || stream == liveArgumentStream {
				clear(record[at : at+4])
			}
			keep(word(record, at))
		}
	}
	copy(streams, needed)
}

// blankNames zeroes the functions' names, but for the prefix by which the runtime knows its own.
func blankNames(names []byte) {
	for name := range bytes.SplitSeq(names, []byte{0}) {
		clear(bytes.TrimPrefix(name, []byte("runtime.")))
	}
}

// firstStream returns the pairs of varints at the start of data. A zero ends
// them, except as the very first value.
func firstStream(data []byte) []byte {
	r := reader{rest: data}
	r.number()
	for r.number(); r.number() != 0; {
		r.number()
	}
	return data[:len(data)-len(r.rest)]
}

func word(data []byte, at int) int {
	return int(binary.LittleEndian.Uint32(data[at:]))
}
