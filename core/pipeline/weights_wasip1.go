package pipeline

import (
	"quoth/internal/lang"
	"quoth/internal/lang/parse"
	"quoth/internal/rank"
)

var shippedWeights string

// SupplyModels gives the WebAssembly engine the models that others have built in.
// They are a quarter of its size, and neither a look-up nor a draft needs them.
func SupplyModels(parser, ranker string) error {
	model, err := parse.Load(parser)
	if err != nil {
		return err
	}
	if _, err := rank.Decode(ranker, Schema()); err != nil {
		return err
	}
	lang.English().Parser, shippedWeights = model, ranker
	return nil
}
