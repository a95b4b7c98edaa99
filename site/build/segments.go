package main

import (
	"encoding/binary"
	"errors"
)

// Parts of the WebAssembly binary format.
const (
	headerSize    = 8
	customSection = 0
	dataSection   = 11
	codeSection   = 10
)

// maxGap is the longest run of zeros worth writing out to join two segments.
const maxGap = 4096

var errModule = errors.New("the Go linker wrote a WebAssembly module of an unexpected shape")

// segment is a piece of the module's initial memory.
type segment struct {
	address int
	data    []byte
}

// shrink drops a module's custom sections and line numbers, and joins its data segments.
// Go's linker cuts the data at every run of zeros, and the tens of thousands
// of segment headers compress far worse than the zeros would.
func shrink(module []byte) ([]byte, error) {
	r := reader{rest: module}
	merged := append([]byte(nil), r.bytes(headerSize)...)
	for len(r.rest) > 0 && r.err == nil {
		id := r.number()
		body := r.bytes(r.number())
		if id == customSection {
			continue
		}
		if id == codeSection {
			body, r.err = straightenJumps(body)
		}
		if id == dataSection {
			segments, err := readSegments(body)
			if err != nil {
				return nil, err
			}
			for _, s := range segments {
				blankLines(s.data)
			}
			body = encodeSegments(segments)
		}
		merged = appendSized(append(merged, byte(id)), body)
	}
	return merged, r.err
}

// readSegments decodes a data section, joining segments that lie close together.
func readSegments(section []byte) ([]segment, error) {
	r := reader{rest: section}
	var segments []segment
	for count := r.number(); count > 0 && r.err == nil; count-- {
		r.expect(0) // active, in memory 0
		r.expect(opConst)
		address := r.number() // signed, but never negative
		r.expect(opEnd)
		data := r.bytes(r.number())

		if len(segments) > 0 {
			last := &segments[len(segments)-1]
			if gap := address - last.address - len(last.data); gap >= 0 && gap <= maxGap {
				last.data = append(append(last.data, make([]byte, gap)...), data...)
				continue
			}
		}
		segments = append(segments, segment{address, append([]byte(nil), data...)})
	}
	return segments, r.err
}

func encodeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = appendConstant(append(section, 0), s.address)
		section = appendSized(append(section, opEnd), s.data)
	}
	return section
}

// appendConstant writes the instruction for a number that is not negative.
func appendConstant(code []byte, value int) []byte {
	code = binary.AppendUvarint(append(code, opConst), uint64(value))
	if last := len(code) - 1; code[last]&0x40 != 0 {
		// That bit would be read as the sign, so add a byte without it.
		code[last] |= 0x80
		code = append(code, 0)
	}
	return code
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// reader consumes bytes and remembers the first fault.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.err = errModule
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *reader) expect(value int) {
	if r.number() != value {
		r.err = errModule
	}
}

func (r *reader) bytes(size int) []byte {
	if size < 0 || size > len(r.rest) {
		r.err = errModule
		return nil
	}
	data := r.rest[:size]
	r.rest = r.rest[size:]
	return data
}
