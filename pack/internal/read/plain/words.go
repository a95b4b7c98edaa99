package plain

import "strings"

// WordTable turns lists of words into a table of each word's value.
func WordTable[T comparable](lists map[T]string) map[string]T {
	table := map[string]T{}
	for value, list := range lists {
		for word := range strings.FieldsSeq(list) {
			table[word] = value
		}
	}
	return table
}

func WordSet(list string) map[string]bool {
	return WordTable(map[bool]string{true: list})
}

func IndentOf(line string) int {
	margin := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	return len(margin) + 3*strings.Count(margin, "\t")
}
