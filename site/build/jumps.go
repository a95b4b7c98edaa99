package main

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// dropUnreached empties the runs that nothing leads to, and links the rest. While
// calls are as Go wrote them, any may be resumed at the run after it.
func (f *function) dropUnreached(resumesCalls bool) {
	isReached := make([]bool, len(f.runs))
	for i := range f.runs {
		f.runs[i].next, f.runs[i].previous = nil, nil
	}
	var reach func(number int)
	reach = func(number int) {
		if number == len(f.runs) || isReached[number] {
			return
		}
		isReached[number] = true
		run := &f.runs[number]
		for _, s := range run.steps {
			if s.code == nil {
				run.next, f.runs[s.target].previous = append(run.next, s.target), append(f.runs[s.target].previous, number)
				reach(s.target)
			} else if resumesCalls && bytes.Equal(s.code, leaveIfPaused) {
				reach(number + 1)
			}
		}
	}
	for i := range f.runs {
		if f.runs[i].isResumed {
			reach(i)
		}
	}
	for i := range f.runs {
		if !isReached[i] {
			f.runs[i].steps = nil
		}
	}
}

// joinRuns appends to each run the one that only its last jump leads to.
func (f *function) joinRuns() {
	for i := range f.runs {
		for run := &f.runs[i]; len(run.steps) > 0 && run.steps[len(run.steps)-1].code == nil; {
			last := len(run.steps) - 1
			next := &f.runs[run.steps[last].target]
			if len(next.previous) > 1 || next.isResumed || next == run {
				break
			}
			run.steps, next.steps = append(run.steps[:last], next.steps...), nil
		}
	}
	f.dropUnreached(false)
}

// part is a run, or a loop of runs that starts with its head.
type part struct {
	runs   []int
	isLoop bool
	// isEntered marks a loop that can be entered elsewhere than at its head. It
	// then starts by going to the PC, unless that is 0.
	isEntered bool
	// isOpen marks the label of a loop that is being written.
	isOpen bool
}

// parts divides runs into loops and single runs, in an order in which every jump
// goes forwards or stays within a loop. Jumps to head are left out of account.
// This is Tarjan's search for strongly connected components.
func (f *function) parts(runs []int, head int) []part {
	var parts []part
	var stack []int
	low := map[int]int{}
	var visit func(run int)
	visit = func(run int) {
		place, isLoop := len(stack), false
		low[run], stack = place, append(stack, run)
		for _, next := range f.runs[run].next {
			if next == head || !slices.Contains(runs, next) {
				continue
			}
			if _, isSeen := low[next]; !isSeen {
				visit(next)
			}
			low[run], isLoop = min(low[run], low[next]), isLoop || low[next] <= place
		}
		if low[run] == place {
			parts, stack = append(parts, f.newPart(slices.Clone(stack[place:]), isLoop)), stack[:place]
			for _, member := range parts[len(parts)-1].runs {
				low[member] = len(f.runs)
			}
		}
	}
	for _, run := range runs {
		if _, isSeen := low[run]; !isSeen {
			visit(run)
		}
	}
	slices.Reverse(parts)
	return parts
}

func (f *function) newPart(runs []int, isLoop bool) part {
	p := part{runs: runs, isLoop: isLoop}
	p.isEntered = isLoop && slices.ContainsFunc(runs[1:], func(run int) bool { return f.isEntry(run, runs) })
	return p
}

// isEntry reports whether a run can be reached from outside a set of runs.
func (f *function) isEntry(run int, within []int) bool {
	return f.runs[run].isResumed || slices.ContainsFunc(f.runs[run].previous, func(from int) bool { return !slices.Contains(within, from) })
}

// encoder writes a function's runs inside real blocks and loops.
type encoder struct {
	*function
	code []byte
	// labels are what a branch can go to, outermost first.
	labels []part
}

// encode writes a function so that each jump is a branch to its target, and each
// loop a loop. As Go writes them, they all pass through one table, which costs an
// indirect jump and keeps browsers from optimising loops.
func (f *function) encode() []byte {
	var all []int
	for i := range f.runs {
		if f.runs[i].steps != nil {
			all = append(all, i)
		}
	}
	e := encoder{function: f, code: slices.Clone(f.declarations)}
	if f.needsSpares {
		e.code[0]++
		e.code = append(e.code, 2, 0x7f) // of type i32
	}
	e.code = append(e.code, opGetGlobal, 0, opSet, 1)
	e.addParts(all, -1, slices.ContainsFunc(f.runs[1:], func(run codeRun) bool { return run.isResumed }))
	return append(e.code, opUnreachable, opEnd)
}

func (e *encoder) addParts(runs []int, head int, isEntered bool) {
	parts := e.parts(runs, head)
	for i, p := range slices.Backward(parts) {
		if i > 0 || isEntered {
			e.code, e.labels = append(e.code, opBlock, noResult), append(e.labels, p)
		}
	}
	if isEntered {
		e.addEntries(runs)
	}
	for i, p := range parts {
		if i > 0 || isEntered {
			e.code, e.labels = append(e.code, opEnd), e.labels[:len(e.labels)-1]
		}
		if !p.isLoop {
			e.addRun(e.runs[p.runs[0]].steps)
			continue
		}
		p.isOpen = true
		e.code, e.labels = append(e.code, opLoop, noResult), append(e.labels, p)
		e.addParts(p.runs, p.runs[0], p.isEntered)
		e.code, e.labels = append(e.code, opEnd), e.labels[:len(e.labels)-1]
	}
}

// addEntries goes to the part that has the PC's run, unless the PC is 0.
func (e *encoder) addEntries(runs []int) {
	first, _ := e.label(runs[0])
	var table []int
	start := 0
	for pc, run := range e.runAt {
		if slices.Contains(runs, run) && e.isEntry(run, runs) && run != runs[0] {
			if table == nil {
				start = pc
			}
			for len(table) < pc-start {
				table = append(table, first)
			}
			depth, _ := e.label(run)
			table = append(table, depth)
		}
	}
	e.code = binary.AppendUvarint(append(append(e.code, getPC...), opIsZero, opBranchIf), uint64(first))
	e.code = append(appendConstant(append(e.code, getPC...), start), opSubtract, opBranchTable)
	e.code = binary.AppendUvarint(e.code, uint64(len(table)))
	for _, depth := range append(table, first) {
		e.code = binary.AppendUvarint(e.code, uint64(depth))
	}
}

// label returns the depth of the innermost label that leads to a run.
func (e *encoder) label(run int) (int, part) {
	depth := 0
	for ; !slices.Contains(e.labels[len(e.labels)-1-depth].runs, run); depth++ {
	}
	return depth, e.labels[len(e.labels)-1-depth]
}

func (e *encoder) addRun(steps []step) {
	for depth := 0; len(steps) > 0; {
		switch s := steps[0]; {
		case len(steps) > 2 && bytes.Equal(s.code, []byte{opIf, noResult}) && steps[1].code == nil && bytes.Equal(steps[2].code, []byte{opEnd}):
			e.addJump(opBranchIf, steps[1].target, depth, false)
			steps = steps[2:]
		case s.code == nil:
			e.addJump(opBranch, s.target, depth, len(steps) == 1)
		default:
			e.code, depth = append(e.code, s.code...), depth+s.nesting()
		}
		steps = steps[1:]
	}
}

func (e *encoder) addJump(op byte, target, openBlocks int, endsRun bool) {
	depth, to := e.label(target)
	if to.isEntered {
		pc := e.runs[target].pc
		if target == to.runs[0] {
			pc = 0
		}
		e.code = append(appendConstant(e.code, pc), setPC...)
	}
	if isNext := endsRun && depth == 0 && !to.isOpen; !isNext {
		e.code = binary.AppendUvarint(append(e.code, op), uint64(depth+openBlocks))
	}
}
