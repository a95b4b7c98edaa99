package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// output is standard output. A failed write is reported once, by Flush.
type output struct {
	*bufio.Writer
	terminal, colour bool
	width            int // 0 when it is not known
}

func newOutput(file *os.File) *output {
	width, _, _ := term.GetSize(int(file.Fd()))
	return &output{Writer: bufio.NewWriter(file), terminal: isTerminal(file), colour: wantsColour(file), width: max(width, 0)}
}

// style is the parameters of a terminal's "select graphic rendition" sequence.
type style string

const (
	plain style = ""
	bold  style = "1"
	faint style = "2"
	cyan  style = "36"
)

// paint returns text, made safe to show, in a style.
func (o *output) paint(s style, text string) string {
	text = printable(text)
	if !o.colour || s == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

// line writes a line. Any text from outside must have been through paint or printable.
func (o *output) line(format string, args ...any) { _, _ = fmt.Fprintf(o, format+"\n", args...) }

// lines writes text that has lines and tabs of its own. Only a terminal gets it
// made printable, as a file must keep the very characters.
func (o *output) lines(text string) {
	if !o.terminal {
		_, _ = o.WriteString(text)
		return
	}
	for line := range strings.Lines(text) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		for i := range fields {
			fields[i] = printable(fields[i])
		}
		o.line("%s", strings.Join(fields, "\t"))
	}
}

// rawJSON writes a line of JSON. JSON escapes only some control characters by itself.
func (o *output) rawJSON(data []byte) {
	for at := bytes.IndexFunc(data, isUnsafeInJSON); at >= 0; at = bytes.IndexFunc(data, isUnsafeInJSON) {
		r, size := utf8.DecodeRune(data[at:])
		_, _ = fmt.Fprintf(o, `%s\u%04x`, data[:at], r)
		data = data[at+size:]
	}
	o.line("%s", data)
}

func (o *output) json(value any) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	o.rawJSON(bytes.TrimSpace(data.Bytes()))
	return nil
}

// warn writes one line to standard error.
func warn(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "quoth:", printable(fmt.Sprintf(format, args...)))
}

// isUnsafe reports the characters that command a terminal or reorder its text.
func isUnsafe(r rune) bool {
	return unicode.IsControl(r) || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069'
}

func isUnsafeInJSON(r rune) bool { return r > ' ' && isUnsafe(r) }

// printable returns text on one line, with unsafe characters spelled out as Go would.
func printable(text string) string {
	var safe strings.Builder
	for _, r := range text {
		switch {
		case r == '\n' || r == '\t':
			safe.WriteByte(' ')
		case isUnsafe(r):
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// wantsColour follows the NO_COLOR and CLICOLOR_FORCE conventions.
func wantsColour(file *os.File) bool {
	if os.Getenv("NO_COLOR") != "" {
		return false
	}
	if force := os.Getenv("CLICOLOR_FORCE"); force != "" && force != "0" {
		return true
	}
	return isTerminal(file) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
}

// count writes a number of things: "1 page", "1,173 pages".
func count(n int, noun string) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if n != 1 {
		noun += "s"
	}
	return digits + " " + noun
}

func size(bytes int) string {
	if bytes < 1e6 {
		return fmt.Sprintf("%.0f kB", max(float64(bytes)/1e3, 1))
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
