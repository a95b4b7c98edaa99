package rank

import "math"

// Head turns a reply's signals into a probability, by a logistic regression with
// one small hidden layer beside it.
type Head struct {
	Direct    []float32
	In        [][lanes]float32
	Bias, Out [lanes]float32
	// Threshold is the least probability at which the engine acts on it.
	Threshold [1]float32
}

// NewHead returns a head of zeros for a schema.
func NewHead(schema *Schema) *Head {
	return &Head{Direct: make([]float32, len(schema.Signal.Names)), In: make([][lanes]float32, len(schema.Signal.Names))}
}

// Logit returns the log of the odds, and the hidden values before rectification.
func (h *Head) Logit(signals *Whole) (sum float32, hidden [lanes]float32) {
	hidden = h.Bias
	for i, value := range signals[:len(h.Direct)] {
		if value != 0 {
			sum += float32(value * h.Direct[i])
			addScaled(hidden[:], h.In[i][:], value)
		}
	}
	return sum + rectifiedDot(hidden[:], h.Out[:]), hidden
}

// Probability is rounded to three places.
func (h *Head) Probability(signals *Whole) float64 {
	sum, _ := h.Logit(signals)
	return math.Round(1000/(1+math.Exp(-float64(sum)))) / 1000
}

// Reaches reports whether a probability is at or above the threshold.
func (h *Head) Reaches(probability float64) bool { return float32(probability) >= h.Threshold[0] }

func (h *Head) rows(order *ordering) [][]float32 {
	rows := [][]float32{h.Threshold[:], h.Bias[:], h.Out[:]}
	for _, i := range order.signal {
		rows = append(rows, h.Direct[i:i+1], h.In[i][:])
	}
	return rows
}

// Parameters returns the weights that are learned, as slices.
func (h *Head) Parameters() [][]float32 { return h.rows(&ordering{signal: upTo(len(h.Direct))})[1:] }
