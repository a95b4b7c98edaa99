package parse

import (
	"errors"
	"strings"
	"sync"

	"quoth/internal/lang/token"
)

// Magic begins a model. Six sections follow, each after its length in four
// bytes, low byte first: the Lexicon, the Rules, and the tables for tags, second
// thoughts on tags, moves and relations. A table is its unit, in four bytes,
// then its rows and TablePadding.
const Magic = "quoth parser 1\n"

// Model is a tagger, lemmatiser and parser. It is safe for concurrent use.
type Model struct {
	lexicon                   Lexicon
	rules                     Rules
	tags, retags, moves, rels table
}

// ErrBadModel is returned by Load for anything but a whole model of this version.
var ErrBadModel = errors.New("not a parser model of this version")

// Load returns the model in data, which is used in place.
func Load(data string) (*Model, error) {
	rest, ok := strings.CutPrefix(data, Magic)
	var sections [6]string
	for i := range sections {
		if !ok || len(rest) < 4 || int(load32(rest, 0)) > len(rest)-4 {
			return nil, ErrBadModel
		}
		end := 4 + int(load32(rest, 0))
		sections[i], rest = rest[4:end], rest[end:]
	}
	m := &Model{lexicon: Lexicon(sections[0]), rules: Rules(sections[1])}
	ok = rest == "" && m.lexicon.valid() &&
		m.tags.load(sections[2], TagClasses) && m.retags.load(sections[3], TagClasses) &&
		m.moves.load(sections[4], MoveCount) && m.rels.load(sections[5], RelCount)
	if !ok {
		return nil, ErrBadModel
	}
	return m, nil
}

// MustLoad is Load for a model that is embedded in the program.
func MustLoad(data string) *Model {
	m, err := Load(data)
	if err != nil {
		panic(err)
	}
	return m
}

// WithoutRules returns m without its rules of attachment, to measure them.
func (m *Model) WithoutRules() *Model {
	plain := *m
	plain.rules = ""
	return &plain
}

var analyses = sync.Pool{New: func() any { return new(Analysis) }}

// Parse analyses one sentence. Each of terms, which must be in order, is parsed
// as a single noun unless it plainly holds the sentence's verb; Tree.Terms lists
// those that were. The tree has one root, unless there are no tokens.
func (m *Model) Parse(tokens []token.Token, terms []Term) Tree {
	return m.ParseInto(make([]Word, len(tokens)), tokens, terms)
}

// ParseInto is Parse into the Words of a tree that the caller no longer needs.
func (m *Model) ParseInto(spare []Word, tokens []token.Token, terms []Term) Tree {
	tree := Tree{Words: spare[:0]}
	for i := range tokens {
		tree.Words = append(tree.Words, Word{Token: tokens[i], OtherHead: NoHead})
	}
	a, _ := analyses.Get().(*Analysis)
	defer analyses.Put(a)
	root := NoHead
	for start := 0; start < len(tokens); {
		end := start + chunkLength(tokens[start:])
		words := tree.Words[start:end]
		a.Start(m.lexicon, tokens[start:end])
		m.tag(a)
		count := 0
		for count < len(terms) && terms[count].Start < end {
			count++
		}
		tree.Terms, terms = m.collapse(a, words, start, terms[:count], tree.Terms), terms[count:]
		m.link(a)
		m.retag(a)
		m.record(a, words)
		m.attach(a, words)
		reuniteStranded(words)
		root = joinChunk(words, start, root)
		start = end
	}
	return tree
}

// chunkLength returns how many of tokens to parse together: all of them, or as
// many as fit and end at punctuation.
func chunkLength(tokens []token.Token) int {
	if len(tokens) <= MaxChunk {
		return len(tokens)
	}
	for end := MaxChunk; end > MaxChunk/2; end-- {
		if last := tokens[end-1].Text; last == "," || last == ";" || last == "." {
			return end
		}
	}
	return MaxChunk
}

func (m *Model) record(a *Analysis, words []Word) {
	for i := uint8(margin); i < a.end; i++ {
		n := &a.nodes[i]
		word := &words[n.source]
		word.Tag, word.Rel, word.Lemma, word.Head = n.tag, n.rel, m.lexicon.lemma(n), NoHead
		if n.head != none {
			word.Head = a.nodes[n.head].source
			if n.rel == Root {
				word.Rel = Dep
			}
		}
	}
}

// joinChunk makes the heads of a chunk count from the start of the sentence,
// and hangs it from the root of the first chunk, which it returns.
func joinChunk(words []Word, offset, root int) int {
	for i := range words {
		word := &words[i]
		if word.OtherHead != NoHead {
			word.OtherHead += offset
		}
		switch {
		case word.Head != NoHead:
			word.Head += offset
		case offset == 0:
			root = i
		default:
			word.Head, word.Rel = root, Parataxis
		}
	}
	return root
}
