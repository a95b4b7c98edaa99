// Package terms extracts a site's multi-word terms, with their variants and
// acronyms, from statistics and markup. It runs before the parser, so it knows a
// noun phrase by the small words around it.
package terms

import (
	"encoding/binary"
	"slices"
	"strings"

	"quoth/internal/lang/mlf"
	"quoth/internal/lang/token"
)

// maxWords is the length of the longest phrase that is counted.
const maxWords = 5

// Counter gathers the evidence for terms, a page at a time. The zero value is
// ready. Give each goroutine its own.
type Counter struct {
	words map[string]*word

	// The page in hand.
	used               []*word
	phrases, sightings []byte

	// The sentence in hand. Every slice is indexed by token.
	tokens       []token.Token
	keys         []string
	line         []*word
	text, joined []byte
	// isCredit is set if it names people, and isProse if it has the small words that a command lacks.
	isCredit, isProse bool
}

// Stand-ins for tokens that are not words. Their counts are never changed.
var (
	pauseWord = &word{class: pause}
	otherWord = &word{}
)

// Add counts one sentence. keys[i] is the token.Key of tokens[i], and marked
// holds the byte ranges that the markup presents as terms.
func (c *Counter) Add(tokens []token.Token, keys []string, marked []token.Span) {
	c.tokens, c.keys, c.line = tokens, keys, c.line[:0]
	c.isCredit, c.isProse = false, false
	for i, t := range tokens {
		w := c.wordOf(i)
		c.line = append(c.line, w)
		c.isCredit = c.isCredit || w.is(credit) || w == otherWord && len(t.Text) > 1 && strings.Contains(t.Text[1:], "@")
		c.isProse = c.isProse || w.is(plain) && len(t.Text) > 1
	}
	for i, w := range c.line {
		if w.is(content) {
			c.noteUsage(i)
		}
		if c.isTermWord(i) {
			c.countFrom(i)
			if c.at(i - 1).is(determiner | preposition) {
				c.readNounPhrase(i)
			}
		} else if tokens[i].Text == "(" {
			c.readAcronym(i)
		}
	}
	for _, span := range marked {
		c.readMarked(span)
	}
}

func (c *Counter) wordOf(i int) *word {
	t := &c.tokens[i]
	if t.Kind != token.Word {
		if len(t.Text) == 1 && strings.Contains(".,;:)?", t.Text) {
			return pauseWord
		}
		return otherWord
	}
	w := c.words[t.Text]
	if w == nil {
		if c.words == nil {
			c.words = map[string]*word{}
		}
		w = &word{key: strings.Clone(c.keys[i]), hash: hashOf(c.keys[i]), folded: hashOf(token.Fold(t.Text)), class: classify(t.Text)}
		c.words[strings.Clone(t.Text)] = w
	}
	return w
}

func (c *Counter) at(i int) *word {
	if i < 0 || i >= len(c.line) {
		return pauseWord
	}
	return c.line[i]
}

func (c *Counter) isHyphen(i int) bool {
	return i >= 0 && i < len(c.line) && c.line[i] == otherWord && mlf.JoinsWords(c.tokens, i)
}

// isTermWord admits a small word only inside a hyphenated one: "built-in".
func (c *Counter) isTermWord(i int) bool {
	w := c.at(i)
	return w.is(content) || w.key != "" && (c.isHyphen(i-1) || c.isHyphen(i+1))
}

// next returns the word after token i, across a hyphen.
func (c *Counter) next(i int) int {
	if c.isHyphen(i + 1) {
		return i + 2
	}
	return i + 1
}

func (c *Counter) noteUsage(i int) {
	w, before, after := c.line[i], c.at(i-1), c.at(i+1)
	if w.count++; w.count == 1 {
		c.used = append(c.used, w)
	}
	switch {
	case before.is(verbal) && !before.is(preposition), after.is(determiner):
		w.asVerb++
	case before.is(determiner|preposition) && !after.is(content), after.is(closer) && before.is(content):
		w.asNoun++
	}
}

// countFrom counts the phrases that start at a word. One preposition may stand
// inside, for the sake of a maintainer's "table of contents".
func (c *Counter) countFrom(start int) {
	hash, bridged := extend(0, c.line[start].hash), false
	for i, length := c.next(start), 2; length <= maxWords; i, length = c.next(i), length+1 {
		w := c.at(i)
		hash = extend(hash, w.hash)
		switch {
		case c.isTermWord(i):
			c.phrases = binary.LittleEndian.AppendUint64(c.phrases, hash)
		case !bridged && (w.key == "of" || w.key == "in"):
			bridged = true
		default:
			return
		}
	}
}

// readNounPhrase takes the run of words after a determiner or a preposition.
func (c *Counter) readNounPhrase(start int) {
	last, length := start, 1
	for c.isTermWord(c.next(last)) {
		last, length = c.next(last), length+1
	}
	opener, head, after := c.at(start-1), c.line[last], c.at(last+1)
	isGerund := opener.is(preposition) && strings.HasSuffix(c.tokens[start].Text, "ing")
	if length < 2 || length > maxWords || isGerund || c.isHyphen(start-2) || c.isName(start, last+1) || opener.is(singular) && head.is(plural) {
		return
	}
	mayBeClause := c.at(start-2).is(subordinator|pause) && head.is(plural) && opener.is(determiner)
	isEnclosed := after.is(closer) && after.key != "and" && after.key != "or" ||
		after.is(pause|closer|preposition) && !mayBeClause
	c.sight(start, last+1, sighting{isEnclosed: isEnclosed})
}

func (c *Counter) readMarked(span token.Span) {
	start := 0
	for start < len(c.tokens) && c.tokens[start].Start < span.Start {
		start++
	}
	end, length := start, 0
	for ; end < len(c.tokens) && c.tokens[end].End <= span.End; end++ {
		switch w := c.line[end]; {
		case c.isTermWord(end) || w.key == "of":
			length++
		case !c.isHyphen(end):
			return
		}
	}
	// Emphasis also sets off a command's arguments, as in "mount olddir newdir" and "FILE PATTERN".
	if length >= 2 && length <= maxWords && c.isTermWord(start) && c.isTermWord(end-1) && c.isProse && !c.isName(start, end) &&
		slices.ContainsFunc(c.tokens[start:end], func(t token.Token) bool { return t.Text != strings.ToUpper(t.Text) }) {
		c.sight(start, end, sighting{isDeclared: true})
	}
}

// isName reports whether tokens[start:end] are capitalised words in a sentence that gives credit.
func (c *Counter) isName(start, end int) bool {
	return c.isCredit && !slices.ContainsFunc(c.tokens[start:end], func(t token.Token) bool { return t.Kind == token.Word && capitals(t.Text) == 0 })
}

// sight records tokens[start:end] as a possible term.
func (c *Counter) sight(start, end int, s sighting) {
	c.text, c.joined = c.text[:0], c.joined[:0]
	for i := start; i < end; i++ {
		if i > start && c.tokens[i-1].End < c.tokens[i].Start {
			c.text = append(c.text, ' ')
		}
		c.text = append(c.text, c.tokens[i].Text...)
		if !c.isHyphen(i) {
			s.hash, c.joined = extend(s.hash, c.line[i].hash), append(append(c.joined, ' '), c.line[i].key...)
		}
	}
	s.text, s.keys = c.text, c.joined[1:]
	c.sightings = s.append(c.sightings)
}
