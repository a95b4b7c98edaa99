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

	opposites lexicon.Table[[]string]
}

var shared = sync.OnceValue(func() *Language {
	words := english.Words()
	return &Language{
		Words: words, Parser: builtInParser(),
		Logic: mlf.NewGrammar(words, english.Frames), Phrases: phrase.NewGrammar(words),
		opposites: pairsOfKeys(words.List("opposite")),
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

// Opposites yields the keys that mean the reverse of one, each as a prefix and the rest:
// "dis" and "abl" for "enabl". Such pairs occur in the same contexts, so a learned table
// takes them for the same. Most of those that a prefix gives are no words, and so match nothing.
func (l *Language) Opposites(key string) func(yield func(prefix, rest string) bool) {
	return func(yield func(prefix, rest string) bool) {
		goesOn := true
		for _, listed := range l.opposites.Get(key) {
			goesOn = goesOn && yield("", listed)
		}
		for _, prefix := range l.Words.List("reversing-prefix") {
			goesOn = goesOn && yield(prefix, key)
			if rest, ok := strings.CutPrefix(key, prefix); ok {
				goesOn = goesOn && yield("", rest) && yield("en", rest)
			} else if rest, ok := strings.CutPrefix(key, "en"); ok {
				goesOn = goesOn && yield(prefix, rest)
			}
		}
	}
}

// AreOpposite reports whether one key is among the Opposites of another.
func (l *Language) AreOpposite(a, b string) bool {
	for prefix, rest := range l.Opposites(a) {
		if len(b) == len(prefix)+len(rest) && strings.HasPrefix(b, prefix) && strings.HasSuffix(b, rest) {
			return true
		}
	}
	return false
}

func pairsOfKeys(list []string) (pairs lexicon.Table[[]string]) {
	for _, pair := range list {
		first, second, _ := strings.Cut(pair, "=")
		first, second = token.Key(first), token.Key(second)
		*pairs.At(first) = append(pairs.Get(first), second)
		*pairs.At(second) = append(pairs.Get(second), first)
	}
	return pairs
}
