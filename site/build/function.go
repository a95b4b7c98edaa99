package main

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
)

// Instructions that shape a function.
const (
	opUnreachable  = 0x00
	opNothing      = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBranch       = 0x0c
	opBranchIf     = 0x0d
	opBranchTable  = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opGet          = 0x20
	opSet          = 0x21
	opTee          = 0x22
	opGetGlobal    = 0x23
	opSetGlobal    = 0x24
	opConst        = 0x41
	opIsZero       = 0x45
	opSubtract     = 0x6b
	noResult       = 0x40
)

// Go keeps the place to go on from, its PC, in a function's first local.
var (
	getPC = []byte{opGet, 0}
	setPC = []byte{opSet, 0}
)

// It keeps the stack pointer in the first global, and a copy in the second local.
var (
	getSP   = []byte{opGet, 1}
	teeSP   = []byte{opTee, 1}
	storeSP = []byte{opSetGlobal, 0}
)

// leaveIfPaused follows a call. Unlike Go's branch it is the same everywhere, and so compresses to nothing.
var leaveIfPaused = []byte{opIf, noResult, opConst, 1, opReturn, opEnd}

// function is a Go function as the compiler lays it out for WebAssembly:
//
//	prologue [block] loop block... get PC, branch table, end (run end)... unreachable epilogue
//
// A run is a stretch of code with one way in. Every jump sets the PC and starts
// the loop again. A call may ask to leave the outer block, to switch goroutines,
// and the function is then called again with the PC of the run after that call.
type function struct {
	declarations []byte
	locals       int // with the PC
	// needsSpares adds two locals for addresses.
	needsSpares bool
	runs        []codeRun
	runAt       []int // for each PC
}

type codeRun struct {
	steps []step
	// The runs that can follow it, and that it can follow.
	next, previous []int
	pc             int
	// isResumed marks a run that the runtime can enter from outside.
	isResumed bool
}

// step is plain code, or else a jump to a run.
type step struct {
	code   []byte
	target int
}

// nesting is 1 for a step that opens a block, and -1 for one that ends it.
func (s step) nesting() int {
	switch {
	case len(s.code) == 2 && s.code[0] >= opBlock && s.code[0] <= opIf:
		return 1
	case len(s.code) == 1 && s.code[0] == opEnd:
		return -1
	}
	return 0
}

func (s step) isCall() bool {
	return s.code != nil && (s.code[0] == opCall || s.code[0] == opCallIndirect)
}

// locals consumes a function's declarations, and counts what they declare.
func (r *reader) locals() (count int) {
	for range r.number() {
		count += r.number()
		r.number()
	}
	return count
}

// instruction consumes one instruction and returns its bytes.
func (r *reader) instruction() []byte {
	start := r.rest
	op := r.bytes(1)
	if op == nil {
		return []byte{opUnreachable}
	}
	numbers := 0
	switch op := op[0]; {
	case op == opBranchTable:
		numbers = r.number() + 1
	case op == opCallIndirect || op >= 0x28 && op <= 0x3e: // loads and stores
		numbers = 2
	case op >= opBlock && op <= opIf || op == opBranch || op == opBranchIf || op == opCall || op >= 0x20 && op <= 0x42:
		numbers = 1
	case op == 0x43 || op == 0x44: // floats
		r.bytes(4 << (op - 0x43))
	case op == 0xfc:
		numbers = map[int]int{10: 2, 11: 1}[r.number()] // memory.copy and memory.fill
	case op == 0xfd:
		numbers = r.vectorOperands()
	case op > opIf+1 && op < opEnd, op > opCallIndirect && op < 0x1a, op > 0x1b && op < opGet, op > 0xc4:
		// Its operands would be taken for code.
		r.err = fmt.Errorf("%w: unknown instruction %#x", errModule, op)
	}
	for ; numbers > 0 && r.err == nil; numbers-- {
		r.bytes(1 + slices.IndexFunc(r.rest, func(b byte) bool { return b < 0x80 }))
	}
	return start[:len(start)-len(r.rest)]
}

// vectorOperands consumes a vector instruction's code and lanes, and says how many numbers follow.
func (r *reader) vectorOperands() (numbers int) {
	switch code := r.number(); {
	case code <= 11 || code == 92 || code == 93: // loads and stores
		return 2
	case code <= 13: // a constant or a shuffle
		r.bytes(16)
	case code >= 21 && code <= 34: // one lane, whose number is a single byte
		return 1
	case code >= 84 && code <= 91: // loads and stores of one lane
		return 3
	}
	return 0
}

func operand(instruction []byte) int {
	value, _ := binary.Uvarint(instruction[1:])
	return int(value)
}

// parseFunction returns nil for a function that has no table of jumps.
func parseFunction(body []byte) (*function, error) {
	r := reader{rest: body}
	f := &function{locals: 1 + r.locals()}
	f.declarations = body[:len(body)-len(r.rest)]
	for r.skip([]byte{opGetGlobal, 0, opSet, 1}) || r.skip([]byte{opBlock, noResult}) { // the stack pointer's copy
	}
	if !r.skip([]byte{opLoop, noResult}) {
		return nil, nil
	}
	for r.skip([]byte{opBlock, noResult}) {
		f.runs = append(f.runs, codeRun{})
	}
	if !r.skip(getPC) || !r.skip([]byte{opBranchTable}) {
		return nil, nil // a loop of hand-written code
	}
	for range r.number() + 1 {
		f.runAt = append(f.runAt, r.number())
	}
	r.expect(opEnd)
	for i := range f.runs {
		f.runs[i].pc = slices.Index(f.runAt, i)
		if !f.parseRun(&r, i) {
			return nil, cmp.Or(r.err, errModule)
		}
	}
	f.runs[0].isResumed = true
	return f, nil
}

func (f *function) parseRun(r *reader, number int) bool {
	run, depth, fallsThrough := &f.runs[number], 0, true
	toLoop := len(f.runs) - 1 - number
	jump := func(target int) { run.steps = append(run.steps, step{target: target}) }
	for r.err == nil {
		code := r.instruction()
		op := code[0]
		switch {
		case op == opEnd && depth == 0:
			if fallsThrough && toLoop > 0 {
				jump(number + 1)
			} else if fallsThrough {
				run.steps = append(run.steps, step{code: []byte{opUnreachable}})
			}
			return true
		case op == opConst && r.skip(binary.AppendUvarint([]byte{opSet, 0, opBranch}, uint64(toLoop+depth))):
			jump(f.runAt[min(operand(code), len(f.runAt)-1)])
			fallsThrough = fallsThrough && depth > 0
			continue
		case op == opBranchIf && operand(code) == toLoop+depth+1:
			code = leaveIfPaused
		case op == opBranchTable || (op == opBranch || op == opBranchIf) && operand(code) >= depth:
			return false
		case op == opEnd:
			depth--
		case op >= opBlock && op <= opIf:
			depth++
		case op == opReturn || op == opUnreachable:
			fallsThrough = fallsThrough && depth > 0
		}
		run.steps = append(run.steps, step{code: code})
	}
	return false
}
