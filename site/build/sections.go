package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

// Parts of the WebAssembly binary format.
const (
	headerSize    = 8
	customSection = 0
	dataSection   = 11
	codeSection   = 10
)

var errModule = errors.New("the Go linker wrote a WebAssembly module of an unexpected shape")

// shrink drops a module's custom sections and line numbers, straightens its
// jumps, and joins its data segments.
func shrink(module []byte) ([]byte, error) {
	shrunk, err := editSections(module, map[int]edit{codeSection: straightenJumps, dataSection: shrinkData})
	if err != nil {
		return nil, fmt.Errorf("%w; the rewrite depends on Go's layout, so build with the release that build.sh pins", err)
	}
	return shrunk, nil
}

type edit func(section []byte) ([]byte, error)

// editSections changes some sections, which must be there, and leaves out the custom ones.
func editSections(module []byte, edits map[int]edit) ([]byte, error) {
	r := reader{rest: module}
	edited := append([]byte(nil), r.bytes(headerSize)...)
	applied := 0
	for len(r.rest) > 0 && r.err == nil {
		id := r.number()
		body := r.bytes(r.number())
		if change := edits[id]; change != nil && r.err == nil {
			body, r.err = change(body)
			applied++
		}
		if id != customSection {
			edited = appendSized(append(edited, byte(id)), body)
		}
	}
	if r.err == nil && applied != len(edits) {
		return nil, fmt.Errorf("%w: it lacks code or data", errModule)
	}
	return edited, r.err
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

// skip consumes the given bytes if they come next.
func (r *reader) skip(wanted []byte) (found bool) {
	r.rest, found = bytes.CutPrefix(r.rest, wanted)
	return found
}
