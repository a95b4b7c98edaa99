// Package lexicon reads named lists of words from data files.
//
// "[name]" opens a list, and the words that follow belong to it. "@name" takes
// in an earlier list, "a+b" is a phrase, "a=b" maps one word to another, and a
// line that starts with "#" is a comment.
package lexicon

import (
	"strings"
)

// Lexicon holds a language's lists by name. It is safe for concurrent use.
type Lexicon struct{ lists *Table[[]string] }

// Parse reads the lists of some files. They are part of the program, so a fault in one is a panic.
func Parse(files ...string) Lexicon {
	l, name := Lexicon{new(Table[[]string])}, ""
	for _, file := range files {
		for line := range Lines(file) {
			if line[0] == '[' {
				if name = strings.Trim(line, "[]"); l.lists.Get(name) != nil {
					panic("lexicon: two lists are named " + name)
				}
				continue
			}
			words := l.lists.Get(name)
			for word := range strings.FieldsSeq(line) {
				if other, isList := strings.CutPrefix(word, "@"); isList {
					words = append(words, l.List(other)...)
				} else {
					words = append(words, word)
				}
			}
			*l.lists.At(name) = words
		}
	}
	return l
}

// Lines yields the lines of a data file that are neither blank nor comments.
func Lines(file string) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		for line := range strings.Lines(file) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

// List returns the items of a list, which must exist.
func (l Lexicon) List(name string) []string {
	items := l.lists.Get(name)
	if items == nil {
		panic("lexicon: no list is named " + name)
	}
	return items
}

// Has reports whether a list holds a word. It walks the list; a hot path uses Classes.
func (l Lexicon) Has(name, word string) bool {
	for _, item := range l.List(name) {
		// In WebAssembly, comparing whole strings takes a call.
		if len(item) == len(word) && item[0] == word[0] && item == word {
			return true
		}
	}
	return false
}

// Other returns what a list maps a word to, or "".
func (l Lexicon) Other(name, word string) string {
	for _, item := range l.List(name) {
		if len(item) > len(word) && item[len(word)] == '=' && item[:len(word)] == word {
			return item[len(word)+1:]
		}
	}
	return ""
}

// Phrase returns the number of words in the list's longest phrase that a text
// opens with, or 0. wordAt gives the text's words, counting from 0.
func (l Lexicon) Phrase(name string, wordAt func(i int) string) (longest int) {
	first := wordAt(0)
	for _, item := range l.List(name) {
		if first == "" || item[0] != first[0] || !strings.HasPrefix(item, first) {
			continue
		}
		count := 0
		for word := range strings.SplitSeq(item, "+") {
			if word != wordAt(count) {
				count = 0
				break
			}
			count++
		}
		longest = max(longest, count)
	}
	return longest
}

// Classes returns, for each word, a bit for each of the named lists that holds
// it. names are separated by spaces, and the first has the lowest bit.
func Classes[C ~uint16 | ~uint32 | ~uint64](l Lexicon, names string) *Table[C] {
	classes := new(Table[C])
	for bit, name := range strings.Fields(names) {
		for _, word := range l.List(name) {
			*classes.At(word) |= 1 << bit
		}
	}
	return classes
}
