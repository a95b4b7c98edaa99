package pipeline

import (
	"sync"

	"quoth/internal/rank"
)

// ModelsFile is what a run lists as missing while the parser and the ranker are.
const ModelsFile = "models"

var decodeShipped = sync.OnceValues(func() (*rank.Model, error) { return rank.Decode(shippedWeights, Schema()) })

// Shipped returns the ranker that is built into Quoth, or nil until it is supplied.
func Shipped() (*rank.Model, error) {
	if shippedWeights == "" {
		return nil, nil
	}
	return decodeShipped()
}

// askForModels asks for what every question needs and no look-up does.
func (r *Run) askForModels() {
	if r.view.Vectors(); r.model == nil {
		r.view.Missing = append(r.view.Missing, ModelsFile)
	}
}
