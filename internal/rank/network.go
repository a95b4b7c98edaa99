package rank

import (
	"math"
)

// Sizes of the network's hidden layers.
const (
	WordUnits   = lanes
	GateUnits   = 8
	HiddenUnits = 2 * lanes
)

// lanes is how many sums addRows keeps at once.
const lanes = 16

// Lanes is a row of weights, or of the sums that they lead to.
type Lanes = [lanes]float32

// Network scores a candidate in two steps. Each word of the question is judged
// by how it is matched; a gate, which sees only the word, says how much that
// judgement counts. The gated sum then joins the candidate's own features in
// one hidden layer.
//
// Every product is rounded with float32() before it is added, which forbids
// fused multiply-adds, so that all platforms give the same scores.
type Network struct {
	// Halves is how much of the hidden layer the network uses. The screen scores
	// several times as many candidates as a juror, and makes do with one half.
	Halves int

	GateIn   [][GateUnits]float32
	GateBias [GateUnits]float32
	GateOut  [GateUnits]float32

	WordIn   []Lanes
	MatchIn  []Lanes
	WordBias Lanes

	// These two are cut by half of the hidden layer.
	PooledIn   [2][WordUnits]Lanes
	WholeIn    [2][]Lanes
	HiddenBias [HiddenUnits]float32
	HiddenOut  [HiddenUnits]float32
	// Direct lets the candidate's features bypass the hidden layer.
	Direct []float32
}

// NewNetwork returns a network of zeros for a schema.
func NewNetwork(schema *Schema, halves int) *Network {
	words, whole := len(schema.Word.Names), len(schema.Whole.Names)
	return &Network{
		Halves: halves, GateIn: make([][GateUnits]float32, words), WordIn: make([]Lanes, words),
		MatchIn: make([]Lanes, len(schema.Match.Names)),
		WholeIn: [2][]Lanes{make([]Lanes, whole), make([]Lanes, whole)}, Direct: make([]float32, whole),
	}
}

// Asked is the part of a score that depends on the question alone.
type Asked struct {
	GateHidden [][GateUnits]float32
	GateSums   []float32
	Gates      []float32 // they add up to 1
	GateTotal  float32
	Starts     []Lanes
}

// Ask prepares to score candidates for a question with the given words.
func (n *Network) Ask(words []Word) *Asked {
	count := len(words)
	asked := &Asked{
		GateHidden: make([][GateUnits]float32, count), GateSums: make([]float32, count),
		Gates: make([]float32, count), Starts: make([]Lanes, count),
	}
	for i := range words {
		hidden, start := n.GateBias, n.WordBias
		for feature, value := range words[i].Features[:len(n.WordIn)] {
			if value != 0 {
				addScaled(hidden[:], n.GateIn[feature][:], value)
				addScaled(start[:], n.WordIn[feature][:], value)
			}
		}
		asked.GateSums[i] = rectifiedDot(hidden[:], n.GateOut[:])
		asked.GateHidden[i], asked.Starts[i] = hidden, start
		asked.Gates[i] = float32(words[i].Weight * Boost(asked.GateSums[i]))
		asked.GateTotal += asked.Gates[i]
	}
	for i := range asked.Gates {
		asked.Gates[i] /= asked.GateTotal
	}
	return asked
}

// Boost maps a gate's sum to a positive factor, smoothly, with Boost(0) = 1.
func Boost(sum float32) float32 {
	if sum >= 0 {
		return 1 + sum
	}
	return 1 / (1 - sum)
}

// Activations are a candidate's hidden values, before rectification.
type Activations struct {
	Words  []Lanes
	Pooled Lanes
	Hidden [HiddenUnits]float32
	pooled [WordUnits]Input
}

// Score returns a candidate's score, leaving the hidden values in a.
func (n *Network) Score(asked *Asked, inputs *Inputs, a *Activations) float32 {
	a.Words = append(a.Words[:0], asked.Starts...)
	a.Pooled, a.Hidden = Lanes{}, n.HiddenBias
	start := 0
	for i, end := range inputs.ends {
		units, gate := &a.Words[i], asked.Gates[i]
		addRows(units, n.MatchIn, inputs.all[start:end])
		for unit, value := range units {
			a.Pooled[unit] += float32(rectified(value) * gate)
		}
		start = end
	}
	pooled, own := a.pooled[:nonZero(a.pooled[:], a.Pooled[:])], inputs.all[start:]
	for half := range n.Halves {
		hidden := (*Lanes)(a.Hidden[half*lanes:])
		addRows(hidden, n.PooledIn[half][:], pooled)
		addRows(hidden, n.WholeIn[half], own)
	}
	var score float32
	for _, in := range own {
		score += float32(in.Value * n.Direct[in.Row])
	}
	return score + rectifiedDot(a.Hidden[:n.Halves*lanes], n.HiddenOut[:])
}

func addScaled(sum, weights []float32, scale float32) {
	for i, weight := range weights[:len(sum)] {
		sum[i] += float32(weight * scale)
	}
}

// rectified is max(value, 0) without a branch.
func rectified(value float32) float32 {
	return float32(value+float32(math.Abs(float64(value)))) * 0.5
}

func rectifiedDot(values, weights []float32) float32 {
	var sum float32
	for i, value := range values {
		sum += float32(rectified(value) * weights[i])
	}
	return sum
}

// rows returns the network's weights as slices, with its features in the given order.
func (n *Network) rows(order *ordering) [][]float32 {
	hidden := n.Halves * lanes
	rows := [][]float32{n.GateBias[:], n.GateOut[:], n.WordBias[:], n.HiddenBias[:hidden], n.HiddenOut[:hidden]}
	for _, i := range order.word {
		rows = append(rows, n.GateIn[i][:], n.WordIn[i][:])
	}
	for _, i := range order.match {
		rows = append(rows, n.MatchIn[i][:])
	}
	for half := range n.Halves {
		for i := range n.PooledIn[half] {
			rows = append(rows, n.PooledIn[half][i][:])
		}
		for _, i := range order.whole {
			rows = append(rows, n.WholeIn[half][i][:])
		}
	}
	for _, i := range order.whole {
		rows = append(rows, n.Direct[i:i+1])
	}
	return rows
}

// Parameters returns all of the network's weights as slices.
func (n *Network) Parameters() [][]float32 {
	return n.rows(&ordering{word: upTo(len(n.WordIn)), match: upTo(len(n.MatchIn)), whole: upTo(len(n.Direct))})
}
