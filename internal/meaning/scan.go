package meaning

import (
	"math"
	"slices"

	"quoth/core/bundle"
)

// Scores is how well each passage suits a question. It can be used again.
type Scores struct {
	// Cosines has one for each passage. Passages' vectors are measured from their
	// site's centre, so 0 is an ordinary passage at every width.
	Cosines []float32
	// Mean and Deviation are of the cosines. Narrow and quick vectors are noisier,
	// which Standard allows for.
	Mean, Deviation float32

	// sums holds, for each byte of a passage's signs, what each value of it adds.
	sums [bundle.MaxWidth / 8][256]int32
}

// Scan scores every passage.
func (s *Scores) Scan(question *Vector, passages *bundle.Vectors) {
	size, count := passages.Width/8, passages.Len()
	for i := range size {
		tabulate(&s.sums[i], (*[8]int32)(question.values[8*i:]))
	}
	s.Cosines = slices.Grow(s.Cosines[:0], count)[:count]
	signs, perLevel := passages.Signs, question.perLevel(passages.Bits)
	var total, squares float64
	for i := range s.Cosines {
		var sum int32
		for range passages.Bits {
			sum *= 2
			for at := 0; at < size; at, signs = at+8, signs[8:] {
				t, b := (*[8][256]int32)(s.sums[at:]), (*[8]byte)(signs)
				sum += t[0][b[0]] + t[1][b[1]] + t[2][b[2]] + t[3][b[3]] + t[4][b[4]] + t[5][b[5]] + t[6][b[6]] + t[7][b[7]]
			}
		}
		cosine := float32(float32(sum) * perLevel)
		s.Cosines[i] = cosine
		total, squares = total+float64(cosine), squares+float64(float32(cosine*cosine))
	}
	n := float64(max(count, 1))
	mean := total / n
	// A few passages say little of the spread, so chance's own counts as some more.
	const priorPassages = 8
	spread := squares - float64(total*mean) + priorPassages/float64(passages.Width)
	s.Mean, s.Deviation = float32(mean), float32(math.Sqrt(spread/(n+priorPassages)))
}

func tabulate(sums *[256]int32, values *[8]int32) {
	sums[0] = 0
	for _, value := range values {
		sums[0] -= value
	}
	for bit, value := range values {
		half := 1 << bit
		for i, sum := range sums[:half] {
			sums[uint8(half+i)] = sum + 2*value
		}
	}
}

// Standard returns how many deviations a passage lies above the mean, or 0 for
// one that the scan did not meet.
func (s *Scores) Standard(passage int32) float32 {
	if int(passage) >= len(s.Cosines) {
		return 0
	}
	return (s.Cosines[passage] - s.Mean) / s.Deviation
}

// Best appends the numbers of the best n passages to best[:0], the best first.
// If allowed is not nil, it says which passages may be among them.
func (s *Scores) Best(best []int32, n int, allowed func(passage int32) bool) []int32 {
	best = best[:0]
	least := float32(-2)
	for i, cosine := range s.Cosines {
		if cosine <= least || n == 0 || allowed != nil && !allowed(int32(i)) {
			continue
		}
		if len(best) < n {
			best = append(best, 0)
		}
		at := len(best) - 1
		for ; at > 0 && s.Cosines[best[at-1]] < cosine; at-- {
			best[at] = best[at-1]
		}
		if best[at] = int32(i); len(best) == n {
			least = s.Cosines[best[n-1]]
		}
	}
	return best
}
