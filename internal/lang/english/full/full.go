// Package full holds the larger parser model that reads documents at pack time.
// It is a package of its own so that it stays out of the browser.
package full

import (
	_ "embed" // for the weights
	"sync"

	"quoth/internal/lang"
	"quoth/internal/lang/parse"
)

//go:embed full.model
var data string

var english = sync.OnceValue(func() *lang.Language {
	language := *lang.English()
	language.Parser = parse.MustLoad(data)
	return &language
})

// English returns lang.English with the packer's parser.
func English() *lang.Language { return english() }
