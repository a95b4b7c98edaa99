package terms

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"quoth/internal/lang/token"
)

const manual = `The write-ahead log (WAL) is synced first.
Each change is added to the write-ahead log.
A copy of the write ahead log is kept.
The login shell is started by the daemon.
Set the name of the login shell.
All login shells read the profile.
The file system is checked.
It mounts a file system.
The size of the file system is fixed.
A filesystem can be full.
It can remove files, and you may remove files of any size.
To remove files, ask first.
The function returns true.
The function returns the name.
It stops when the function returns.
The function returns a list of the following options.
The following options are known.
One of the following options is needed.
See the table of contents.`

func add(c *Counter, sentence string, marked ...token.Span) {
	tokens := token.Tokenize(sentence, nil)
	keys := make([]string, len(tokens))
	for i, t := range tokens {
		keys[i] = token.Key(t.Text)
	}
	c.Add(tokens, keys, marked)
}

func counted(text string) *Counter {
	c := new(Counter)
	for sentence := range strings.Lines(text) {
		add(c, sentence)
	}
	return c
}

func find(c *Counter, own []string) []Term { return Find([]Evidence{c.Take()}, own) }

func textsOf(terms []Term) (texts []string) {
	for _, term := range terms {
		texts = append(texts, term.Text)
	}
	return texts
}

func TestFindsNounPhrasesWithVariantsAndAcronyms(t *testing.T) {
	assert.Equal(t, []Term{
		{Text: "file system", Keys: []string{"file", "system"}, Count: 3, Variants: []string{"filesystem"}},
		{Text: "login shell", Keys: []string{"login", "shell"}, Count: 3},
		{
			Text: "write-ahead log", Keys: []string{"write", "ahead", "log"}, Count: 3,
			Variants: []string{"write ahead log"}, Acronyms: []string{"WAL"},
		},
	}, find(counted(manual), nil))
}

func TestAcronyms(t *testing.T) {
	for sentence, want := range map[string][]string{
		"It uses Multiversion Concurrency Control (MVCC).": {"Multiversion Concurrency Control"},
		"Try PITR (point-in-time recovery) first.":         {"point-in-time recovery"},
		"It has common table expressions (CTEs).":          {"common table expressions"},
		"It has no memory management unit (MMU).":          {"memory management unit"},
		"It prints the usual message (OK).":                nil,
		"(WAL) ( ) WAL (":                                  nil,
	} {
		assert.Equal(t, want, textsOf(find(counted(sentence), nil)), sentence)
	}
}

func TestMarkupDeclaresATermAtOnce(t *testing.T) {
	c := new(Counter)
	add(c, "This is called a hot standby.", token.Span{Start: 17, End: 28})
	assert.Equal(t, []string{"hot standby"}, textsOf(find(c, nil)))
}

func TestNamesAndArgumentsAreNoTerms(t *testing.T) {
	for sentence, want := range map[string][]string{
		"move --all *source target*":                   nil,
		"It takes a *FILE PATTERN* as well.":           nil,
		"*Ada Lovelace* <ada@example.com> did this.":   nil,
		"The tool was written by *Ada Lovelace* once.": nil,
		"It runs on *Analytical Engines* as well.":     {"Analytical Engines"},
	} {
		c := new(Counter)
		add(c, strings.ReplaceAll(sentence, "*", ""), token.Span{Start: strings.Index(sentence, "*"), End: strings.LastIndex(sentence, "*") - 1})
		assert.Equal(t, want, textsOf(find(c, nil)), sentence)
	}
	assert.Empty(t, find(counted(strings.Repeat("Written by Ada Lovelace.\n", 5)), nil))
}

func TestTheMaintainersListOverrides(t *testing.T) {
	terms := find(counted(manual), []string{"!Login Shells", "table of contents", "cold storage", "single"})
	assert.Equal(t, []string{"file system", "write-ahead log", "table of contents", "cold storage"}, textsOf(terms))
	assert.Equal(t, 1, terms[2].Count)
	assert.Empty(t, find(new(Counter), nil))
}

func TestTheResultDoesNotDependOnHowTextIsShared(t *testing.T) {
	text := manual
	for i := range 600 {
		text += fmt.Sprintf("\nThe q%c%c valve is open.", 'a'+i%200/20, 'a'+i%20)
	}
	var shared Counter
	var pages []Evidence
	for i, sentence := range strings.Split(text, "\n") {
		if add(&shared, sentence); i%7 == 0 {
			pages = append(pages, shared.Take())
		}
	}
	whole := find(counted(text), nil)
	assert.Equal(t, whole, Find(append([]Evidence{shared.Take()}, pages...), nil))
	assert.Greater(t, len(whole), 100)
}
