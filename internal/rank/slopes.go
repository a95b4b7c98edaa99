package rank

// Slopes say how a score changes with the hidden values that led to it.
type Slopes struct {
	Hidden [HiddenUnits]float32
	Pooled [WordUnits]float32
}

// SlopesAt returns the slopes of the score that left the given activations, times a scale.
func (n *Network) SlopesAt(a *Activations, scale float32) (s Slopes) {
	for unit, value := range a.Hidden[:n.Halves*lanes] {
		if value > 0 {
			s.Hidden[unit] = scale * n.HiddenOut[unit]
		}
	}
	for half := range n.Halves {
		for unit := range s.Pooled {
			s.Pooled[unit] += dot(&n.PooledIn[half][unit], s.Half(half))
		}
	}
	return s
}

// Half returns the slopes of one half of the hidden layer.
func (s *Slopes) Half(half int) *[lanes]float32 { return (*[lanes]float32)(s.Hidden[half*lanes:]) }

// Word returns the slopes of one word's hidden values, given its gate.
func (s *Slopes) Word(values *[WordUnits]float32, gate float32) (slopes [WordUnits]float32) {
	for unit, value := range values {
		if value > 0 {
			slopes[unit] = s.Pooled[unit] * gate
		}
	}
	return slopes
}

func dot(a, b *[lanes]float32) (sum float32) {
	for i := range a {
		sum += float32(a[i] * b[i])
	}
	return sum
}

// Attribute adds what each feature gave a candidate's score, as its value times
// its slope. A feature of matches is summed over the question's words.
func (n *Network) Attribute(asked *Asked, inputs *Inputs, matches *Match, whole *Whole) {
	var a Activations
	n.Score(asked, inputs, &a)
	slopes := n.SlopesAt(&a, 1)
	for word := range a.Words {
		units := slopes.Word(&a.Words[word], asked.Gates[word])
		for _, in := range inputs.Match(word) {
			matches[in.Row] += float32(in.Value * dot(&n.MatchIn[in.Row], &units))
		}
	}
	for _, in := range inputs.Whole() {
		slope := n.Direct[in.Row]
		for half := range n.Halves {
			slope += dot(&n.WholeIn[half][in.Row], slopes.Half(half))
		}
		whole[in.Row] += float32(in.Value * slope)
	}
}

// Spread adds slopes to the row of each input, scaled by its value.
func Spread(rows []Lanes, slopes *Lanes, inputs []Input) {
	for _, in := range inputs {
		addScaled(rows[in.Row][:], slopes[:], in.Value)
	}
}
