// Package fullparser holds the larger parser model that reads documents at
// pack time. It is apart from package parse so that it stays out of the browser.
package fullparser

import (
	_ "embed" // for the weights
	"sync"

	"quoth/internal/lang/parse"
)

//go:embed full.model
var data string

var model = sync.OnceValue(func() *parse.Model { return parse.MustLoad(data) })

// Model returns the packer's model.
func Model() *parse.Model { return model() }
