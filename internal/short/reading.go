package short

import (
	"quoth/internal/lang"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
	"quoth/internal/linear"
)

// reading is a parsed sentence, aligned with a question.
type reading struct {
	*phrase.Tree
	language *lang.Language
	gap      *gap
	// For each word: how it repeats the question, and which word of it.
	links []link
	asked []int
	// matches[i] counts the words before i that repeat a content word.
	matches []int
	// focus and verb repeat those words of the question, or are phrase.None.
	focus, verb int
	words       []wordKeys
	contexts    contexts

	candidates []candidate
	lengths    []uint64 // by first word, a bit for each length that is a candidate
}

// wordKeys are the facts about a word that features are made of.
type wordKeys struct {
	lemma linear.Key
	form  linear.Key // its tag and spelling or, for a function word, itself
	link  linear.Key
	sense linear.Key // its category in WordNet, such as persons or places
}

// contexts are the facts about the question that features are joined with.
type contexts struct{ wants, shape, both []linear.Key }

func read(language *lang.Language, g *gap, s Sentence) *reading {
	count := len(s.Tree.Words)
	r := &reading{
		Tree: s.Tree, language: language, gap: g, focus: phrase.None, verb: phrase.None,
		links: make([]link, count), asked: make([]int, count), matches: make([]int, count+1),
		words: make([]wordKeys, count), lengths: make([]uint64, count), candidates: make([]candidate, 0, 3*count),
	}
	for i := range count {
		r.align(i, i < len(s.Matched) && s.Matched[i])
		r.matches[i+1] = r.matches[i]
		if r.links[i] >= linkContent {
			r.matches[i+1]++
		}
		r.words[i] = wordKeys{
			lemma: linear.Word(r.Lemma(i)), form: r.form(i), link: linear.Key(r.links[i]),
			sense: linear.Key(language.Parser.Entry(r.Lemma(i)).Class),
		}
	}
	both := []linear.Key{linear.Key(1).And(linear.Key(g.wants)), linear.Key(2).And(linear.Key(g.shape))}
	r.contexts = contexts{wants: both[:1], shape: both[1:], both: both}
	return r
}

func (r *reading) align(i int, isMatched bool) {
	r.asked[i] = phrase.None
	own := stem(r.Tree, i)
	for j, asked := range r.gap.stems {
		if asked == own && r.gap.links[j] > r.links[i] {
			r.links[i], r.asked[i] = r.gap.links[j], j
		}
	}
	switch {
	case r.links[i] == linkNone && isMatched && r.Tag(i) == parse.Verb:
		r.links[i] = linkContent // only a verb: a noun that stands for the question's may be the answer
	case r.links[i] == linkFocus && r.focus == phrase.None:
		r.focus = i
	case r.links[i] == linkVerb && r.verb == phrase.None:
		r.verb = i
	}
}

func (r *reading) form(i int) linear.Key {
	switch w := &r.Words[i]; {
	case r.Is(i, phrase.Calendar):
		return 100 + linear.Key(w.Kind)
	case r.Is(i, phrase.Number):
		return 110 + linear.Key(w.Kind)
	case isPath(w.Text):
		return 120
	case w.Kind == token.Name:
		return 121
	case !r.IsContent(i):
		return linear.Word(r.Lemma(i))
	default:
		return linear.Key(w.Tag)*2 + linear.Flag(r.isCapitalised(i))
	}
}

// at returns the keys of word i, which may lie outside the sentence.
func (r *reading) at(i int) wordKeys {
	if !r.Holds(i) {
		return wordKeys{lemma: 99, form: 99, link: 99}
	}
	return r.words[i]
}

// matchesIn counts the words of [first, last] that repeat a content word of the question.
func (r *reading) matchesIn(first, last int) int {
	count := len(r.Words)
	return r.matches[min(max(last+1, 0), count)] - r.matches[min(max(first, 0), count)]
}

// nearest returns the first word from i on, in steps of step, that repeats a content word.
func (r *reading) nearest(i, step int) int {
	for ; r.Holds(i); i += step {
		if r.links[i] >= linkContent {
			return i
		}
	}
	return phrase.None
}

// maxPath is the longest path through the tree that is told from any other.
const maxPath = 3

// path returns the relations on the way from one word to another, and their number.
func (r *reading) path(from, to int) (key linear.Key, length int) {
	if to == phrase.None {
		return 0, -1
	}
	for ; from != phrase.None && !r.Covers(from, to); from = r.Head(from) {
		key, length = key.And(linear.Key(r.Rel(from))), length+1
	}
	for ; to != phrase.None && to != from; to = r.Head(to) {
		key, length = key.And(100+linear.Key(r.Rel(to))), length+1
	}
	if length > maxPath {
		key = 1
	}
	return key, length
}
