package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"quoth/internal/cursor"
)

// maxGap is the longest run of zeros worth writing out to join two segments.
const maxGap = 4096

// segment is a piece of the module's initial memory.
type segment struct {
	address int
	data    []byte
}

// blankTable finds the table of functions, and blanks what the runtime cannot need.
func blankTable(memory []segment, p *program) error {
	for _, s := range memory {
		if start := bytes.Index(s.data, tableSignature); start >= 0 {
			return errors.Join(blankLines(s.data[start:], p.routines), blankBuckets(s.data[start:], len(p.routines)))
		}
	}
	return fmt.Errorf("%w: no table of functions has the known signature", errModule)
}

// readSegments decodes a data section, joining segments that lie close together.
// Go's linker cuts the data at every run of zeros, and the tens of thousands of
// segment headers compress far worse than the zeros would.
func readSegments(section []byte) ([]segment, error) {
	r := reader{rest: section}
	var segments []segment
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.expect(0) // active, in memory 0
		r.expect(opConst)
		address := r.number() // signed, but never negative
		r.expect(opEnd)
		segments = append(segments, segment{address, r.bytes(r.number())})
	}
	// The linker does not write them in order, and the zeros of a gap must cover no other.
	slices.SortFunc(segments, func(a, b segment) int { return a.address - b.address })
	var joined []segment
	for _, s := range segments {
		if len(joined) > 0 {
			last := &joined[len(joined)-1]
			if gap := s.address - last.address - len(last.data); gap <= maxGap {
				last.data = append(append(last.data, make([]byte, gap)...), s.data...)
				continue
			}
		}
		joined = append(joined, segment{s.address, slices.Clone(s.data)})
	}
	return joined, r.err
}

func encodeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = appendConstant(append(section, 0), s.address)
		section = cursor.AppendField(append(section, opEnd), s.data)
	}
	return section
}
