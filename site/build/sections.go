package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"quoth/internal/cursor"
)

// Parts of the WebAssembly binary format.
const (
	headerSize    = 8
	customSection = 0
	dataSection   = 11
	codeSection   = 10
)

var errModule = errors.New("the Go linker wrote a WebAssembly module of an unexpected shape")

// shrink rewrites a module's code, blanks what is left unused of its data, and
// drops its custom sections.
func shrink(module []byte) (shrunk []byte, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%w; the rewrite depends on Go's layout, so build with the release that build.sh pins", err)
		}
	}()
	order, sections, err := readSections(module)
	if err != nil {
		return nil, err
	}
	p, err := readProgram(sections[codeSection], sections[customSection])
	if err != nil {
		return nil, err
	}
	memory, err := readSegments(sections[dataSection])
	if err != nil {
		return nil, err
	}
	sections[codeSection] = p.rewrite(memory)
	if err := blankTable(memory, p); err != nil {
		return nil, err
	}
	sections[dataSection] = encodeSegments(memory)
	shrunk = bytes.Clone(module[:headerSize])
	for _, id := range order {
		shrunk = cursor.AppendField(append(shrunk, byte(id)), sections[id])
	}
	return shrunk, nil
}

// readSections returns the sections by number. Of the custom ones it keeps the
// names, but leaves them out of the order.
func readSections(module []byte) (order []int, sections map[int][]byte, err error) {
	r, sections := reader{rest: module}, map[int][]byte{}
	for r.bytes(headerSize); len(r.rest) > 0 && r.err == nil; {
		id := r.number()
		if body := r.bytes(r.number()); id != customSection {
			order, sections[id] = append(order, id), body
		} else if names, ok := bytes.CutPrefix(body, []byte("\x04name")); ok {
			sections[id] = names
		}
	}
	if r.err == nil && (sections[codeSection] == nil || sections[dataSection] == nil || sections[customSection] == nil) {
		r.err = fmt.Errorf("%w: it lacks code, data or names", errModule)
	}
	return order, sections, r.err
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
