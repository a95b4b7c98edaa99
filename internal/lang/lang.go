// Package lang joins a language's data to the algorithms that read it, in the one
// value that the packer and the engine share.
package lang

import (
	"slices"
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

	opposites func() map[string][]string
}

var shared = sync.OnceValue(func() *Language {
	words := english.Words()
	return &Language{
		Words: words, Parser: builtInParser(),
		Logic: mlf.NewGrammar(words, english.Frames), Phrases: phrase.NewGrammar(words),
		opposites: sync.OnceValue(func() map[string][]string { return pairsOfKeys(words.List("opposite")) }),
	}
})

// builtInParser is nil in the WebAssembly engine, until its host supplies the model.
func builtInParser() *parse.Model {
	if english.Parser == "" {
		return nil
	}
	return parse.MustLoad(english.Parser)
}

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

// Opposites returns the keys that mean the reverse of one: "disable" for "enable".
// Such pairs occur in the same contexts, so a learned table takes them for the same.
// Most of those that a prefix gives are no words, and so match nothing.
func (l *Language) Opposites(key string) []string {
	opposites := slices.Clone(l.opposites()[key])
	for _, prefix := range l.Words.List("reversing-prefix") {
		opposites = append(opposites, prefix+key)
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			opposites = append(opposites, rest, "en"+rest)
		} else if rest, ok := strings.CutPrefix(key, "en"); ok {
			opposites = append(opposites, prefix+rest)
		}
	}
	return opposites
}

// AreOpposite reports whether one key is among the Opposites of another.
func (l *Language) AreOpposite(a, b string) bool { return slices.Contains(l.Opposites(a), b) }

func pairsOfKeys(list []string) map[string][]string {
	pairs := make(map[string][]string, 2*len(list))
	for _, pair := range list {
		first, second, _ := strings.Cut(pair, "=")
		first, second = token.Key(first), token.Key(second)
		pairs[first], pairs[second] = append(pairs[first], second), append(pairs[second], first)
	}
	return pairs
}
