package rank

// Sizes of the network's hidden layers.
const (
	WordUnits   = lanes
	GateUnits   = 8
	HiddenUnits = 2 * lanes
)

// lanes is how many sums addRows keeps at once.
const lanes = 16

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

	// These two are cut by half of the hidden layer.
	PooledIn   [2][WordUnits][lanes]float32
	WholeIn    [2][Features][lanes]float32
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
		addRows(units, n.MatchIn[:], evidence.Matches[i][:])
		for unit, value := range units {
			if value > 0 {
				a.Pooled[unit] += float32(value * asked.Gates[i])
			}
		}
	}
	for half := range n.PooledIn {
		hidden := (*[lanes]float32)(a.Hidden[half*lanes:])
		addRows(hidden, n.PooledIn[half][:], a.Pooled[:])
		addRows(hidden, n.WholeIn[half][:], evidence.Whole[:])
	}
	var score float32
	for feature, value := range &evidence.Whole {
		score += float32(value * n.Direct[feature])
	}
	return score + rectifiedDot(a.Hidden[:], n.HiddenOut[:])
}

func addScaled(sum, weights []float32, scale float32) {
	for i, weight := range weights[:len(sum)] {
		sum[i] += float32(weight * scale)
	}
}

// addRows adds each row, scaled by its value. A question spends much of its time
// here, so the sums stay in variables, and the many zeros are skipped.
func addRows(sum *[lanes]float32, rows [][lanes]float32, values []float32) {
	s0, s1, s2, s3, s4, s5, s6, s7 := sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7]
	t0, t1, t2, t3, t4, t5, t6, t7 := sum[8], sum[9], sum[10], sum[11], sum[12], sum[13], sum[14], sum[15]
	for i, v := range values[:len(rows)] {
		if v == 0 {
			continue
		}
		w := &rows[i]
		s0, s1, s2, s3 = s0+float32(w[0]*v), s1+float32(w[1]*v), s2+float32(w[2]*v), s3+float32(w[3]*v)
		s4, s5, s6, s7 = s4+float32(w[4]*v), s5+float32(w[5]*v), s6+float32(w[6]*v), s7+float32(w[7]*v)
		t0, t1, t2, t3 = t0+float32(w[8]*v), t1+float32(w[9]*v), t2+float32(w[10]*v), t3+float32(w[11]*v)
		t4, t5, t6, t7 = t4+float32(w[12]*v), t5+float32(w[13]*v), t6+float32(w[14]*v), t7+float32(w[15]*v)
	}
	*sum = [lanes]float32{s0, s1, s2, s3, s4, s5, s6, s7, t0, t1, t2, t3, t4, t5, t6, t7}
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
	for i := range n.PooledIn[0] {
		rows = append(rows, n.PooledIn[0][i][:], n.PooledIn[1][i][:])
	}
	for i := range n.WholeIn[0] {
		rows = append(rows, n.WholeIn[0][i][:], n.WholeIn[1][i][:])
	}
	return rows
}
