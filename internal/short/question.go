package short

import (
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

// shape says where the gap lies in the question's clause.
type shape uint8

const (
	gapIsSubject    shape = iota // "Who wrote it?"
	gapIsFronted                 // "What does it print?"
	gapIsComplement              // "What is the port?"
	gapInPlace                   // "It prints what?"
	gapHasMarker                 // "On which port does it listen?"
)

// link says which word of the question a word of the sentence repeats.
type link uint8

const (
	linkNone link = iota
	linkStop
	linkContent
	linkAfterGap
	linkLast
	linkBeforeGap
	linkVerb
	linkFocus
)

// gap is what a question leaves open.
type gap struct {
	*phrase.Tree
	wants mlf.Sort
	shape shape
	// Words of the question, or phrase.None.
	asking, focus, verb, marker int
	isNegative                  bool
	stems                       []linear.Key
	links                       []link
}

func readGap(q Asked) *gap {
	g := &gap{
		Tree: q.Tree, wants: q.Question.Sort,
		asking: q.Question.Asking, focus: q.Question.FocusAt, verb: phrase.None, marker: phrase.None,
	}
	for i := range g.Words {
		g.isNegative = g.isNegative || g.Is(i, phrase.Negation|phrase.Denial)
	}
	end := g.asking + 1 // the word after the asking phrase
	if g.Lemma(g.asking) == "how" {
		end++
	}
	if g.Lemma(g.asking+1) != "be" {
		end = max(end, g.focus+1)
	}
	g.findShape(end)
	g.findLinks(end)
	return g
}

// wantsNumber is true of a count and of "how long", but not of "what size".
func (g *gap) wantsNumber() bool { return g.wants == mlf.SortCount || g.Lemma(g.asking) == "how" }

func (g *gap) findShape(end int) {
	for i := range g.Words {
		if g.Tag(i) == parse.Verb && (g.verb == phrase.None || i == g.Root) {
			g.verb = i
		}
	}
	last := len(g.Words) - 1
	if g.IsPunct(last) {
		last--
	}
	if g.Tag(g.asking-1) == parse.Adp {
		g.marker = g.asking - 1
	} else if g.Tag(last) == parse.Adp {
		g.marker = last
	}
	switch {
	case g.asking > 2 && g.Lemma(g.asking-1) != "," && g.Lemma(g.asking-2) != ",":
		g.shape = gapInPlace
	case g.marker != phrase.None:
		g.shape = gapHasMarker
	case g.Tag(end) != parse.Aux || g.Tag(end+1) == parse.Verb || g.Tag(end+1) == parse.Adv:
		g.shape = gapIsSubject
	case g.Lemma(end) == "be" && g.verb != g.Root:
		g.shape = gapIsComplement
	default:
		g.shape = gapIsFronted
	}
}

func (g *gap) findLinks(end int) {
	g.stems, g.links = make([]linear.Key, len(g.Words)), make([]link, len(g.Words))
	before, after, last := phrase.None, phrase.None, phrase.None
	for i := range g.Words {
		g.stems[i] = stem(g.Tree, i)
		if g.IsPunct(i) {
			continue
		}
		if g.links[i] = linkStop; token.IsStop(g.Lemma(i)) {
			continue
		}
		g.links[i], last = linkContent, i
		if i < g.asking {
			before = i
		} else if i >= end && after == phrase.None {
			after = i
		}
	}
	for offset, i := range [...]int{after, last, before, g.verb, g.focus} {
		if i != phrase.None {
			g.links[i] = linkAfterGap + link(offset)
		}
	}
}

// stemLength is how much of two plain words must agree for them to count as one.
const stemLength = 6

// stem stands in for token.Key, which is too slow to run on every word of every result.
func stem(t *phrase.Tree, i int) linear.Key {
	lemma := t.Lemma(i)
	if t.Words[i].Kind == token.Word && len(lemma) > 3 {
		if last := lemma[len(lemma)-1]; last == 's' || last == 'e' {
			lemma = lemma[:len(lemma)-1]
		}
		lemma = lemma[:min(len(lemma), stemLength)]
	}
	return linear.Word(lemma)
}
