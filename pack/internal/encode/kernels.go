package encode

import "math"

// The transformer works on blocks of 16 word pieces. A block holds a row of 16
// floats for each feature, so a piece stays in one lane and no sum crosses lanes.
// With no fused multiply-add either, every width of vector gives the same bits.
const (
	blockPieces = 16
	mixRows     = 8
)

// kernels are the inner loops.
type kernels struct {
	product       tileProduct // nil where there are no byte products
	mix           func(out, x, weights []float32, stride int)
	addScaled     func(sum, x []float32, factor float32)
	addRows       func(sum, table []float32, rows []int32, factor float32)
	round         func(b *byteBlock, scratch, input []float32, balance *norm)
	rescale       func(l *linear, out []float32, in *byteBlock)
	normalise     func(n *norm, x []float32)
	gelu, softmax func(x []float32)
}

var plain = kernels{
	mix: mix, addScaled: addScaled, addRows: addRows, round: round, rescale: rescale, normalise: normalise, gelu: gelu, softmax: softmax,
}

// mix sets each of eight rows of out to a weighted sum of the rows of x. The
// eight weights for row i of x start at weights[i*stride].
func mix(out, x, weights []float32, stride int) {
	for lane := range blockPieces {
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for at, from := lane, 0; at < len(x); at, from = at+blockPieces, from+stride {
			value, w := x[at], (*[mixRows]float32)(weights[from:])
			s0, s1, s2, s3 = s0+float32(value*w[0]), s1+float32(value*w[1]), s2+float32(value*w[2]), s3+float32(value*w[3])
			s4, s5, s6, s7 = s4+float32(value*w[4]), s5+float32(value*w[5]), s6+float32(value*w[6]), s7+float32(value*w[7])
		}
		for i, sum := range [...]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
			out[i*blockPieces+lane] = sum
		}
	}
}

// addScaled adds x times factor to sum, whose length is a multiple of 16.
func addScaled(sum, x []float32, factor float32) {
	for i, value := range x[:len(sum)] {
		sum[i] += float32(value * factor)
	}
}

// addRows does that for some rows of a table, which are as long as sum, a multiple of 64.
func addRows(sum, table []float32, rows []int32, factor float32) {
	for _, row := range rows {
		addScaled(sum, table[int(row)*len(sum):], factor)
	}
}

// norm is a gain and a bias for each feature.
type norm struct{ gains, biases []float32 }

// byteBlock is a block rounded to bytes: a value is least + step*byte.
type byteBlock struct {
	quads       []int32 // for each four features, their bytes for each piece
	least, step [blockPieces]float32
}

// round balances a block and rounds it. Scratch has the block's size.
func round(b *byteBlock, scratch, input []float32, balance *norm) {
	var least, most, perStep [blockPieces]float32
	for i, gain := range balance.gains {
		bias, to := balance.biases[i], (*[blockPieces]float32)(scratch[i*blockPieces:])
		for lane, value := range (*[blockPieces]float32)(input[i*blockPieces:]) {
			value = float32(value*gain) + bias
			if to[lane] = value; value < least[lane] {
				least[lane] = value
			} else if value > most[lane] {
				most[lane] = value
			}
		}
	}
	for lane := range blockPieces {
		b.least[lane], b.step[lane] = least[lane], max(most[lane]-least[lane], 1e-6)/255
		perStep[lane] = 1 / b.step[lane]
	}
	for at := 0; at < len(scratch); at += 4 * blockPieces {
		rows := (*[4 * blockPieces]float32)(scratch[at:])
		for lane := range blockPieces {
			byteOf := func(row int) int32 {
				return int32(float32((rows[row*blockPieces+lane]-least[lane])*perStep[lane]) + 0.5)
			}
			b.quads[at/4+lane] = byteOf(0) | byteOf(1)<<8 | byteOf(2)<<16 | byteOf(3)<<24
		}
	}
}

// rescale turns the products of whole numbers in out into the layer's results.
func rescale(l *linear, out []float32, in *byteBlock) {
	for i, scale := range l.scales {
		total, bias, row := l.totals[i], l.biases[i], (*[blockPieces]float32)(out[i*blockPieces:])
		for lane, product := range row {
			row[lane] = float32((float32(product*in.step[lane])+float32(in.least[lane]*total))*scale) + bias
		}
	}
}

// normalise is a layer normalisation of one block.
func normalise(n *norm, x []float32) {
	count := float32(len(n.gains))
	for lane := range blockPieces {
		var sum, squares float32
		for at := lane; at < len(x); at += blockPieces {
			sum, squares = sum+x[at], squares+float32(x[at]*x[at])
		}
		mean := sum / count
		factor := 1 / float32(math.Sqrt(float64(max(squares/count-float32(mean*mean), 1e-12))))
		for i, gain := range n.gains {
			at := i*blockPieces + lane
			x[at] = float32(float32((x[at]-mean)*factor)*gain) + n.biases[i]
		}
	}
}

// decay is close to exp(-32t): the start of the series for exp(-t), squared five times.
func decay(t float32) float32 {
	if t > 1 {
		t = 1
	}
	e := float32((float32(t*0.5)-1)*t) + 1
	e *= e
	e *= e
	e *= e
	e *= e
	return float32(e * e)
}

// The terms of the activation's logistic form, over 32 for decay.
const geluLinear, geluCubic = 1.5957691 / 32, 0.0713548 / 32

func gelu(x []float32) {
	for i, value := range x {
		size := abs(value)
		e := decay(float32((float32(float32(size*size)*geluCubic) + geluLinear) * size))
		x[i] = float32((value+size)*0.5) - float32(size*e)/(1+e)
	}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// softmax turns each piece's scores into shares.
func softmax(x []float32) {
	for lane := range blockPieces {
		most, sum := x[lane], float32(0)
		for at := lane; at < len(x); at += blockPieces {
			if x[at] > most {
				most = x[at]
			}
		}
		for at := lane; at < len(x); at += blockPieces {
			x[at] = decay(float32((most - x[at]) * (1.0 / 32)))
			sum += x[at]
		}
		for at, share := lane, 1/sum; at < len(x); at += blockPieces {
			x[at] *= share
		}
	}
}
