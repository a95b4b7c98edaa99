//go:build !wasip1

package pipeline

import _ "embed" // for the weights

//go:embed ranker.bin
var shippedWeights string
