package token

import "unicode/utf8"

// AppendRuns adds the runs of letters, digits and underscores in a text, and each
// character of a script without spaces. Unlike tokens, they do not depend on what
// is around them, so a phrase has the same runs in a question as on any page.
func AppendRuns(runs []Span, text string) []Span {
	for i := 0; i < len(text); {
		start := i
		for i < len(text) && isLetter(text[i]) {
			i++
		}
		if i == len(text) || text[i] != ' ' {
			if i > start || wordWidth(text, i) > 0 {
				i = wordEnd(text, start)
			}
		}
		if i == start {
			r, size := utf8.DecodeRuneInString(text[i:])
			if i += size; !isIdeograph(r) {
				continue
			}
		}
		runs = append(runs, Span{start, i})
	}
	return runs
}
