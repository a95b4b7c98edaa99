package mlf

import (
	"slices"
	"strings"

	"quoth/internal/lang/parse"
	"quoth/internal/lang/token"
)

// Sort is the sort of thing that fills a question's gap.
type Sort uint8

const (
	NoSort      Sort = iota // no phrase answers: "How do I ...?", "What does it do?"
	SortThing               // any phrase may
	SortPerson              // or a role, or a body of people
	SortTime                // or the condition on which something happens
	SortPlace               // or a path
	SortReason              // a cause or a purpose
	SortCount               // "how many"
	SortMeasure             // "how long", "what size"
	SortDefault             // a default value
	SortKind                // "what kind of"
	SortName                // what something is called
	SortEntry               // an option, a function or the like
	SortMeaning             // a definition
)

// focusSorts lists the nouns that name a sort. The first list that has the focus counts.
var focusSorts = [...]struct {
	list string
	sort Sort
}{
	{"time-noun", SortTime}, {"measure", SortMeasure}, {"reason-noun", SortReason}, {"kind", SortKind},
	{"place", SortPlace}, {"someone", SortPerson}, {"name", SortName},
}

// sortTraits says which trait of a sentence promises a sort.
var sortTraits = map[Sort]Traits{
	SortPerson: HasName, SortTime: HasTime, SortPlace: HasPlace, SortReason: HasReason,
	SortCount: HasQuantity, SortMeasure: HasQuantity, SortDefault: StatesDefault,
}

// describeGap notes the words that open the gap, and the sort that they ask for.
func (b *builder) describeGap(q *Question, f framing) {
	q.Asking, q.FocusAt = absent, absent
	if b.len() > 0 && b.nodes[f.start].is(wh) {
		q.Asking = int(f.start)
	}
	if kinds[q.Asks].sort != NoSort {
		q.FocusAt = int(b.focusOf(q))
	}
	if q.Sort = b.sortOf(q); q.Focus == "" && q.Sort != SortMeaning {
		q.Focus = b.wordAt(int32(q.FocusAt))
	}
	q.Wants = kinds[q.Asks].wants | sortTraits[q.Sort]
}

// focusOf returns the noun that names the gap's type: that of "which port", "what
// kind of port" and "what is the port". It goes by tags, which are surer than the tree.
func (b *builder) focusOf(q *Question) int32 {
	if b.gap != absent && !b.nodes[b.gap].is(wh) && !b.lists.Has("kind", b.nodes[b.gap].word) {
		return b.gap
	}
	asking := b.wordAt(int32(q.Asking))
	start := int32(q.Asking) + 1
	switch {
	case q.Asks == AsksHowMany:
		start++
	case asking != "what" && asking != "which" && asking != "whose":
		return absent
	case b.wordAt(start) == "be":
		focus, _ := b.nounsFrom(start + 1)
		return focus
	}
	focus, end := b.nounsFrom(start)
	if b.wordAt(end) == "of" && (end == start || b.lists.Has("kind", b.wordAt(focus))) {
		focus, _ = b.nounsFrom(end + 1)
	}
	return focus
}

// nounsFrom returns the last noun of the phrase that starts at word i, and the word after that phrase.
func (b *builder) nounsFrom(i int32) (noun, end int32) {
	for noun = absent; i < b.len(); i++ {
		switch n := &b.nodes[i]; {
		case n.isNoun():
			noun = i
		case n.tag == parse.Adj, n.tag == parse.Num, n.word == "-", n.word == "'s", n.tag == parse.Det && noun == absent:
		default:
			return noun, i
		}
	}
	return noun, i
}

func (b *builder) sortOf(q *Question) Sort {
	asking, focus := int32(q.Asking), b.wordAt(int32(q.FocusAt))
	switch sort := kinds[q.Asks].sort; {
	case q.Asks == AsksKeywords && b.hasWord("default"):
		return SortDefault
	case q.Asks == AsksHowMany && b.wordAt(asking+1) != "many":
		return SortMeasure
	case sort != SortThing && sort != SortMeaning:
		return sort
	case b.wordAt(asking+1) == "happen" || q.FocusAt == absent && b.endsInDo():
		return NoSort
	case sort == SortMeaning && !b.asksForInstance(asking):
		return sort
	case q.Asks == AsksWhich && b.lists.Has("entry", focus):
		return SortEntry
	case b.hasWord("default"):
		return SortDefault
	case focus == "number" && b.wordAt(int32(q.FocusAt)+1) == "of":
		return SortCount
	case b.lists.Has("kind", b.wordAt(asking+1)):
		return SortKind
	case b.root != absent && b.nodes[b.root].isVerb() && b.nodes[b.root].is(naming):
		return SortName
	}
	for _, named := range focusSorts {
		if b.lists.Has(named.list, focus) {
			return named.sort
		}
	}
	return SortThing
}

func (b *builder) hasWord(word string) bool {
	return slices.ContainsFunc(b.nodes, func(n node) bool { return n.word == word })
}

// endsInDo goes by the words, since the parser loses its way in "What does set -e do?"
func (b *builder) endsInDo() bool {
	last := b.len() - 1
	if b.tagAt(last) == parse.Punct {
		last--
	}
	return b.wordAt(last) == "do" || b.wordAt(b.root) == "do" && b.nodes[b.root].isVerb()
}

// asksForInstance tells "What is an example of it?" and "What was its name?" from "What is a daemon?"
func (b *builder) asksForInstance(asking int32) bool {
	if asking == absent || b.wordAt(asking+1) != "be" {
		return false
	}
	return asking > 0 || b.wordAt(asking+2) == "the" && b.wordAt(b.len()-2) != "for" || b.lists.Has("instance", b.wordAt(asking+2)) ||
		b.hasWord("'s") || b.hasWord("of") || strings.EqualFold(b.words[asking+1].Text, "was")
}

// findNames lists the words that name one particular thing by their spelling: code,
// and capitals that do not merely open a sentence or fill a shouted question.
func (b *builder) findNames() (names []int) {
	capitals, words := 0, 0
	for _, w := range b.words {
		if w.Kind == token.Word {
			if words++; w.Text != token.Fold(w.Text) {
				capitals++
			}
		}
	}
	for i, w := range b.words {
		opens := i == 0 || strings.Contains(".?!:", b.words[i-1].Text)
		isCapitalised := w.Kind == token.Word && len(w.Text) > 1 && w.Text[0] <= 'Z' && (!opens || isCapitals(w.Text))
		if w.Kind == token.Name || isCapitalised && !b.nodes[i].is(function) && capitals < words {
			names = append(names, i)
		}
	}
	return names
}
