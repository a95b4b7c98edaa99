// Package grammar writes training sentences, with their trees, of the kinds
// that manuals and their readers write and treebanks lack.
//
// The rules are in manuals.txt and the word lists in words.txt. A definition
// starts in the first column, and its lines are indented.
//
//	@noun NOUN        a list of words with that tag, between spaces
//	Name              a rule, with one alternative a line
//	  3 item item     an alternative, with an optional weight
//
// An item is [?][^]source[+form][>relation]. One item of an alternative is the
// head, marked ^ unless it is alone, and the others depend on it.
//
//	?                 present half the time; ?? a quarter, ??? an eighth
//	source            Rule, @list, %phrase of the treebank, this|that/DET, or a
//	                  punctuation mark; ~ is a hyphen inside a word
//	+form             s, ed, en or ing; * is the form that the rule was asked for
//	>relation         by default the usual one for the item's tag
package grammar

import (
	_ "embed" // for the rules and words
	"math/rand/v2"
	"strconv"
	"strings"

	"quoth/internal/lang/parse"
)

//go:embed manuals.txt
var rulesText string

//go:embed words.txt
var wordsText string

type item struct {
	source, form, rel string
	halvings          int
	head              bool
}

// List is a set of words that share a tag.
type List struct {
	Tag   parse.Tag
	Words []string
}

// Lists returns the word lists by name.
func Lists() map[string]List {
	lists := map[string]List{}
	eachLine(wordsText, func(header, fields []string) {
		name := header[0]
		lists[name] = List{parse.TagNamed(header[1]), append(lists[name].Words, fields...)}
	})
	return lists
}

func eachLine(text string, visit func(header, fields []string)) {
	var header []string
	for line := range strings.Lines(text) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0 || fields[0] == "#":
		case line[0] != ' ':
			header = fields
		default:
			visit(header, fields)
		}
	}
}

// readRules returns each rule's alternatives, repeated by their weights.
func readRules() map[string][][]item {
	rules := map[string][][]item{}
	eachLine(rulesText, func(header, fields []string) {
		weight := 1
		if number, err := strconv.Atoi(fields[0]); err == nil {
			weight, fields = number, fields[1:]
		}
		items := make([]item, len(fields))
		for i, field := range fields {
			items[i] = readItem(field)
			items[i].head = items[i].head || len(fields) == 1
		}
		for range weight {
			rules[header[0]] = append(rules[header[0]], items)
		}
	})
	return rules
}

func readItem(field string) item {
	var it item
	for len(field) > 1 && field[0] == '?' {
		field = field[1:]
		it.halvings++
	}
	field, it.head = strings.CutPrefix(field, "^")
	field, it.rel, _ = strings.Cut(field, ">")
	it.source, it.form, _ = strings.Cut(field, "+")
	return it
}

// Generator writes sentences.
type Generator struct {
	rules   map[string][][]item
	lists   map[string]List
	phrases map[string][]phrase
	random  *rand.Rand
}

// New returns a generator that borrows words and phrases from treebank, so that
// its sentences are as varied as real ones.
func New(treebank []parse.Tree, random *rand.Rand) *Generator {
	return &Generator{readRules(), Lists(), harvest(treebank), random}
}

// Generate expands a rule, such as Statement or Question, into a tree.
func (g *Generator) Generate(rule string) parse.Tree {
	return g.expand(item{source: rule}).tree()
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func (g *Generator) expand(it item) phrase {
	if alternatives, ok := g.rules[it.source]; ok {
		return g.combine(pick(g.random, alternatives), it.form)
	}
	if list, ok := g.lists[it.source]; ok {
		return word(pick(g.random, list.Words), list.Tag).inflected(it.form)
	}
	if phrases, ok := g.phrases[it.source]; ok {
		return pick(g.random, phrases).inflected(it.form)
	}
	if words, tag, ok := strings.Cut(it.source, "/"); ok {
		return word(pick(g.random, strings.Split(words, "|")), parse.TagNamed(tag)).inflected(it.form)
	}
	if it.source == "%coined" {
		return word(g.coin(), parse.Propn)
	}
	if len(it.source) > 1 {
		panic("grammar: nothing is named " + it.source)
	}
	return word(it.source, parse.Punct)
}

// coin makes up the name of a program, which no lexicon will know.
func (g *Generator) coin() string {
	const letters = "aabccddeeffghiikllmmnnoopprrsssttuvwxyz"
	name := make([]byte, 2+g.random.IntN(6))
	for i := range name {
		name[i] = pick(g.random, []byte(letters))
	}
	return string(name)
}

func (g *Generator) combine(items []item, form string) phrase {
	var whole phrase
	var dependents []int
	for _, it := range items {
		if g.random.IntN(1<<it.halvings) != 0 {
			continue
		}
		if it.form == "*" {
			it.form = form
		}
		head := whole.add(g.expand(it))
		if it.head {
			whole.head = head
			continue
		}
		dependents = append(dependents, head)
		if w := &whole.words[head]; it.rel == "" {
			w.Rel = usualRel[w.Tag]
		} else {
			w.Rel = parse.RelNamed(it.rel)
		}
	}
	for _, dependent := range dependents {
		whole.words[dependent].Head = whole.head
	}
	return whole
}

var usualRel = map[parse.Tag]parse.Rel{
	parse.Adj: parse.Amod, parse.Adp: parse.CaseRel, parse.Adv: parse.Advmod, parse.Aux: parse.AuxRel,
	parse.Cconj: parse.Cc, parse.Det: parse.DetRel, parse.Noun: parse.Compound, parse.Num: parse.Nummod,
	parse.Part: parse.Mark, parse.Pron: parse.Nsubj, parse.Propn: parse.Compound, parse.Punct: parse.PunctRel,
	parse.Sconj: parse.Mark, parse.Verb: parse.Amod,
}
