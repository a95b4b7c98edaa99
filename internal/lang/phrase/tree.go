// Package phrase reads a dependency tree as phrases: where each begins and
// ends, which word introduces it, and whether it names a time, place or reason.
package phrase

import (
	"slices"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// None is the index of a word that is not there. Methods that test a word accept it.
const None = parse.NoHead

// Tree is a parse with its phrases worked out. Words are named by their indexes.
type Tree struct {
	*Grammar
	Words []parse.Word
	Root  int
	nodes []node
}

type node struct {
	lemma       string
	class       Class
	first, last int
	children    []int
}

// Read works out the phrases of a tree.
func (g *Grammar) Read(tree parse.Tree) *Tree {
	words := tree.Words
	t := &Tree{Grammar: g, Words: words, Root: None, nodes: make([]node, len(words))}
	numbers := make([]int, 2*len(words))
	counts, children := numbers[:len(words)], numbers[len(words):]
	for i := range words {
		if head := words[i].Head; head != None {
			counts[head]++
		}
	}
	for i := range words {
		lemma := token.Fold(words[i].Lemma)
		t.nodes[i] = node{lemma: lemma, class: g.classify(&words[i], lemma), first: i, last: i, children: children[:0:counts[i]]}
		children = children[counts[i]:]
	}
	for i := range words {
		head := words[i].Head
		if head == None {
			t.Root = i
			continue
		}
		t.nodes[head].children = append(t.nodes[head].children, i)
		for ; head != None && (i < t.nodes[head].first || i > t.nodes[head].last); head = words[head].Head {
			n := &t.nodes[head]
			n.first, n.last = min(n.first, i), max(n.last, i)
		}
	}
	return t
}

// Holds reports whether i is the index of a word.
func (t *Tree) Holds(i int) bool { return i >= 0 && i < len(t.nodes) }

// Children returns the dependents of word i, in order.
func (t *Tree) Children(i int) []int {
	if !t.Holds(i) {
		return nil
	}
	return t.nodes[i].children
}

// First returns the first word of the phrase that i heads.
func (t *Tree) First(i int) int { return t.nodes[i].first }

// Last returns the last word of the phrase that i heads.
func (t *Tree) Last(i int) int { return t.nodes[i].last }

// Covers reports whether word i lies in the phrase of head.
func (t *Tree) Covers(head, i int) bool { return t.First(head) <= i && i <= t.Last(head) }

// Lemma returns the folded lemma of word i.
func (t *Tree) Lemma(i int) string {
	if !t.Holds(i) {
		return ""
	}
	return t.nodes[i].lemma
}

// Class returns the classes of word i.
func (t *Tree) Class(i int) Class {
	if !t.Holds(i) {
		return 0
	}
	return t.nodes[i].class
}

// Tag returns the part of speech of word i.
func (t *Tree) Tag(i int) parse.Tag {
	if !t.Holds(i) {
		return parse.X
	}
	return t.Words[i].Tag
}

// Rel returns the relation of word i to its head.
func (t *Tree) Rel(i int) parse.Rel {
	if !t.Holds(i) {
		return parse.Dep
	}
	return t.Words[i].Rel
}

// Head returns the word that governs word i.
func (t *Tree) Head(i int) int {
	if !t.Holds(i) {
		return None
	}
	return t.Words[i].Head
}

// Is reports whether word i is in any of the classes.
func (t *Tree) Is(i int, class Class) bool { return t.Class(i)&class != 0 }

// IsOneOf reports whether the lemma of word i is in a list of words between spaces.
func (t *Tree) IsOneOf(i int, list string) bool {
	lemma := t.Lemma(i)
	for start, at := 0, 0; at <= len(list); at++ {
		if at == len(list) || list[at] == ' ' {
			if at-start == len(lemma) && (lemma == "" || list[start] == lemma[0] && list[start:at] == lemma) {
				return true
			}
			start = at + 1
		}
	}
	return false
}

// In reports whether the lemma of word i is in one of the lexicon's lists.
func (t *Tree) In(i int, list string) bool { return t.words.Has(list, t.Lemma(i)) }

// Opens returns the length of the longest phrase of a list that starts at word i, or 0.
func (t *Tree) Opens(i int, list string) int {
	if !t.Holds(i) {
		return 0
	}
	return t.words.Phrase(list, func(offset int) string { return t.Lemma(i + offset) })
}

// Mentions reports whether any word has the lemma.
func (t *Tree) Mentions(lemma string) bool {
	return slices.ContainsFunc(t.nodes, func(n node) bool { return n.lemma == lemma })
}

// Has reports whether word i has any of the relations to its head.
func (t *Tree) Has(i int, rels ...parse.Rel) bool {
	return t.Holds(i) && slices.Contains(rels, t.Words[i].Rel)
}

// Child returns the first dependent of word i that has any of the relations.
func (t *Tree) Child(i int, rels ...parse.Rel) int {
	for _, child := range t.Children(i) {
		if t.Has(child, rels...) {
			return child
		}
	}
	return None
}

// Subject returns the grammatical subject of word i.
func (t *Tree) Subject(i int) int {
	return t.Child(i, parse.Nsubj, parse.NsubjPass, parse.Csubj, parse.NsubjOuter)
}

// Marker returns the preposition or conjunction that introduces the phrase of word i.
func (t *Tree) Marker(i int) int {
	for _, child := range t.Children(i) {
		if child < i && (t.Has(child, parse.CaseRel, parse.Mark) || t.Has(child, parse.Advmod) && t.IsOneOf(child, "when whenever where wherever")) {
			return child
		}
	}
	return None
}

// IsClause reports whether word i is a verb or the complement of a copula.
func (t *Tree) IsClause(i int) bool {
	return t.Tag(i) == parse.Verb || t.Tag(i) == parse.Aux || t.Child(i, parse.Cop) != None
}

// IsNoun reports whether word i is a common or proper noun.
func (t *Tree) IsNoun(i int) bool { return t.Tag(i) == parse.Noun || t.Tag(i) == parse.Propn }

// IsPassive reports whether word i is a verb in the passive voice.
func (t *Tree) IsPassive(i int) bool {
	return t.Tag(i) == parse.Verb && t.Child(i, parse.AuxPass, parse.NsubjPass) != None
}

// IsPunct reports whether word i is a mark of punctuation or a symbol.
func (t *Tree) IsPunct(i int) bool { return t.Holds(i) && t.Words[i].Kind == token.Punct }

// Negates reports whether word i is a negation, which the "not" of "not only" is not.
func (t *Tree) Negates(i int) bool {
	return t.Is(i, Negation) && !t.IsOneOf(i+1, "only just matter doubt")
}
