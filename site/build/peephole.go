package main

import (
	"encoding/binary"
	"slices"
)

// Instructions that the peepholes look for.
const (
	opDrop     = 0x1a
	opSelect   = 0x1b
	opLoad     = 0x28 // the first of the loads
	opStore    = 0x36 // and of the stores
	opStore64  = 0x37
	opLastUse  = 0x3e // of memory
	opConst64  = 0x42
	opIsZero64 = 0x50
	opAdd      = 0x6a
	opAdd64    = 0x7c
	opWrap     = 0xa7
	opExtend   = 0xad
)

var (
	copyMemory  = []byte{0xfc, 10}
	fillMemory  = []byte{0xfc, 11}
	loadVector  = []byte{0xfd, 0}
	storeVector = []byte{0xfd, 11}
)

// leastAddress is where Go's data starts. A smaller offset can be left to the load
// or store itself, since what it is added to cannot be negative.
const leastAddress = 4096

// tighten shortens the sequences that Go's compiler leaves long. Go works in 64
// bits and WebAssembly's addresses have 32, so much of its code only converts.
func (f *function) tighten() {
	for i := range f.runs {
		var done []step
		for rest := f.runs[i].steps; len(rest) > 0; {
			used, shorter := f.shorten(rest)
			if used == 0 {
				done, rest = append(done, rest[0]), rest[1:]
				continue
			}
			// The step before may start a sequence now.
			back := max(len(done)-1, 0)
			done, rest = done[:back], prepend(slices.Concat(done[back:], shorter), rest, used)
		}
		f.runs[i].steps = done
	}
}

// prepend puts steps in place of the first few of rest.
func prepend(steps, rest []step, used int) []step {
	if len(steps) > used {
		return append(steps, rest[used:]...)
	}
	copy(rest[used-len(steps):], steps)
	return rest[used-len(steps):]
}

// shorten returns how many steps at the start can be replaced, and by what.
func (f *function) shorten(steps []step) (used int, shorter []step) {
	starts := func(instructions ...[]byte) bool { return startsWith(steps, instructions...) }
	switch pops, pushes := steps[0].effect(); {
	case starts([]byte{opNothing}):
		return 1, nil
	case starts([]byte{opExtend}, []byte{opWrap}):
		return 2, nil
	case starts([]byte{opExtend}, []byte{opIsZero64}):
		return 2, plain([]byte{opIsZero})
	case starts([]byte{opIsZero}, []byte{opIsZero}, []byte{opIf}):
		return 2, nil
	case pushes == 1 && pops <= 1 && startsWith(steps[1:], []byte{opDrop}) && !starts([]byte{opTee}):
		return 2, slices.Clone(steps[1 : 1+pops])
	case starts([]byte{opConst64}, []byte{opWrap}) && steps[0].isBelow(1<<31):
		return 2, plain(appendConstant(nil, operand(steps[0].code)))
	case starts(getSP, []byte{opExtend}, []byte{opConst64}, []byte{opAdd64}, []byte{opWrap}) && steps[2].isBelow(1<<31):
		if offset := operand(steps[2].code); !foldOffset(steps[5:], offset) {
			return 5, plain(getSP, appendConstant(nil, offset), []byte{opAdd})
		}
		return 5, plain(getSP)
	case starts([]byte{opConst64}, []byte{opAdd64}, []byte{opWrap}) && steps[0].isBelow(leastAddress) && foldOffset(steps[3:], operand(steps[0].code)):
		return 2, nil
	case starts(getSP, []byte{opConst}, []byte{opAdd}, teeSP, storeSP, getSP, []byte{opConst, 8}, []byte{opAdd}, teeSP, storeSP, []byte{opConst}, []byte{opReturn}):
		return 10, plain(getSP, appendConstant(nil, operand(steps[1].code)+8), []byte{opAdd}, storeSP)
	case starts([]byte{opConst}, copyMemory) && steps[0].isShortSize():
		return 2, f.inVectors(operand(steps[0].code), true)
	case starts([]byte{opConst, 0}, []byte{opConst}, fillMemory) && steps[1].isShortSize():
		return 3, f.inVectors(operand(steps[1].code), false)
	}
	return 0, nil
}

// isBelow reports whether a constant is from 0 up to a limit.
func (s step) isBelow(limit int) bool {
	return len(s.code) <= 6 && s.code[len(s.code)-1]&0x40 == 0 && operand(s.code) < limit
}

// foldOffset adds to the offset of the load or store whose address is on top of the
// stack before the steps. It fails if anything else uses that value.
func foldOffset(steps []step, offset int) bool {
	above := 0
	for i, s := range steps {
		pops, pushes := s.effect()
		if pops+pushes == 0 {
			return false
		}
		if pops > above {
			isAddress := s.code[0] >= opLoad && s.code[0] <= opLastUse && pops == above+1
			if isAddress {
				steps[i].code = binary.AppendUvarint(slices.Clone(s.code[:2]), uint64(operand(s.code[1:])+offset))
			}
			return isAddress
		}
		above += pushes - pops
	}
	return false
}

// effect returns how many values a step takes and leaves, or zeros if it may do more than compute.
func (s step) effect() (pops, pushes int) {
	if s.code == nil {
		return 0, 0
	}
	within := func(first, last byte) bool { return s.code[0] >= first && s.code[0] <= last }
	switch op := s.code[0]; {
	case op == opGet, op == opGetGlobal, within(opConst, 0x44):
		return 0, 1
	case op == opDrop, op == opSet, op == opSetGlobal:
		return 1, 0
	case op == opSelect:
		return 3, 1
	case within(opStore, opLastUse):
		return 2, 0
	case op == opTee, within(opLoad, opStore-1), op == opIsZero, op == opIsZero64,
		within(0x67, 0x69), within(0x79, 0x7b), within(0x8b, 0x91), within(0x99, 0x9f), within(opWrap, 0xc4):
		return 1, 1
	case within(opIsZero, opWrap):
		return 2, 1
	}
	return 0, 0
}

// Browsers copy and fill memory by calling out of the module, which takes far longer
// than a few vector instructions do.
const vectorBytes, mostInVectors = 16, 128

func (s step) isShortSize() bool { return s.isBelow(mostInVectors+1) && operand(s.code) >= vectorBytes }

// inVectors copies or clears so many bytes. Go copies this way only between places
// that are the same or apart.
func (f *function) inVectors(size int, isCopy bool) []step {
	local := func(op byte, number int) []byte { return binary.AppendUvarint([]byte{op}, uint64(f.locals+number)) }
	f.needsSpares = true
	steps := plain(local(opSet, 0))
	if isCopy {
		steps = plain(local(opSet, 1), local(opSet, 0))
	}
	for at := 0; at < size; at += vectorBytes {
		place := binary.AppendUvarint([]byte{0}, uint64(min(at, size-vectorBytes)))
		value := plain([]byte{opConst, 0}, []byte{0xfd, 15}) // i8x16.splat
		if isCopy {
			value = plain(local(opGet, 1), slices.Concat(loadVector, place))
		}
		steps = slices.Concat(steps, plain(local(opGet, 0)), value, plain(slices.Concat(storeVector, place)))
	}
	return steps
}
