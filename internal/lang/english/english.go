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
	//go:embed terms.txt
	terms string

	// Frames holds the patterns of words that say what kind of question is asked.
	//
	//go:embed frames.txt
	Frames string

	// Parser is the small model that ships to the browser. Package full has the packer's.
	//
	//go:embed client.model
	Parser string
)

var words = sync.OnceValue(func() lexicon.Lexicon { return lexicon.Parse(spelling, grammar, senses) })

// Words returns the lexicon.
func Words() lexicon.Lexicon { return words() }

// TermWords returns the lists that only the search for a site's terms needs, and the browser is spared.
func TermWords() lexicon.Lexicon { return lexicon.Parse(terms) }
