//go:build ignore

package main

import (
	"math"

	"quoth/internal/rank"
)

// wantedPrecision is the share of answered questions, among our own, whose first
// result is to be a listed answer. The lists are incomplete, so more are right.
const wantedPrecision = 2.0 / 3

// calibrate fits confidence to outcomes on manuals that the network had not
// seen, and sets the lowest threshold that keeps the wanted precision.
func calibrate(outcomes []outcome) rank.Calibrator {
	var c rank.Calibrator
	const steps, rate, memory = 1500, 0.3, 0.95
	var velocity [rank.Signals]float32
	for range steps {
		var gradient [rank.Signals]float32
		var total float32
		for _, o := range outcomes {
			if o.signals == nil {
				continue
			}
			var sum float32
			for i, value := range o.signals {
				sum += value * c.Weights[i]
			}
			slope := float32(1 / (1 + math.Exp(-float64(sum))))
			if o.rank == 1 {
				slope--
			}
			weight := calibrationWeight(&o)
			addScaled(gradient[:], o.signals[:], slope*weight)
			total += weight
		}
		for i := range velocity {
			velocity[i] = memory*velocity[i] - rate*gradient[i]/total
			c.Weights[i] += velocity[i]
		}
	}
	for i, weight := range c.Weights {
		c.Weights[i] = rank.Round(weight)
	}
	own := having(outcomes, (*set).isOwn)
	for percent := 20; percent < 100; percent++ {
		c.Threshold[0] = rank.Round(float32(percent) / 100)
		if decide(&c, own); scoresOf(own).precision.value() >= wantedPrecision {
			break
		}
	}
	return c
}

// calibrationWeight favours questions about manuals. The sets have few that
// cannot be answered, and readers ask many, so those count more.
func calibrationWeight(o *outcome) float32 {
	switch {
	case !o.isAnswerable():
		return 2
	case o.set.isOwn():
		return 1
	}
	return o.set.share / 2
}

// decide marks the outcomes that the calibrator would present as answers.
func decide(c *rank.Calibrator, outcomes []outcome) {
	for i := range outcomes {
		o := &outcomes[i]
		o.isAnswered = o.signals != nil && float32(c.Confidence(o.signals)) >= c.Threshold[0]
	}
}
