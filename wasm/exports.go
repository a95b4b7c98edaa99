//go:build wasip1

package main

import (
	"bytes"
	"errors"
	"runtime"
	"strings"
	"unsafe"

	"quoth/core"
)

// Statuses that the exports return. The last three leave a message as output.
const (
	statusOK = iota
	statusMissing
	statusBadFile
	statusInvalid
	statusTooLong
)

// Bits of ask's flags.
const (
	flagTyping = 1 << iota
	flagExplain
	flagDraft
)

const (
	separator = "\xff"
	// garbageAllowance is how far the heap may grow between collections. A new file
	// counts for more, since it needs its room in one piece and makes another garbage.
	garbageAllowance, fileWeight = 6 << 20, 4
	// Measuring the heap takes a thirtieth of a question's time, so it waits for
	// this many questions or for a new file.
	questionsPerMeasure = 8
)

var (
	engines            = map[int32]*core.Engine{}
	in, out            []byte
	liveHeap, supplied uint64
	untilMeasure       int
)

// input makes a new buffer for each call, because engines keep what they are given.
//
//go:wasmexport input
func input(size int32) unsafe.Pointer {
	in = make([]byte, size)
	return unsafe.Pointer(unsafe.SliceData(in))
}

//go:wasmexport output
func output() unsafe.Pointer {
	return unsafe.Pointer(unsafe.SliceData(out))
}

//go:wasmexport outputSize
func outputSize() int32 {
	return int32(len(out))
}

//go:wasmexport open
func open(handle int32) int32 {
	engine, err := core.Open(in)
	if err != nil {
		return fail(err)
	}
	engines[handle] = engine
	out = engine.Info().AppendJSON(out[:0])
	return statusOK
}

//go:wasmexport supply
func supply(handle int32) int32 {
	untilMeasure, supplied = 0, supplied+uint64(len(in))
	name, data, _ := bytes.Cut(in, []byte(separator))
	if err := engines[handle].Supply(string(name), data); err != nil {
		return fail(err)
	}
	out = out[:0]
	return statusOK
}

//go:wasmexport ask
func ask(handle, limit, flags int32) int32 {
	fields := strings.Split(string(in), separator)
	options := core.Options{
		Limit:   int(limit),
		Filters: filters(fields[1:]),
		Typing:  flags&flagTyping != 0,
		Explain: flags&flagExplain != 0,
	}
	try := engines[handle].Try
	if flags&flagDraft != 0 {
		try = engines[handle].TryDraft
	}
	reply, missing, err := try(fields[0], options)
	if err != nil {
		return fail(err)
	}
	if len(missing) > 0 {
		return lack(missing)
	}
	out = reply.AppendJSON(out[:0])
	return statusOK
}

//go:wasmexport ahead
func ahead(handle int32) int32 {
	return lack(engines[handle].Ahead())
}

func lack(missing []string) int32 {
	out = append(out[:0], strings.Join(missing, "\n")...)
	return statusMissing
}

//go:wasmexport collect
func collect() {
	if untilMeasure--; untilMeasure > 0 {
		return
	}
	untilMeasure = questionsPerMeasure
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if stats.HeapAlloc+fileWeight*supplied < liveHeap+garbageAllowance {
		return
	}
	runtime.GC()
	runtime.ReadMemStats(&stats)
	liveHeap, supplied = stats.HeapAlloc, 0
}

// filters reads alternating names and values.
func filters(fields []string) map[string][]string {
	if len(fields) == 0 {
		return nil
	}
	values := map[string][]string{}
	for i := 0; i+1 < len(fields); i += 2 {
		values[fields[i]] = append(values[fields[i]], fields[i+1])
	}
	return values
}

func fail(err error) int32 {
	switch {
	case errors.Is(err, core.ErrEmptyQuestion):
		return refuse(statusInvalid, err)
	case errors.Is(err, core.ErrLongQuestion):
		return refuse(statusTooLong, err)
	default:
		return refuse(statusBadFile, err)
	}
}

func refuse(status int32, err error) int32 {
	out = append(out[:0], err.Error()...)
	return status
}
