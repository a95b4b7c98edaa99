package rank

// Sizes of the network's hidden layers.
const (
	WordUnits   = 16
	GateUnits   = 8
	HiddenUnits = 32
)

// Network scores a candidate in two steps. Each word of the question is judged
// by how it is matched; a gate, which sees only the word, says how much that
// judgement counts. The gated sum then joins the candidate's own features in
// one hidden layer.
//
// Every product is rounded with float32() before it is added, which forbids
// fused multiply-adds, so that all platforms give the same scores.
type Network struct {
	GateIn   [WordFeatures][GateUnits]float32
	GateBias [GateUnits]float32
	GateOut  [GateUnits]float32

	WordIn   [WordFeatures][WordUnits]float32
	MatchIn  [MatchFeatures][WordUnits]float32
	WordBias [WordUnits]float32

	PooledIn   [WordUnits][HiddenUnits]float32
	WholeIn    [Features][HiddenUnits]float32
	HiddenBias [HiddenUnits]float32
	HiddenOut  [HiddenUnits]float32
	// Direct lets the candidate's features bypass the hidden layer.
	Direct Whole
}

// Asked is the part of a score that depends on the question alone.
type Asked struct {
	GateHidden [][GateUnits]float32
	GateSums   []float32
	Gates      []float32 // they add up to 1
	GateTotal  float32
	Starts     [][WordUnits]float32
}

// Ask prepares to score candidates for a question with the given words.
func (n *Network) Ask(words []Word) *Asked {
	count := len(words)
	asked := &Asked{
		GateHidden: make([][GateUnits]float32, count), GateSums: make([]float32, count),
		Gates: make([]float32, count), Starts: make([][WordUnits]float32, count),
	}
	for i := range words {
		hidden, start := n.GateBias, n.WordBias
		for feature, value := range words[i] {
			addScaled(hidden[:], n.GateIn[feature][:], value)
			addScaled(start[:], n.WordIn[feature][:], value)
		}
		asked.GateSums[i] = rectifiedDot(hidden[:], n.GateOut[:])
		asked.GateHidden[i], asked.Starts[i] = hidden, start
		asked.Gates[i] = float32(words[i][WordWeight] * Boost(asked.GateSums[i]))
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
	Words  [][WordUnits]float32
	Pooled [WordUnits]float32
	Hidden [HiddenUnits]float32
}

// Score returns a candidate's score, leaving the hidden values in a.
func (n *Network) Score(asked *Asked, evidence *Evidence, a *Activations) float32 {
	a.Words = append(a.Words[:0], asked.Starts...)
	a.Pooled, a.Hidden = [WordUnits]float32{}, n.HiddenBias
	for i := range evidence.Matches {
		units := &a.Words[i]
		for feature, value := range &evidence.Matches[i] {
			if value != 0 {
				addScaled16(units, &n.MatchIn[feature], value)
			}
		}
		for unit, value := range units {
			if value > 0 {
				a.Pooled[unit] += float32(value * asked.Gates[i])
			}
		}
	}
	for unit, value := range &a.Pooled {
		if value != 0 {
			addScaled32(&a.Hidden, &n.PooledIn[unit], value)
		}
	}
	var score float32
	for feature, value := range &evidence.Whole {
		if value != 0 {
			addScaled32(&a.Hidden, &n.WholeIn[feature], value)
			score += float32(value * n.Direct[feature])
		}
	}
	return score + rectifiedDot(a.Hidden[:], n.HiddenOut[:])
}

func addScaled(sum, weights []float32, scale float32) {
	for i, weight := range weights[:len(sum)] {
		sum[i] += float32(weight * scale)
	}
}

// addScaled16 is addScaled unrolled, since a question spends most of its time here.
func addScaled16(sum, weights *[16]float32, scale float32) {
	for i := 0; i <= 8; i += 8 {
		s, w := (*[8]float32)(sum[i:]), (*[8]float32)(weights[i:])
		s[0] += float32(w[0] * scale)
		s[1] += float32(w[1] * scale)
		s[2] += float32(w[2] * scale)
		s[3] += float32(w[3] * scale)
		s[4] += float32(w[4] * scale)
		s[5] += float32(w[5] * scale)
		s[6] += float32(w[6] * scale)
		s[7] += float32(w[7] * scale)
	}
}

func addScaled32(sum, weights *[32]float32, scale float32) {
	addScaled16((*[16]float32)(sum[:]), (*[16]float32)(weights[:]), scale)
	addScaled16((*[16]float32)(sum[16:]), (*[16]float32)(weights[16:]), scale)
}

func rectifiedDot(values, weights []float32) float32 {
	var sum float32
	for i, value := range values {
		if value > 0 {
			sum += float32(value * weights[i])
		}
	}
	return sum
}

// Parameters returns the network's weights as slices, in the order of its file.
func (n *Network) Parameters() [][]float32 {
	rows := [][]float32{n.GateBias[:], n.GateOut[:], n.WordBias[:], n.HiddenBias[:], n.HiddenOut[:], n.Direct[:]}
	for i := range n.GateIn {
		rows = append(rows, n.GateIn[i][:], n.WordIn[i][:])
	}
	for i := range n.MatchIn {
		rows = append(rows, n.MatchIn[i][:])
	}
	for i := range n.PooledIn {
		rows = append(rows, n.PooledIn[i][:])
	}
	for i := range n.WholeIn {
		rows = append(rows, n.WholeIn[i][:])
	}
	return rows
}
