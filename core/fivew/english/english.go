// Package english holds the trained model of package fivew.
//
// The WebAssembly module must not import it. A browser fetches the same file
// when it first needs it, and hands it to fivew.Load.
package english

import (
	_ "embed" // for the model
	"sync"

	"quoth/core/fivew"
)

// Data is the model, in the form that fivew.Load takes.
//
//go:embed fivew.model
var Data string

var model = sync.OnceValue(func() *fivew.Model {
	m, err := fivew.Load(Data)
	if err != nil {
		panic(err) // the embedded file is part of the program
	}
	return m
})

// Model returns the model, ready for use.
func Model() *fivew.Model { return model() }
