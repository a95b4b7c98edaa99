package rank

import (
	"math"
	"slices"
)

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
	// Halves is how much of the hidden layer the network uses. The screen scores
	// several times as many candidates as a juror, and makes do with one half.
	Halves int

	GateIn   [][GateUnits]float32
	GateBias [GateUnits]float32
	GateOut  [GateUnits]float32

	WordIn   [][WordUnits]float32
	MatchIn  [][WordUnits]float32
	WordBias [WordUnits]float32

	// These two are cut by half of the hidden layer.
	PooledIn   [2][WordUnits][lanes]float32
	WholeIn    [2][][lanes]float32
	HiddenBias [HiddenUnits]float32
	HiddenOut  [HiddenUnits]float32
	// Direct lets the candidate's features bypass the hidden layer.
	Direct []float32
}

// NewNetwork returns a network of zeros for a schema.
func NewNetwork(schema *Schema, halves int) *Network {
	words, whole := len(schema.Word.Names), len(schema.Whole.Names)
	return &Network{
		Halves: halves, GateIn: make([][GateUnits]float32, words), WordIn: make([][WordUnits]float32, words),
		MatchIn: make([][WordUnits]float32, len(schema.Match.Names)),
		WholeIn: [2][][lanes]float32{make([][lanes]float32, whole), make([][lanes]float32, whole)}, Direct: make([]float32, whole),
	}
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
		for feature, value := range words[i].Features[:len(n.WordIn)] {
			addScaled(hidden[:], n.GateIn[feature][:], value)
			addScaled(start[:], n.WordIn[feature][:], value)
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
	Words  [][WordUnits]float32
	Pooled [WordUnits]float32
	Hidden [HiddenUnits]float32
	pooled [WordUnits]Input
}

// Inputs are the features of one candidate that are not zero.
type Inputs struct {
	all  []Input
	ends []int // of each word's match; the candidate's own features follow
}

// Read makes inputs of the evidence that a network sees. One juror's serve all.
func (n *Network) Read(evidence *Evidence, inputs *Inputs) {
	matchFeatures, features := len(n.MatchIn), len(n.Direct)
	room := len(evidence.Matches)*matchFeatures + features
	all, count := slices.Grow(inputs.all[:0], room)[:room], 0
	inputs.ends = inputs.ends[:0]
	for i := range evidence.Matches {
		count += nonZero(all[count:], evidence.Matches[i][:matchFeatures])
		inputs.ends = append(inputs.ends, count)
	}
	inputs.all = all[:count+nonZero(all[count:], evidence.Whole[:features])]
}

// Score returns a candidate's score, leaving the hidden values in a.
func (n *Network) Score(asked *Asked, inputs *Inputs, a *Activations) float32 {
	a.Words = append(a.Words[:0], asked.Starts...)
	a.Pooled, a.Hidden = [WordUnits]float32{}, n.HiddenBias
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
		hidden := (*[lanes]float32)(a.Hidden[half*lanes:])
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

// addRows adds each row, scaled by its value. A question spends much of its time
// here, so the many zeros are skipped, and the sums stay in variables: eight at
// a time, since more do not fit in registers.
func addRows(sum *[lanes]float32, rows [][lanes]float32, inputs []Input) {
	s0, s1, s2, s3, s4, s5, s6, s7 := sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7]
	for _, in := range inputs {
		w, v := &rows[in.Row], in.Value
		s0, s1, s2, s3 = s0+float32(w[0]*v), s1+float32(w[1]*v), s2+float32(w[2]*v), s3+float32(w[3]*v)
		s4, s5, s6, s7 = s4+float32(w[4]*v), s5+float32(w[5]*v), s6+float32(w[6]*v), s7+float32(w[7]*v)
	}
	sum[0], sum[1], sum[2], sum[3], sum[4], sum[5], sum[6], sum[7] = s0, s1, s2, s3, s4, s5, s6, s7
	s0, s1, s2, s3, s4, s5, s6, s7 = sum[8], sum[9], sum[10], sum[11], sum[12], sum[13], sum[14], sum[15]
	for _, in := range inputs {
		w, v := &rows[in.Row], in.Value
		s0, s1, s2, s3 = s0+float32(w[8]*v), s1+float32(w[9]*v), s2+float32(w[10]*v), s3+float32(w[11]*v)
		s4, s5, s6, s7 = s4+float32(w[12]*v), s5+float32(w[13]*v), s6+float32(w[14]*v), s7+float32(w[15]*v)
	}
	sum[8], sum[9], sum[10], sum[11], sum[12], sum[13], sum[14], sum[15] = s0, s1, s2, s3, s4, s5, s6, s7
}

// Input is a value that is not zero, with its row of weights.
type Input struct {
	Row   uint32
	Value float32
}

// nonZero lists the values that matter, and counts them. It always writes and only sometimes
// moves on, since a branch would often be guessed wrong.
func nonZero(room []Input, values []float32) (count int) {
	for row := range values {
		room[count] = Input{uint32(row), values[row]}
		count += int(math.Float32bits(values[row])&math.MaxInt32+math.MaxInt32) >> 31
	}
	return count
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

// Match returns the inputs of one word's match.
func (i *Inputs) Match(word int) []Input { return i.all[i.start(word):i.ends[word]] }

// Whole returns the inputs of the candidate as a whole.
func (i *Inputs) Whole() []Input { return i.all[i.start(len(i.ends)):] }

func (i *Inputs) start(word int) int {
	if word == 0 {
		return 0
	}
	return i.ends[word-1]
}

// Clone returns a copy that takes no more memory than it must.
func (i *Inputs) Clone() Inputs { return Inputs{slices.Clone(i.all), slices.Clone(i.ends)} }
