package token

import "strings"

// Operators finds the operators that stand alone in a question, such as "@>" and
// "::". Pages set them as code, and readers type them bare.
func Operators(question string) []Span {
	const shortest, longest = 2, 4
	var spans []Span
	start := 0
	for field := range strings.SplitSeq(question, " ") {
		symbols := strings.TrimSuffix(field, "?")
		isDash := strings.Trim(symbols, "-") == "" || symbols == "->"
		if len(symbols) >= shortest && len(symbols) <= longest && strings.Trim(symbols, "-+*/<>=~@#%^&|:!") == "" &&
			strings.Trim(symbols, "!") != "" && (!isDash || field == question) {
			spans = append(spans, Span{start, start + len(symbols)})
		}
		start += len(field) + 1
	}
	return spans
}
