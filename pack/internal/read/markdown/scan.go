package markdown

import (
	"strings"

	"quoth/pack/internal/read/plain"
)

// These measure a piece of the text without interpreting it.

// literal returns the size of the escape, code span or lone character that rest begins with.
func (d *dialect) literal() int {
	switch {
	case d.rest[0] == '\\' && len(d.rest) > 1 && d.rest[1] != '\n':
		return 2
	case d.rest[0] == '`':
		ticks := len(d.rest) - len(strings.TrimLeft(d.rest, "`"))
		if end := d.through(ticks, d.rest[:ticks]); end > 0 && !strings.Contains(d.rest[:end], "\n\n") {
			return end
		} else if end > 0 {
			d.budget -= end
		}
		return ticks
	}
	return 1
}

// through returns the size of rest up to the end of the first closing after offset, or 0.
func (d *dialect) through(offset int, closing string) int {
	if d.budget < 0 {
		return 0
	}
	end := strings.Index(d.rest[offset:], closing)
	if end < 0 {
		d.budget -= len(d.rest)
		return 0
	}
	return offset + end + len(closing)
}

// bracketed returns the size of the JavaScript from code's opening bracket to its match, or 0.
func (d *dialect) bracketed(code string) int {
	depth := 0
	for i := 0; i < len(code) && d.budget >= 0; i++ {
		switch code[i] {
		case '{', '(', '[':
			depth++
		case '}', ')', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		case '"', '\'', '`':
			// A quote that does not close on its line is an apostrophe in JSX text.
			stops := code[i:i+1] + "\n"
			if code[i] == '`' {
				stops = "`"
			}
			end := strings.IndexAny(code[i+1:], stops)
			if end >= 0 && code[i+1+end] == code[i] {
				i += end + 1
			} else if end < 0 {
				d.budget -= len(code)
			}
		}
	}
	d.budget -= len(code)
	return 0
}

func outdent(line string, columns int) string {
	for columns > 0 && line != "" && (line[0] == ' ' || line[0] == '\t') {
		columns -= plain.IndentOf(line[:1])
		line = line[1:]
	}
	return line
}
