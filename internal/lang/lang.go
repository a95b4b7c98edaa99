// Package lang joins a language's data to the algorithms that read it, in the one
// value that the packer and the engine share.
package lang

import (
	"strings"
	"sync"

	"quoth/internal/lang/english"
	"quoth/internal/lang/lexicon"
	"quoth/internal/lang/mlf"
	"quoth/internal/lang/parse"
	"quoth/internal/lang/phrase"
	"quoth/internal/lang/token"
)

// Language takes text from tokens to logical forms. It is safe for concurrent use.
type Language struct {
	Words   lexicon.Lexicon
	Parser  *parse.Model
	Logic   *mlf.Grammar
	Phrases *phrase.Grammar

	opposites func() map[[2]string]bool
}

var shared = sync.OnceValue(func() *Language {
	words := english.Words()
	return &Language{
		Words: words, Parser: parse.MustLoad(english.Parser),
		Logic: mlf.NewGrammar(words, english.Frames), Phrases: phrase.NewGrammar(words),
		opposites: sync.OnceValue(func() map[[2]string]bool { return pairsOfKeys(words.List("opposite")) }),
	}
})

// English returns English with the small parser. Package english/full has it with the large one.
func English() *Language { return shared() }

// Parse analyses a plain sentence, with no code and no terms.
func (l *Language) Parse(text string) parse.Tree {
	return l.Parser.Parse(token.Tokenize(text, nil), nil)
}

// Form returns the logical form of a sentence that stands alone.
func (l *Language) Form(tree parse.Tree) mlf.Form {
	return (&mlf.Discourse{Grammar: l.Logic}).Form(tree)
}

// Ask analyses a plain question, with no code and no terms.
func (l *Language) Ask(text string) mlf.Question { return l.Logic.Ask(l.Parse(text), mlf.Options{}) }

// AreOpposite reports whether two keys are a pair such as "enable" and "disable".
// Those occur in the same contexts, so a learned table takes them for the same.
func (l *Language) AreOpposite(a, b string) bool {
	return l.Undoes(a, b) || l.Undoes(b, a) || l.opposites()[[2]string{a, b}]
}

// Undoes reports whether a key is another with a prefix that reverses it, as in "unlock".
func (l *Language) Undoes(key, other string) bool {
	for _, prefix := range l.Words.List("reversing-prefix") {
		if rest, ok := strings.CutPrefix(key, prefix); ok && (rest == other || rest == strings.TrimPrefix(other, "en")) {
			return true
		}
	}
	return false
}

func pairsOfKeys(list []string) map[[2]string]bool {
	pairs := make(map[[2]string]bool, 2*len(list))
	for _, pair := range list {
		first, second, _ := strings.Cut(pair, "=")
		first, second = token.Key(first), token.Key(second)
		pairs[[2]string{first, second}], pairs[[2]string{second, first}] = true, true
	}
	return pairs
}
