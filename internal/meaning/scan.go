package meaning

import (
	"math"
	"slices"

	"quoth/core/bundle"
	"quoth/internal/order"
)

// Scores is how well each passage suits a question. It can be used again.
type Scores struct {
	// Mean and Deviation are of the cosines. Narrow and quick vectors are noisier,
	// which Standard allows for.
	Mean, Deviation float32

	passages *bundle.Vectors
	perLevel float32
	products []int32 // one for each passage
	// sums holds, for each byte of a passage's signs, what each value of it adds.
	sums  [bundle.MaxWidth / 8][256]int32
	exact []int32 // working memory of Best
}

// scanRun is how many passages are read together, so that they stay in the processor's nearest cache.
const scanRun = 256

// Scan scores every passage.
func (s *Scores) Scan(question *Vector, passages *bundle.Vectors) {
	count := passages.Len()
	s.passages, s.perLevel = passages, perLevel(question.dot(question), question.width, passages.Bits)
	for i := range passages.Width / 8 {
		tabulate(&s.sums[i], (*[8]int32)(question.values[8*i:]))
	}
	s.products = slices.Grow(s.products[:0], count)[:count]
	scale := float64(s.perLevel)
	if s.isRough() {
		probe := question.rounded()
		scale = float64(perLevel(probe.squares, probe.width, 1))
		for first := 0; first < count; first += scanRun {
			probe.products(s.products[first:min(first+scanRun, count)], passages.Signs[first*passages.Width/8:])
		}
	} else {
		s.multiply(s.products, passages.Signs)
	}
	var total, squares int64
	for _, product := range s.products {
		total, squares = total+int64(product), squares+int64(product)*int64(product)
	}
	n := float64(max(count, 1))
	// A few passages say little of the spread, so chance's own counts as some more.
	const priorPassages = 8
	spread := float64((float64(squares)-float64(total)*float64(total)/n)*scale*scale) + priorPassages/float64(passages.Width)
	s.Mean, s.Deviation = float32(float64(total)*scale/n), float32(math.Sqrt(spread/(n+priorPassages)))
}

// Cosine returns a passage's, or 0 for one that the scan did not meet. Passages' vectors
// are measured from their site's centre, so 0 is an ordinary passage at every width.
func (s *Scores) Cosine(passage int32) float32 {
	if uint(passage) >= uint(len(s.products)) {
		return 0
	}
	return float32(float32(s.product(passage)) * s.perLevel)
}

// isRough reports whether the products are with the rounded question. Those take
// a third of the time, and tell which few of a large site's are worth an exact one.
func (s *Scores) isRough() bool { return s.passages.Bits == 1 }

func (s *Scores) product(passage int32) int32 {
	product := [1]int32{s.products[passage]}
	if s.isRough() {
		s.multiply(product[:], s.passages.Passage(passage))
	}
	return product[0]
}

// multiply gives the exact products with as many passages as there is room for.
func (s *Scores) multiply(room []int32, signs []byte) {
	tables := s.sums[:s.passages.Width/8]
	for i := range room {
		var sum int32
		for range s.passages.Bits {
			sum *= 2
			for rest := tables; len(rest) >= 8; rest, signs = rest[8:], signs[8:] {
				t, b := (*[8][256]int32)(rest), (*[8]byte)(signs)
				sum += t[0][b[0]] + t[1][b[1]] + t[2][b[2]] + t[3][b[3]] + t[4][b[4]] + t[5][b[5]] + t[6][b[6]] + t[7][b[7]]
			}
		}
		room[i] = sum
	}
}

func tabulate(sums *[256]int32, values *[8]int32) {
	var low, high [16]int32
	for bit, value := range values[:4] {
		for i := range 1 << bit {
			low[i], low[(1<<bit+i)&15] = low[i]-value, low[i]+value
			high[i], high[(1<<bit+i)&15] = high[i]-values[4+bit], high[i]+values[4+bit]
		}
	}
	for i, sum := range high {
		row := (*[16]int32)(sums[16*i:])
		for k := 0; k < 16; k += 4 {
			row[k], row[k+1], row[k+2], row[k+3] = sum+low[k], sum+low[k+1], sum+low[k+2], sum+low[k+3]
		}
	}
}

// Standard returns how many deviations a cosine lies above the mean.
func (s *Scores) Standard(cosine float32) float32 { return (cosine - s.Mean) / s.Deviation }

// Best appends the numbers of the best n passages to best[:0], the best first.
// If allowed is not nil, it says which passages may be among them.
func (s *Scores) Best(best []int32, n int, allowed func(passage int32) bool) []int32 {
	likely := greatest(best[:0], s.products, roughShare*n, allowed)
	order.Sort(likely, func(a, b *int32) int { return int(*a - *b) })
	s.exact = s.exact[:0]
	for _, passage := range likely {
		s.exact = append(s.exact, s.product(passage))
	}
	best = greatest(likely[len(likely):], s.exact, n, nil)
	for i, at := range best {
		best[i] = likely[at]
	}
	return append(likely[:0], best...)
}

// roughShare is how many times more passages the rough products put forward than are wanted.
const roughShare = 2

// greatest appends the places of the n greatest products to an empty list, in order.
func greatest(best, products []int32, n int, allowed func(int32) bool) []int32 {
	least := int32(math.MinInt32)
	for i := firstAbove(products, 0, least); i < len(products) && n > 0; i = firstAbove(products, i+1, least) {
		if allowed != nil && !allowed(int32(i)) {
			continue
		}
		if len(best) < n {
			best = append(best, 0)
		}
		at := len(best) - 1
		for ; at > 0 && products[best[at-1]] < products[i]; at-- {
			best[at] = best[at-1]
		}
		if best[at] = int32(i); len(best) == n {
			least = products[best[n-1]]
		}
	}
	return best
}

func firstAbove(products []int32, from int, least int32) int {
	for i, product := range products[from:] {
		if product > least {
			return from + i
		}
	}
	return len(products)
}
