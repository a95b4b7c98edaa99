package parse

import (
	"math/bits"

	"quoth/internal/lang/token"
)

const (
	// MaxChunk is the most tokens that are parsed together.
	MaxChunk = 200

	maxFeatures = 128
	margin      = 3 // blank nodes on each side of the words, so that features need no bounds tests
	none        = 0 // the index of a blank node
)

// node is one word under analysis. Its hashes are the atoms that features are made of.
type node struct {
	folded string
	entry  Entry
	stem   stem
	ending ending
	source int // index of the token

	tag, otherTag Tag // otherTag is the runner-up, or tag if there is no doubt
	sure          bool
	rel           Rel

	// Indices of nodes. They fit a byte, and a byte indexes Analysis.nodes unchecked.
	head, left, left2, right, right2 uint8
	first                            uint8 // the first word of the phrase that this one heads
	nextHead, nextVerb               uint8 // the head of the coming noun phrase; the coming verb
	marker                           uint8 // its preposition, subordinator or conjunction
	lead                             uint8 // how clearly the parser chose between a noun and a deeper head for it

	word, shape, readings, lemma, class uint64
	coarse, fine, guess                 uint64 // the tag; with its form or function word; with the runner-up
	relHash, leftRels, rightRels        uint64
}

// Analysis is the working state of one sentence: first its words are tagged,
// left to right, then moves link them. A Model drives it with learned weights;
// training drives it with the right answers at hand.
type Analysis struct {
	nodes    [256]node
	end      uint8 // one past the last word
	stack    [256]uint8
	depth    uint8 // of the top of the stack, which rests on blank nodes
	next     uint8 // the first word that is not yet on the stack
	features [maxFeatures]Feature
}

// at marks an atom with the role that it plays in a feature, from 0 to 63.
// A feature is then a plain sum of atoms.
func at(role int, atom uint64) uint64 { return bits.RotateLeft64(atom, role) }

var blank = node{
	word: hash("<word>"), shape: hash("<shape>"), readings: hash("<readings>"), lemma: hash("<lemma>"),
	class: hash("<class>"), coarse: hash("<coarse>"), fine: hash("<fine>"), guess: hash("<guess>"),
	relHash: hash("<rel>"), leftRels: hash("<left>"), rightRels: hash("<right>"), lead: 0xff,
}

// Start begins the analysis of at most MaxChunk tokens.
func (a *Analysis) Start(lexicon Lexicon, tokens []token.Token) {
	a.setLength(len(tokens))
	for i := range tokens {
		n := &a.nodes[margin+i]
		*n = blank
		n.source = i
		lexicon.describe(n, tokens, i)
	}
}

func (a *Analysis) setLength(words int) {
	a.end = uint8(margin + words)
	for i := range uint8(margin) {
		a.nodes[i], a.nodes[a.end+i] = blank, blank
	}
}

// Len returns the number of words.
func (a *Analysis) Len() int { return int(a.end) - margin }

// Word returns the tag, head and relation that the i-th word has so far.
func (a *Analysis) Word(i int) (tag Tag, head int, rel Rel) {
	n := &a.nodes[margin+i]
	return n.tag, max(int(n.head)-margin, NoHead), n.rel
}

func (a *Analysis) keep(features []Feature) []Feature {
	return a.features[:copy(a.features[:], features)]
}

// describe fills in what the spelling of tokens[i] tells.
func (l Lexicon) describe(n *node, tokens []token.Token, i int) {
	t := &tokens[i]
	n.shape = scramble(shapeOf(t.Text)<<3 | uint64(t.Kind))
	if t.Kind == token.Name || t.Kind == token.Ideograph {
		n.folded, n.tag, n.sure = t.Text, Propn, true
		n.word = hash("<name>")
		n.shape, n.lemma, n.class, n.readings = n.word, n.word, n.word, n.word
		return
	}
	n.folded = token.Fold(t.Text)
	switch {
	case t.Kind == token.Number:
		n.word = n.shape + scramble(uint64(min(len(t.Text), 5)))
	case t.Text == "-" && i > 0 && i+1 < len(tokens) && tokens[i-1].End == t.Start && t.End == tokens[i+1].Start:
		n.word = hash("<hyphen>")
	default:
		n.word = hash(plainPunctuation(n.folded))
		n.entry = l.find(n.word)
	}
	n.lemma = n.word
	class := n.entry.Class
	if class != 0 && class < TagCount {
		n.tag, n.sure = Tag(class), true
	}
	if kind, length := endingOf(n.folded); kind != bare && t.Kind == token.Word {
		reading := VerbReading
		if kind == endsS {
			reading = NounReading
		}
		n.ending, n.stem = kind, l.stemOf(n.folded[:len(n.folded)-length], kind, reading)
		if n.stem.Readings != 0 {
			n.lemma, class = scramble(extend(extend(hashStart, n.stem.kept), n.stem.added)), n.stem.Class
		}
	}
	if n.entry.Class == IrregularClass {
		n.ending, n.lemma = irregularPast, hash(token.Base(n.folded))
	}
	n.class = scramble(1<<20 | uint64(class))
	n.readings = scramble(1<<24 | uint64(n.entry.Readings)<<16 | uint64(n.stem.Readings&0xf)<<8 | uint64(n.ending))
	if n.sure {
		n.readings = scramble(1<<25 | uint64(n.tag))
	}
}

// plainPunctuation maps typeset marks to those that the treebank mostly has.
func plainPunctuation(text string) string {
	switch text {
	case "“", "”", "``", "''":
		return `"`
	case "—", "–", "--":
		return "-"
	case "…":
		return "..."
	}
	return text
}

// shapeOf sums up the kinds of character in text, and that of its first.
func shapeOf(text string) uint64 {
	var first, rest uint64
	for i := range len(text) {
		kind := uint64(8)
		switch c := text[i]; {
		case 'a' <= c && c <= 'z', c >= 0x80:
			kind = 1
		case 'A' <= c && c <= 'Z':
			kind = 2
		case '0' <= c && c <= '9':
			kind = 4
		}
		if i == 0 {
			first = kind
		} else {
			rest |= kind
		}
	}
	return first<<4 | rest
}
