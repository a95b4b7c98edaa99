// Package jsonl reads JSON Lines files as people save them: with a byte-order
// mark, in UTF-16, with CRLF line ends or blank lines, or gzipped.
package jsonl

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the most text that one file may hold.
const MaxSize = 256 << 20

// Line is a line that is not blank.
type Line struct {
	Number int // counted from 1
	Data   []byte
}

// CheckText returns an error that names the line, unless it is UTF-8 text.
func (l Line) CheckText() error {
	if !utf8.Valid(l.Data) || bytes.IndexByte(l.Data, 0) >= 0 {
		return fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", l.Number)
	}
	return nil
}

// Decode stores the line's JSON object in v. Its errors name the line.
func (l Line) Decode(v any) error {
	if err := l.CheckText(); err != nil {
		return err
	}
	if !bytes.HasPrefix(l.Data, []byte("{")) {
		return fmt.Errorf("line %d is not a JSON object; write one object a line", l.Number)
	}
	err := json.Unmarshal(l.Data, v)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %q cannot be a JSON %s", l.Number, mismatch.Field, mismatch.Value)
	}
	if err != nil {
		return fmt.Errorf("line %d is not one whole JSON object: %w", l.Number, err)
	}
	return nil
}

// Read returns the lines of the file at path, or of standard input for "-".
func Read(path string) ([]Line, error) {
	var in io.Reader = os.Stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		unzipped, err := gzip.NewReader(bufio.NewReader(in))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		in = unzipped
	}
	in = transform.NewReader(in, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(in, MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(text) > MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB", path, MaxSize>>20)
	}
	return split(text), nil
}

func split(text []byte) []Line {
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	var lines []Line
	number := 0
	for line := range bytes.Lines(text) {
		number++
		// Files joined with cat have a byte-order mark at each seam.
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		if len(line) > 0 {
			lines = append(lines, Line{Number: number, Data: line})
		}
	}
	return lines
}
