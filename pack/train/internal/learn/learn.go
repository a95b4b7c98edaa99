// Package learn fits linear models over hashed features: a support vector
// machine for yes-or-no decisions, and a softmax for choices among candidates.
package learn

import (
	"math"
	"math/rand/v2"

	"quoth/internal/linear"
)

// Slots are the places of an example's features in a table of weights.
type Slots []uint16

// Place returns the slots of features in a table of size weights, at most 65,536.
func Place(features linear.Features, size int) Slots {
	slots := make(Slots, len(features))
	for i, feature := range features {
		slots[i] = uint16(feature.Slot(size))
	}
	return slots
}

// Weights is a table of weights before it is rounded for shipping.
type Weights []float64

// Score returns the sum of the weights at slots.
func (w Weights) Score(slots Slots) float64 {
	sum := 0.0
	for _, slot := range slots {
		sum += w[slot]
	}
	return sum
}

// Round returns the table in signed bytes, in which a weight of 1 is unit.
func (w Weights) Round(unit float64) linear.Weights {
	data := make([]byte, len(w))
	for i, weight := range w {
		data[i] = byte(int8(max(-127, min(math.Round(weight*unit), 127))))
	}
	return linear.Weights(data)
}

// Example is one case for an SVM.
type Example struct {
	Slots Slots
	// Values holds a value for each slot. If it is nil, all are 1.
	Values     []float64
	IsPositive bool
}

func (e *Example) value(i int) float64 {
	if e.Values == nil {
		return 1
	}
	return e.Values[i]
}

// SVM fits a linear support vector machine with the squared hinge loss, by dual
// coordinate descent. A smaller cost regularises more.
func SVM(examples []Example, size int, cost float64, random *rand.Rand) Weights {
	const passes = 8
	weights, duals, ridge := make(Weights, size), make([]float64, len(examples)), 1/(2*cost)
	for range passes {
		for _, i := range random.Perm(len(examples)) {
			example, sign := &examples[i], -1.0
			if example.IsPositive {
				sign = 1
			}
			// The conversions keep products from being fused, which only some processors do.
			score, norm := 0.0, ridge
			for j, slot := range example.Slots {
				value := example.value(j)
				score, norm = score+float64(weights[slot]*value), norm+float64(value*value)
			}
			dual := max(duals[i]-(float64(sign*score)-1+float64(ridge*duals[i]))/norm, 0)
			if change := sign * (dual - duals[i]); change != 0 {
				for j, slot := range example.Slots {
					weights[slot] += float64(change * example.value(j))
				}
			}
			duals[i] = dual
		}
	}
	return weights
}

// Choice is a set of candidates, of which some are right.
type Choice struct {
	Candidates []Slots
	// Targets are sets of candidates' numbers. Training makes each set likely as a whole.
	Targets [][]int
	Weight  float64
}

// Softmax fits a log-linear ranker by AdaGrad, and returns the mean of the later epochs' weights.
func Softmax(choices []Choice, size int, random *rand.Rand) Weights {
	const (
		epochs, warmUp = 6, 1
		rate           = 0.04
		damping        = 10.0 // slows rare features, which would otherwise learn single examples
	)
	weights, mean, squares, gradient := make(Weights, size), make(Weights, size), make(Weights, size), make(Weights, size)
	for epoch := range epochs {
		for _, i := range random.Perm(len(choices)) {
			choice := &choices[i]
			var touched []Slots
			for number, slope := range choice.slopes(weights) {
				if math.Abs(slope) > 1e-3 {
					touched = append(touched, choice.Candidates[number])
					for _, slot := range choice.Candidates[number] {
						gradient[slot] += slope
					}
				}
			}
			for _, slots := range touched {
				for _, slot := range slots {
					if slope := gradient[slot]; slope != 0 {
						squares[slot] += float64(slope * slope)
						weights[slot] -= rate * slope / math.Sqrt(damping+squares[slot])
						gradient[slot] = 0
					}
				}
			}
		}
		for slot := 0; slot < size && epoch >= warmUp; slot++ {
			mean[slot] += weights[slot] / (epochs - warmUp)
		}
	}
	return mean
}

// slopes returns the derivative of the loss by each candidate's score.
func (c *Choice) slopes(weights Weights) []float64 {
	odds, slopes, total := make([]float64, len(c.Candidates)), make([]float64, len(c.Candidates)), 0.0
	for i, slots := range c.Candidates {
		odds[i] = math.Exp(weights.Score(slots))
		total += odds[i]
	}
	share := c.Weight / float64(len(c.Targets))
	for _, target := range c.Targets {
		inside := 0.0
		for _, i := range target {
			inside += odds[i]
		}
		for i := range slopes {
			slopes[i] += share * odds[i] / total
		}
		for _, i := range target {
			slopes[i] -= share * odds[i] / inside
		}
	}
	return slopes
}
