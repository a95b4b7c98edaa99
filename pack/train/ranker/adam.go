package main

import (
	"math"

	"quoth/internal/rank"
)

// adam steps weights along their gradients, and keeps their running average,
// which does better on unseen manuals than the last weights do.
type adam struct {
	weights, gradients         [][]float32
	means, variances, averages []float32
	rate, decay                float32
	steps                      int
}

func newAdam(weights, gradients [][]float32, rate, decay float32) *adam {
	count := 0
	for _, row := range weights {
		count += len(row)
	}
	return &adam{
		weights: weights, gradients: gradients, rate: rate, decay: decay,
		means: make([]float32, count), variances: make([]float32, count), averages: make([]float32, count),
	}
}

// step takes the gradients, which are sums over a batch, and clears them.
func (a *adam) step(batch float32) {
	const meanMemory, varianceMemory = 0.9, 0.995
	a.steps++
	t := float64(a.steps)
	rate := a.rate * float32(math.Sqrt(1-math.Pow(varianceMemory, t))/(1-math.Pow(meanMemory, t)))
	recency, at := float32(3/(t+2)), 0
	for row, weights := range a.weights {
		for i := range weights {
			gradient := a.gradients[row][i]/batch + a.decay*weights[i]
			mean, variance := &a.means[at], &a.variances[at]
			*mean = flushed(*mean + (1-meanMemory)*(gradient-*mean))
			*variance = flushed(*variance + (1-varianceMemory)*(gradient*gradient-*variance))
			weights[i] = flushed(weights[i] - rate**mean/(float32(math.Sqrt(float64(*variance)))+1e-6))
			a.averages[at] += recency * (weights[i] - a.averages[at])
			a.gradients[row][i] = 0
			at++
		}
	}
}

// flushed keeps out denormal numbers, which would slow training to a crawl.
func flushed(value float32) float32 {
	if value < 1e-15 && value > -1e-15 {
		return 0
	}
	return value
}

// settle replaces the weights by their averages, as the model's file will hold them.
func (a *adam) settle() {
	at := 0
	for _, row := range a.weights {
		for i := range row {
			row[i] = rank.Round(a.averages[at])
			at++
		}
	}
}
