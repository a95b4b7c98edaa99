package token

import (
	"strings"

	"quoth/internal/lang/english"
	"quoth/internal/lang/lexicon"
)

// class is a set of the lists in english/spelling.txt, which describes each. Keys
// are part of a bundle's format, so the tokenizer has one language for all callers.
type class uint16

const (
	stopWord class = 1 << iota
	neverFinal
	maybeFinal
	alsoWord
	opener
	boundPrefix
	fusedNot
	fusedNt
	fusedS
	keyword
	keywordNoun

	classNames = "stop never-final maybe-final also-word opener bound-prefix fused-not fused-nt fused-s keyword keyword-noun"
)

var classes = lexicon.Classes[class](english.Words(), classNames)

// longestListed spares most long words a look-up.
const longestListed = len("Otherwise")

func classOf(word string) class {
	if len(word) > longestListed {
		return 0
	}
	return classes.Get(word)
}

// IsStop reports whether a folded word says nothing about a text's topic.
func IsStop(folded string) bool { return classOf(folded)&stopWord != 0 }

// NamesAWord reports whether a keyword of a programming language is followed by
// a noun that makes it a name, as in "for loop".
func NamesAWord(word, next string) bool {
	return classOf(word)&keyword != 0 && classOf(strings.TrimSuffix(next, "s"))&keywordNoun != 0
}

// abbreviationOf says how a word before a period bears on the end of a sentence.
func abbreviationOf(word string) class {
	return classOf(strings.ToLower(word)) & (neverFinal | maybeFinal | alsoWord)
}

// keepsPeriod reports whether a period after word is part of it.
func keepsPeriod(word string) bool { return abbreviationOf(word)&(neverFinal|maybeFinal) != 0 }

// isBoundPrefix reports whether a hyphen after word stays inside the token, as in "non-zero".
func isBoundPrefix(word string) bool { return classOf(strings.ToLower(word))&boundPrefix != 0 }

// fusedTail returns the length of the second word in "cannot" and in
// contractions typed without their apostrophe, or zero.
func fusedTail(word string) int {
	if !strings.HasSuffix(word, "t") && !strings.HasSuffix(word, "s") {
		return 0
	}
	switch classOf(word) & (fusedNot | fusedNt | fusedS) {
	case fusedNot:
		return len("not")
	case fusedNt:
		return len("nt")
	case fusedS:
		return len("s")
	}
	return 0
}

// opensSentence reports whether a capitalised word is far more likely to begin
// a sentence than to be a surname after an initial.
func opensSentence(word string) bool { return classOf(word)&opener != 0 }

var bases = func() (table lexicon.Table[string]) {
	for _, item := range english.Words().List("irregular") {
		form, base, _ := strings.Cut(item, "=")
		*table.At(form) = base
	}
	return table
}()

// Base undoes an irregular inflection of a folded word: written gives write,
// and children gives child. It returns any other word as it is.
func Base(folded string) string {
	if base := bases.Get(folded); base != "" {
		return base
	}
	return folded
}
