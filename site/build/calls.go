package main

import (
	"bytes"
	"slices"
)

var (
	trap = []step{{code: []byte{opUnreachable}}}
	// A call pushes its return address, which is the one constant here.
	beforeCall = [][]byte{getSP, {opConst, 8}, {opSubtract}, teeSP, storeSP, getSP, {opConst64}, {opStore64, 3, 0}}
	afterCall  = [][]byte{{opGetGlobal, 0}, {opSet, 1}, leaveIfPaused}
)

// plain makes a step of each instruction.
func plain(instructions ...[]byte) (steps []step) {
	for _, code := range instructions {
		steps = append(steps, step{code: code})
	}
	return steps
}

// startsWith compares steps with instructions, of which one without operands matches any.
func startsWith(steps []step, instructions ...[]byte) bool {
	return len(steps) >= len(instructions) &&
		slices.EqualFunc(steps[:len(instructions)], instructions, func(s step, code []byte) bool { return bytes.HasPrefix(s.code, code) })
}

// cutDeadEnds replaces each way to a fatal call by a trap, and drops the barriers
// of code that never runs beside the collector.
func (p *program) cutDeadEnds(f *routine) {
	runs := f.flow.runs
	for i := range runs {
		runs[i].steps = p.withTraps(runs[i].steps)
	}
	hasBarrier := func(run int) bool {
		return !matches(f.name, pausable) && slices.ContainsFunc(runs[run].steps, func(s step) bool { return p.calls(s.code, barriers) })
	}
	isTrap := func(run int) bool { return startsWith(runs[run].steps, trap[0].code) }
	for i := range runs {
		steps := runs[i].steps
		// A run that branches ends so: if, jump, end, jump.
		at := len(steps) - 4
		if at < 0 || !startsWith(steps[at:], []byte{opIf}) || steps[at+1].code != nil || steps[at+3].code != nil {
			continue
		}
		switch taken, other := steps[at+1].target, steps[at+3].target; {
		case hasBarrier(other):
			runs[i].steps = append(steps[:at], step{code: []byte{opDrop}}, step{target: taken})
		case hasBarrier(taken):
			runs[i].steps = append(steps[:at], step{code: []byte{opDrop}}, step{target: other})
		case isTrap(taken):
			steps[at+1] = trap[0]
		case isTrap(other):
			runs[i].steps = slices.Concat(steps[:at], plain([]byte{opIsZero}, steps[at].code), trap, steps[at+2:at+3], []step{{target: taken}})
		}
	}
	f.flow.dropUnreached(true)
}

// withTraps replaces the stretch of code around a fatal call, within its block.
func (p *program) withTraps(steps []step) (kept []step) {
	starts := []int{0} // of the stretch in each open block
	for i := 0; i < len(steps); i++ {
		s := steps[i]
		if p.calls(s.code, fatal) {
			kept = append(kept[:starts[len(starts)-1]], trap...)
			for depth := 0; i+1 < len(steps) && depth+steps[i+1].nesting() >= 0; i++ {
				depth += steps[i+1].nesting()
			}
			continue
		}
		switch kept = append(kept, s); {
		case s.nesting() > 0:
			starts = append(starts, len(kept))
		case s.nesting() < 0:
			starts = starts[:len(starts)-1]
			starts[len(starts)-1] = len(kept)
		case s.isCall():
			starts[len(starts)-1] = len(kept)
		}
	}
	return kept
}

// lightenCalls makes plain calls of those during which the goroutine cannot pause.
// They leave no return address, and need no way back in.
func (p *program) lightenCalls(f *routine) {
	runs := f.flow.runs
	for i := range runs {
		steps := runs[i].steps
		for at := 0; at < len(steps); at++ {
			if !startsWith(steps[at:], beforeCall...) {
				continue
			}
			call := at + slices.IndexFunc(steps[at:], step.isCall)
			if call < at || !startsWith(steps[call+1:], afterCall...) {
				continue
			}
			mayPause, check := p.isPausingCall(steps[call].code), plain([]byte{opDrop})
			if mayPause && f.mayPause {
				runs[min(i+1, len(runs)-1)].isResumed = true
				continue
			}
			if mayPause {
				check = plain([]byte{opIf, noResult}, trap[0].code, []byte{opEnd})
			}
			steps = slices.Concat(steps[:at+3], plain(storeSP), steps[at+len(beforeCall):call+1], check, steps[call+1+len(afterCall):])
		}
		runs[i].steps = steps
	}
	f.flow.dropUnreached(false)
}

// setFirstArgument makes a function ignore the 32-bit number that it is given.
func (f *function) setFirstArgument(value int) {
	f.runs[0].steps = append(plain(getSP, appendConstant(nil, value), []byte{opStore, 2, 8}), f.runs[0].steps...)
}
