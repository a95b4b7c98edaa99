package lexicon

import "strings"

// Slot is one place in a pattern of words.
type Slot struct {
	// Words are those that may stand there. A single one may be a placeholder such as VERB.
	Words      []string
	IsOptional bool
}

// Patterns yields the name and the slots of each line of a file of patterns. In a
// slot, "a|b" is either word, "a?" is optional, and "$name" is a word of the list
// that an earlier line "$name = a|b" gave.
func Patterns(file string) func(yield func(string, []Slot) bool) {
	return func(yield func(string, []Slot) bool) {
		lists := map[string][]string{}
		for line := range Lines(file) {
			fields := strings.Fields(line)
			if fields[1] == "=" {
				lists[fields[0]] = strings.Split(fields[2], "|")
				continue
			}
			slots := make([]Slot, len(fields)-1)
			for i, field := range fields[1:] {
				field, slots[i].IsOptional = strings.CutSuffix(field, "?")
				for word := range strings.SplitSeq(field, "|") {
					if word[0] == '$' {
						slots[i].Words = append(slots[i].Words, lists[word]...)
					} else {
						slots[i].Words = append(slots[i].Words, word)
					}
				}
			}
			if !yield(fields[0], slots) {
				return
			}
		}
	}
}
