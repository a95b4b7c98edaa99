// Package parse tags tokens and links them into a labelled dependency tree in
// the style of Universal Dependencies. Every input gets a tree.
package parse

import "quoth/internal/lang/token"

// Tag is a universal part of speech.
type Tag uint8

// Rel is a dependency relation.
type Rel uint8

// NoHead is the Head of a root, and the OtherHead of a word with one reading.
const NoHead = -1

// Word is a token with its analysis.
type Word struct {
	token.Token
	Lemma     string
	Tag       Tag
	Rel       Rel
	Head      int // index of the governing word
	OtherHead int // a second plausible governor, kept for the proof to choose
}

// Term is a multi-word term: the tokens [Start, End), headed by the last.
type Term struct{ Start, End int }

// Tree is an analysed sentence. Words[i] is the i-th token that was parsed.
type Tree struct {
	Words []Word
	Terms []Term
}

// Tokens returns the tokens that were parsed.
func (t Tree) Tokens() []token.Token {
	tokens := make([]token.Token, len(t.Words))
	for i := range t.Words {
		tokens[i] = t.Words[i].Token
	}
	return tokens
}
