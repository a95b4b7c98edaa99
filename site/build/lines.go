package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// Go keeps a table that maps every instruction to its source line, for stack
// traces, and no linker flag removes it. The native engine reproduces any crash with
// its trace, so the lines and the functions' names are blanked here, and the whole
// record of a function that is on no scanned stack. The runtime reads a zero offset as "unknown".
//
// The layout is that of runtime.pcHeader and runtime._func. The signature holds
// the layout's version, so a module with another layout is refused.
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
	nameAt        = 4
	stackSizeAt   = 16
	fileAt        = 20
	lineAt        = 24
	streamCountAt = 28
	unitAt        = 32
	startLineAt   = 36
	dataCountAt   = 43
	streamListAt  = 44 // followed by the list of its data
)

// Places in a function's list of streams that only stack traces use.
const (
	inliningStream     = 2
	liveArgumentStream = 3
)

// Places in a function's list of data. All others are for stack traces and panics.
const (
	localsData      = 1
	lastPointerData = 2
)

// noData stands in a function's list for data that it lacks.
const noData = 1<<32 - 1

// blankLines zeroes the source positions in the table that starts with tableSignature.
func blankLines(table []byte, routines []routine) error {
	parts := []int{word(table, namesAt), word(table, unitsAt), word(table, streamsAt), word(table, functionsAt), len(table)}
	if !slices.IsSorted(parts) || word(table, functionCountAt) != len(routines) {
		return fmt.Errorf("%w: the header of its table of functions has changed", errModule)
	}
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
	records := make([][]byte, word(table, functionCountAt))
	for i := range records {
		record := functions[word(functions, 8*i+4):]
		if records[i] = record; !routines[i].mayBeLookedUp() {
			continue
		}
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
	err := errors.Join(blankNames(table[word(table, namesAt):word(table, unitsAt)], records), blankTraceData(table, records, routines))
	for i, record := range records {
		if !routines[i].mayBeLookedUp() {
			_, rest := dataList(record)
			clear(record[:len(record)-len(rest)])
			clear(functions[8*i+4:][:4])
		}
	}
	return err
}

// blankNames leaves one name: the prefix by which the runtime knows its own functions.
func blankNames(names []byte, records [][]byte) error {
	prefix, found := []byte("runtime."), false
	for _, record := range records {
		isRuntime := bytes.HasPrefix(names[word(record, nameAt):], prefix)
		if clear(record[nameAt:][:4]); isRuntime {
			record[nameAt], found = 1, true
		}
	}
	clear(names)
	copy(names[1:], prefix)
	if !found {
		return fmt.Errorf("%w: no function has a name of the runtime's", errModule)
	}
	return nil
}

// dataList returns a function's list of data, and what follows it.
func dataList(record []byte) (list, rest []byte) {
	list, size := record[streamListAt+4*word(record, streamCountAt):], 4*int(record[dataCountAt])
	return list[:size], list[size:]
}

// blankTraceData zeroes what says which calls were inlined, and how to print arguments.
func blankTraceData(table []byte, records [][]byte, routines []routine) error {
	// The data starts after the last record, at a multiple of eight.
	_, data := dataList(records[len(records)-1])
	data = data[-(len(table)-len(data))&7:]
	isNeeded := map[int]bool{}
	for i, record := range records {
		list, _ := dataList(record)
		for place := range len(list) / 4 {
			offset, needs := word(list, 4*place), routines[i].mayBeLookedUp() && place <= lastPointerData
			if offset == noData {
				continue
			}
			// Such data starts with a small count.
			if place == localsData && (offset+4 > len(data) || word(data, offset) == 0 || word(data, offset) >= 1<<16) {
				return fmt.Errorf("%w: the functions' data is not after their records", errModule)
			}
			if isNeeded[offset] = isNeeded[offset] || needs; !needs {
				binary.LittleEndian.PutUint32(list[4*place:], noData)
			}
		}
	}
	offsets := slices.Sorted(maps.Keys(isNeeded))
	for i := 1; i < len(offsets); i++ {
		if !isNeeded[offsets[i-1]] {
			clear(data[offsets[i-1]:offsets[i]])
		}
	}
	return nil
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

// The runtime has a table that says where to start looking for a PC's function.
// Each function fills so many buckets, each with its number and then zeros.
const bucketsPerFunction, bucketBytes = 16, 20

// blankBuckets makes every such search start at the first function. Only the
// collector searches, for the few frames of each stack.
func blankBuckets(table []byte, functions int) error {
	var buckets []byte
	for number := range functions - 1 {
		bucket := append(binary.LittleEndian.AppendUint32(nil, uint32(number)), make([]byte, bucketBytes-4)...)
		buckets = append(buckets, bytes.Repeat(bucket, bucketsPerFunction)...)
	}
	start := bytes.Index(table, buckets[bucketsPerFunction*bucketBytes:])
	if start < 0 {
		return fmt.Errorf("%w: its buckets of functions have changed", errModule)
	}
	clear(table[start:][:len(buckets)-bucketsPerFunction*bucketBytes])
	return nil
}
