// Package token splits technical text into sentences and tokens, and reduces
// words to the keys under which documents and questions meet.
package token

// Span is the half-open byte range [Start, End) of a text.
type Span struct{ Start, End int }

// Kind is a token's broad class.
type Kind uint8

const (
	Word      Kind = iota // an ordinary word or clitic
	Number                // 5432, 2.10, 64kB
	Name                  // inline code, a flag, a path or an identifier: parsed like a noun
	Punct                 // punctuation and symbols
	Ideograph             // a run of a script that is written without spaces
)

// Token is a piece of a text. Text is always text[Start:End].
type Token struct {
	Text string
	Span
	Kind Kind
}
