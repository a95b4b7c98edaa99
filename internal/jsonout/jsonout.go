// Package jsonout writes JSON by appending. It stands in for encoding/json,
// which would add a third to the size of the WebAssembly module.
package jsonout

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"quoth/internal/order"
)

// Writer builds a JSON text, placing the commas itself.
type Writer struct {
	Data []byte
	// hasValue is set once the innermost list or object has something in it.
	hasValue bool
}

func (w *Writer) startValue() {
	if w.hasValue {
		w.Data = append(w.Data, ',')
	}
	w.hasValue = true
}

// Open starts an object or a list with its bracket.
func (w *Writer) Open(bracket byte) {
	w.startValue()
	w.Data, w.hasValue = append(w.Data, bracket), false
}

// Close ends an object or a list with its bracket.
func (w *Writer) Close(bracket byte) { w.Data, w.hasValue = append(w.Data, bracket), true }

// Field names the next value.
func (w *Writer) Field(name string) *Writer {
	w.String(name)
	w.Data, w.hasValue = append(w.Data, ':'), false
	return w
}

// Literal writes null, or any other value that is JSON already.
func (w *Writer) Literal(text string) {
	w.startValue()
	w.Data = append(w.Data, text...)
}

// Bool writes true or false.
func (w *Writer) Bool(value bool) { w.Literal(strconv.FormatBool(value)) }

// Int writes a whole number.
func (w *Writer) Int(value int) {
	w.startValue()
	w.Data = strconv.AppendInt(w.Data, int64(value), 10)
}

// Fraction writes a small number, to three places.
func (w *Writer) Fraction(value float64) {
	thousandths := int(math.Round(value * 1000))
	if thousandths < 0 {
		w.startValue()
		w.Data, w.hasValue, thousandths = append(w.Data, '-'), false, -thousandths
	}
	w.Int(thousandths / 1000)
	if rest := thousandths % 1000; rest != 0 {
		w.Data = append(w.Data, '.')
		for unit := 100; rest != 0; unit /= 10 {
			w.Data, rest = append(w.Data, byte('0'+rest/unit)), rest%unit
		}
	}
}

// String writes a string. Control characters are escaped, so that the text is
// safe in a terminal, and so is "<", so that it is safe in a script element.
func (w *Writer) String(text string) {
	const digits = "0123456789abcdef"
	w.startValue()
	data := append(w.Data, '"')
	for {
		plain := 0
		for plain < len(text) && isPlain[text[plain]] {
			plain++
		}
		if data = append(data, text[:plain]...); plain == len(text) {
			break
		}
		r, size := utf8.DecodeRuneInString(text[plain:])
		switch text = text[plain+size:]; {
		case r == '"' || r == '\\':
			data = append(data, '\\', byte(r))
		case r == '\n':
			data = append(data, '\\', 'n')
		case r < 0xa0:
			data = append(data, '\\', 'u', '0', '0', digits[r>>4], digits[r&15])
		default:
			data = utf8.AppendRune(data, r)
		}
	}
	w.Data = append(data, '"')
}

// isPlain marks the bytes that stand for themselves in a string.
var isPlain = func() (marks [256]bool) {
	for c := ' '; c < 0x7f; c++ {
		marks[c] = c != '"' && c != '\\' && c != '<'
	}
	return marks
}()

// OptionalString writes a field unless its string is empty.
func (w *Writer) OptionalString(name, text string) {
	if text != "" {
		w.Field(name).String(text)
	}
}

// List writes each item in turn, in brackets.
func List[T any](w *Writer, items []T, write func(T)) {
	w.Open('[')
	for _, item := range items {
		write(item)
	}
	w.Close(']')
}

// OptionalList writes a field unless its list is empty.
func OptionalList[T any](w *Writer, name string, items []T, write func(T)) {
	if len(items) > 0 {
		List(w.Field(name), items, write)
	}
}

// Map writes an object with its names in order.
func Map[T any](w *Writer, values map[string]T, write func(T)) {
	names := make([]string, 0, len(values))
	for name := range values {
		names = append(names, name)
	}
	order.Sort(names, func(a, b *string) int { return strings.Compare(*a, *b) })
	w.Open('{')
	for _, name := range names {
		w.Field(name)
		write(values[name])
	}
	w.Close('}')
}
