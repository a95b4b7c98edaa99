package rank

import (
	"math"
	"slices"
)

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

// Inputs are the features of one candidate that are not zero.
type Inputs struct {
	all  []Input
	ends []int // of each word's match; the candidate's own features follow
}

// Read makes inputs of a candidate's evidence.
func (inputs *Inputs) Read(schema *Schema, evidence *Evidence) {
	matchFeatures, features := len(schema.Match.Names), len(schema.Whole.Names)
	room := len(evidence.Matches)*matchFeatures + features
	all, count := slices.Grow(inputs.all[:0], room)[:room], 0
	inputs.ends = inputs.ends[:0]
	for i := range evidence.Matches {
		count += nonZero(all[count:], evidence.Matches[i][:matchFeatures])
		inputs.ends = append(inputs.ends, count)
	}
	inputs.all = all[:count+nonZero(all[count:], evidence.Whole[:features])]
}

// Match returns the inputs of one word's match.
func (inputs *Inputs) Match(word int) []Input {
	return inputs.all[inputs.start(word):inputs.ends[word]]
}

// Whole returns the inputs of the candidate as a whole.
func (inputs *Inputs) Whole() []Input { return inputs.all[inputs.start(len(inputs.ends)):] }

func (inputs *Inputs) start(word int) int {
	if word == 0 {
		return 0
	}
	return inputs.ends[word-1]
}

// Clone returns a copy that takes no more memory than it must.
func (inputs *Inputs) Clone() Inputs {
	return Inputs{slices.Clone(inputs.all), slices.Clone(inputs.ends)}
}
