package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"quoth/pack/internal/jsonl"
)

// batchChunk is how many answers are held in memory before they are printed.
const batchChunk = 512

// runBatch calls answer, on all cores, with the named field of each line of a file.
// It prints the JSON objects that come back in the file's order, each with its line's
// id. A line that fails gets {"id", "error"} and does not stop the others.
func runBatch(out *output, path, field string, answer func(text string) ([]byte, error)) error {
	lines, err := jsonl.Read(path)
	if err != nil {
		return err
	}
	if len(lines) == 0 {
		return fmt.Errorf("%s is empty", path)
	}
	var failures []error
	for chunk := range slices.Chunk(lines, batchChunk) {
		replies, errs := make([][]byte, len(chunk)), make([]error, len(chunk))
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		for i, line := range chunk {
			workers.Go(func() error {
				replies[i], errs[i] = answerLine(line, field, answer)
				return nil
			})
		}
		_ = workers.Wait() // failures are in errs
		for i, reply := range replies {
			out.rawJSON(reply)
			if errs[i] != nil {
				failures = append(failures, errs[i])
			}
		}
	}
	if len(failures) > 0 {
		return fmt.Errorf("%s: %w (%d of %s failed)", path, failures[0], len(failures), count(len(lines), "line"))
	}
	return nil
}

// answerLine returns a line to print even when it returns an error.
func answerLine(line jsonl.Line, field string, answer func(text string) ([]byte, error)) ([]byte, error) {
	id, text, err := readLine(line, field)
	var reply []byte
	if err == nil {
		if reply, err = answer(text); err != nil {
			err = fmt.Errorf("line %d: %w", line.Number, err)
		}
	}
	if err != nil {
		reply, _ = json.Marshal(map[string]string{"error": err.Error()})
	}
	if id == nil {
		return reply, err
	}
	// The id is echoed as it was written, whether a string or a number.
	return slices.Concat([]byte(`{"id":`), id, []byte(","), bytes.TrimPrefix(reply, []byte("{"))), err
}

func readLine(line jsonl.Line, field string) (id json.RawMessage, text string, err error) {
	var fields map[string]json.RawMessage
	if err := line.Decode(&fields); err != nil {
		return nil, "", err
	}
	lookUp := func(name string) json.RawMessage {
		for _, key := range append([]string{name}, slices.Sorted(maps.Keys(fields))...) {
			if value, ok := fields[key]; ok && strings.EqualFold(key, name) {
				return value
			}
		}
		return nil
	}
	if json.Unmarshal(lookUp(field), &text) != nil {
		err = fmt.Errorf("line %d has no %q string", line.Number, field)
	}
	return lookUp("id"), text, err
}
