// Package english is what Quoth knows of English, as data: one lexicon, the
// frames of questions, and the parser's model. It holds no algorithm.
package english

import (
	_ "embed" // for the data
	"sync"

	"quoth/internal/lang/lexicon"
)

var (
	//go:embed spelling.txt
	spelling string
	//go:embed grammar.txt
	grammar string
	//go:embed senses.txt
	senses string
	//go:embed packer.txt
	packer string

	// Frames holds the patterns of words that say what kind of question is asked.
	//
	//go:embed frames.txt
	Frames string

	// Facts holds the patterns of words that state a fact about an entry.
	//
	//go:embed facts.txt
	Facts string
)

var words = sync.OnceValue(func() lexicon.Lexicon { return lexicon.Parse(spelling, grammar, senses) })

// Words returns the lexicon.
func Words() lexicon.Lexicon { return words() }

// PackerWords returns the lists that only the packer needs, and the browser is spared.
func PackerWords() lexicon.Lexicon { return lexicon.Parse(packer) }
