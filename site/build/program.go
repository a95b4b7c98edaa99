package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"path"
	"slices"
	"strings"

	"quoth/internal/cursor"
)

// Go compiles every call so that its goroutine can be paused there, moved to a
// larger stack, or scanned by the collector. That is half of the module's code.
// The engine needs none of it, on three conditions:
//
//   - It starts no goroutine, waits for nothing and recovers from no panic.
//   - The collector runs only inside the export "collect", to its end.
//   - Its stack is large from the start.
//
// A module that breaks one of them traps.

// The linker writes names with "_" for all punctuation but the dot. These are patterns of them.
var (
	// pausable are the only functions that may be on the stack of a paused goroutine.
	pausable = []string{"runtime.*", "main.*", "_.goready.*"}

	// fatal functions report a crash, or serve a tool that the engine never turns
	// on. Calls of them trap. The native engine repeats any crash, with its trace.
	fatal = []string{
		"runtime.gopanic", "runtime.panic*", "runtime.goPanic*", "runtime.sigpanic", "runtime.throw", "runtime.fatal*",
		"runtime.print*", "runtime.morestack*", "runtime.traceback*", "runtime.schedtrace", "runtime.hexdump*",
		"runtime.traceLocker.[A-Z]*", "runtime.traceAcquireEnabled", "runtime.traceRelease", "runtime.traceAdvance", "runtime.traceReader",
		"runtime.saveblockevent", "runtime.runCheckmark",
		"runtime.checkFinalizersAndCleanups", "runtime.__synctestBubble_.*",
		"runtime.traceWriter.*", "runtime.funcNamePiecesForPrint", "runtime.dumpgstatus", "runtime.recovery", "runtime.findGoroutineLeaks",
	}

	// skipped functions are made to do nothing.
	skipped = []string{"runtime.shrinkstack", "runtime.moduledataverify1", "runtime.mProf_Malloc", "runtime.typelinksinit"}

	// barriers tell a running collector of a changed pointer.
	barriers = []string{"runtime.gcWriteBarrier*", "runtime.wbMove", "runtime.wbZero"}

	// removable functions are in no table of methods, so calls and addresses show all their uses.
	removable = []string{"runtime.*", "internal_strconv.*"}
)

// stackBytes is the size of every goroutine's stack, which stackMaker takes as its argument.
const (
	stackBytes = 512 << 10
	stackMaker = "runtime.malg"
)

// A function's address is its number, counted from firstAddress, above sixteen bits for its PC.
const firstAddress = 0x1000

// program is a module's functions.
type program struct {
	imports  int // a call counts these first
	routines []routine
}

type routine struct {
	name string
	body []byte
	flow *function // nil for code without a table of jumps
	// mayPause marks a function that can leave its goroutine's stack, or calls one that can.
	mayPause bool
	isLive   bool
	// isNamed marks a function whose address is taken.
	isNamed bool
}

func matches(name string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		isMatch, _ := path.Match(pattern, name) // a bad pattern matches nothing, which readProgram reports
		return isMatch
	})
}

// readProgram takes the code section, and the custom section of names.
func readProgram(code, names []byte) (*program, error) {
	p, bodies, r := new(program), reader{rest: code}, reader{rest: names}
	r.expect(1) // the names of functions
	r.number()
	count := r.number()
	bodies.expect(count)
	withTable := 0
	for i := 0; i < count && r.err == nil && bodies.err == nil; i++ {
		p.imports = r.number() - i
		f := routine{name: string(r.bytes(r.number())), body: bodies.bytes(bodies.number())}
		var err error
		if f.flow, err = parseFunction(f.body); err != nil {
			return nil, fmt.Errorf("%w: %s cannot be followed", err, f.name)
		}
		if p.routines = append(p.routines, f); f.flow != nil {
			withTable++
		}
	}
	if r.err != nil || bodies.err != nil {
		return nil, fmt.Errorf("%w: its functions and their names differ", errModule)
	}
	// Nearly every function calls another, and so has a table.
	if 2*withTable <= count {
		return nil, fmt.Errorf("%w: only %d of %d functions start with a table of jumps", errModule, withTable, count)
	}
	for _, pattern := range slices.Concat(fatal, skipped, barriers, []string{stackMaker}) {
		if !slices.ContainsFunc(p.routines, func(f routine) bool { return matches(f.name, []string{pattern}) }) {
			return nil, fmt.Errorf("%w: it has no function %s", errModule, pattern)
		}
	}
	return p, nil
}

// callee returns the function that an instruction calls by number, if it is not imported.
func (p *program) callee(instruction []byte) *routine {
	if len(instruction) == 0 || instruction[0] != opCall || operand(instruction) < p.imports {
		return nil
	}
	return &p.routines[operand(instruction)-p.imports]
}

func (p *program) calls(instruction []byte, patterns []string) bool {
	callee := p.callee(instruction)
	return callee != nil && matches(callee.name, patterns)
}

// rewrite returns the new code section. memory is the module's initial data.
func (p *program) rewrite(memory []segment) []byte {
	for i := range p.routines {
		switch f := &p.routines[i]; {
		case matches(f.name, fatal):
			f.flow, f.body = nil, trappingBody
		case matches(f.name, skipped):
			f.flow, f.body = nil, emptyBody
		case f.flow != nil:
			p.cutDeadEnds(f)
		}
	}
	p.findPauses()
	for i := range p.routines {
		if f := &p.routines[i]; f.flow != nil {
			p.lightenCalls(f)
			if f.name == stackMaker {
				f.flow.setFirstArgument(stackBytes)
			}
			f.flow.joinRuns()
			f.flow.tighten()
			f.body = f.flow.encode()
		}
	}
	p.findLive(memory)
	section := binary.AppendUvarint(nil, uint64(len(p.routines)))
	for _, f := range p.routines {
		if !f.isLive {
			f.body = trappingBody
		}
		section = cursor.AppendField(section, f.body)
	}
	return section
}

var (
	trappingBody = []byte{0, opUnreachable, opEnd}
	// emptyBody pops its return address.
	emptyBody = []byte{0, opGetGlobal, 0, opConst, 8, opAdd, opSetGlobal, 0, opConst, 0, opEnd}
)

// findPauses marks the functions that may pause, which any call through a pointer may.
func (p *program) findPauses() {
	for grew := true; grew; {
		grew = false
		for i := range p.routines {
			if f := &p.routines[i]; !f.mayPause && matches(f.name, pausable) && p.pauses(f) {
				f.mayPause, grew = true, true
			}
		}
	}
}

func (p *program) pauses(f *routine) bool {
	var last []byte
	for instruction := range f.instructions {
		isLeaving := instruction[0] == opReturn && bytes.Equal(last, []byte{opConst, 1})
		if isLeaving || p.isPausingCall(instruction) {
			return true
		}
		last = instruction
	}
	return false
}

func (p *program) isPausingCall(instruction []byte) bool {
	callee := p.callee(instruction)
	return instruction[0] == opCallIndirect || callee != nil && callee.mayPause && !matches(callee.name, barriers)
}

// instructions yields a function's code, without its jumps.
func (f *routine) instructions(yield func([]byte) bool) {
	if f.flow == nil {
		r := reader{rest: f.body}
		for r.locals(); len(r.rest) > 0 && r.err == nil && yield(r.instruction()); {
		}
		return
	}
	for _, run := range f.flow.runs {
		for _, s := range run.steps {
			if s.code != nil && !yield(s.code) {
				return
			}
		}
	}
}

// findLive marks the functions that can still be reached.
func (p *program) findLive(memory []segment) {
	var reach func(f *routine)
	reachAddress := func(address uint64, from *routine) {
		if number := address>>16 - firstAddress; number < uint64(len(p.routines)) && &p.routines[number] != from {
			p.routines[number].isNamed = true
			reach(&p.routines[number])
		}
	}
	reach = func(f *routine) {
		if f == nil || f.isLive {
			return
		}
		f.isLive = true
		for instruction := range f.instructions {
			if reach(p.callee(instruction)); instruction[0] == opConst64 {
				reachAddress(uint64(operand(instruction)), f)
			}
		}
	}
	for i := range p.routines {
		if f := &p.routines[i]; !matches(f.name, removable) {
			reach(f)
		}
	}
	for _, s := range memory {
		data := append(slices.Clip(s.data), make([]byte, 8)...)
		for at := -s.address & 7; at < len(s.data); at += 8 {
			if address := binary.LittleEndian.Uint64(data[at:]); uint16(address) == 0 {
				reachAddress(address, nil)
			}
		}
	}
}

// mayBeLookedUp reports whether the runtime can need a function's record, as it does to scan a stack.
func (f *routine) mayBeLookedUp() bool {
	isHandWritten := f.flow == nil && !strings.Contains(f.name, ".")
	return f.isLive && (f.mayPause || isHandWritten || f.isNamed && matches(f.name, pausable))
}
