//go:build goexperiment.simd

package encode

import "simd"

// best does what plain does, step for step, for several pieces at once.
var best = kernels{
	mix: mixLanes, addScaled: addScaledLanes, addRows: addRowsLanes, round: roundLanes, rescale: rescaleLanes,
	normalise: normaliseLanes, gelu: geluLanes, softmax: softmaxLanes,
}

func load(from []float32) simd.Float32s { return simd.LoadFloat32s(from) }

func all(x float32) simd.Float32s { return simd.BroadcastFloat32s(x) }

// storeBytes cuts four values in [0, 256) to a byte each, a first.
func storeBytes(to []int32, a, b, c, d simd.Float32s) {
	low := a.ConvertToInt32().Or(b.ConvertToInt32().ShiftAllLeft(8))
	low.Or(c.ConvertToInt32().ShiftAllLeft(16)).Or(d.ConvertToInt32().ShiftAllLeft(24)).Store(to)
}

func mixLanes(out, x, weights []float32, stride int) {
	var zero simd.Float32s
	for lane := 0; lane < blockPieces; lane += zero.Len() {
		var s0, s1, s2, s3, s4, s5, s6, s7 simd.Float32s
		for at, from := lane, 0; at < len(x); at, from = at+blockPieces, from+stride {
			row, w := load(x[at:]), (*[mixRows]float32)(weights[from:])
			s0, s1 = s0.Add(row.Mul(all(w[0]))), s1.Add(row.Mul(all(w[1])))
			s2, s3 = s2.Add(row.Mul(all(w[2]))), s3.Add(row.Mul(all(w[3])))
			s4, s5 = s4.Add(row.Mul(all(w[4]))), s5.Add(row.Mul(all(w[5])))
			s6, s7 = s6.Add(row.Mul(all(w[6]))), s7.Add(row.Mul(all(w[7])))
		}
		to := out[lane : mixRows*blockPieces]
		s0.Store(to)
		s1.Store(to[blockPieces:])
		s2.Store(to[2*blockPieces:])
		s3.Store(to[3*blockPieces:])
		s4.Store(to[4*blockPieces:])
		s5.Store(to[5*blockPieces:])
		s6.Store(to[6*blockPieces:])
		s7.Store(to[7*blockPieces:])
	}
}

func addScaledLanes(sum, x []float32, factor float32) {
	times := all(factor)
	for at := 0; at < len(sum); at += times.Len() {
		load(sum[at:]).Add(load(x[at:]).Mul(times)).Store(sum[at:])
	}
}

func addRowsLanes(sum, table []float32, rows []int32, factor float32) {
	times := all(factor)
	for at, n := 0, times.Len(); at < len(sum); at += 4 * n {
		to := sum[at : at+4*n]
		a, b, c, d := load(to), load(to[n:]), load(to[2*n:]), load(to[3*n:])
		for _, row := range rows {
			from := table[int(row)*len(sum)+at:][:4*n]
			a, b = a.Add(load(from).Mul(times)), b.Add(load(from[n:]).Mul(times))
			c, d = c.Add(load(from[2*n:]).Mul(times)), d.Add(load(from[3*n:]).Mul(times))
		}
		a.Store(to)
		b.Store(to[n:])
		c.Store(to[2*n:])
		d.Store(to[3*n:])
	}
}

func roundLanes(b *byteBlock, x, input []float32, balance *norm) {
	half, quads, biases := all(0.5), b.quads[:len(x)/4], balance.biases[:len(balance.gains)]
	for lane := 0; lane < blockPieces; lane += half.Len() {
		var least, most simd.Float32s
		for i, gain := range balance.gains {
			at := i*blockPieces + lane
			value := load(input[at:]).Mul(all(gain)).Add(all(biases[i]))
			least, most = least.Min(value), most.Max(value)
			value.Store(x[at:])
		}
		step := most.Sub(least).Max(all(1e-6)).Div(all(255))
		least.Store(b.least[lane:])
		step.Store(b.step[lane:])
		perStep := all(1).Div(step)
		for at := 0; at < len(quads); at += blockPieces {
			rows := x[4*at+lane : 4*(at+blockPieces)]
			storeBytes(quads[at+lane:],
				load(rows).Sub(least).Mul(perStep).Add(half),
				load(rows[blockPieces:]).Sub(least).Mul(perStep).Add(half),
				load(rows[2*blockPieces:]).Sub(least).Mul(perStep).Add(half),
				load(rows[3*blockPieces:]).Sub(least).Mul(perStep).Add(half))
		}
	}
}

func rescaleLanes(l *linear, out []float32, in *byteBlock) {
	var zero simd.Float32s
	scales, totals, biases := l.scales, l.totals[:len(l.scales)], l.biases[:len(l.scales)]
	for lane := 0; lane < blockPieces; lane += zero.Len() {
		least, step := load(in.least[lane:]), load(in.step[lane:])
		for i, scale := range scales {
			row := out[i*blockPieces+lane:]
			load(row).Mul(step).Add(least.Mul(all(totals[i]))).Mul(all(scale)).Add(all(biases[i])).Store(row)
		}
	}
}

func normaliseLanes(n *norm, x []float32) {
	count, biases := all(float32(len(n.gains))), n.biases[:len(n.gains)]
	for lane := 0; lane < blockPieces; lane += count.Len() {
		var sum, squares simd.Float32s
		for at := lane; at < len(x); at += blockPieces {
			value := load(x[at:])
			sum, squares = sum.Add(value), squares.Add(value.Mul(value))
		}
		mean := sum.Div(count)
		factor := all(1).Div(squares.Div(count).Sub(mean.Mul(mean)).Max(all(1e-12)).Sqrt())
		for i, gain := range n.gains {
			row := x[i*blockPieces+lane:]
			load(row).Sub(mean).Mul(factor).Mul(all(gain)).Add(all(biases[i])).Store(row)
		}
	}
}

func decayLanes(t, one, half simd.Float32s) simd.Float32s {
	e := t.Mul(half).Sub(one).Mul(t).Add(one)
	e = e.Mul(e)
	e = e.Mul(e)
	e = e.Mul(e)
	e = e.Mul(e)
	return e.Mul(e)
}

func geluLanes(x []float32) {
	var zero simd.Float32s
	one, half, linear, cubic := all(1), all(0.5), all(geluLinear), all(geluCubic)
	for at := 0; at < len(x); at += one.Len() {
		value := load(x[at:])
		size := value.Abs()
		e := decayLanes(size.Mul(size).Mul(cubic).Add(linear).Mul(size).Min(one), one, half)
		value.Max(zero).Sub(size.Mul(e).Div(one.Add(e))).Store(x[at:])
	}
}

func softmaxLanes(x []float32) {
	one, half, shrink := all(1), all(0.5), all(1.0/32)
	for lane := 0; lane < blockPieces; lane += one.Len() {
		most := load(x[lane:])
		for at := lane; at < len(x); at += blockPieces {
			most = most.Max(load(x[at:]))
		}
		var sum simd.Float32s
		for at := lane; at < len(x); at += blockPieces {
			e := decayLanes(most.Sub(load(x[at:])).Mul(shrink).Min(one), one, half)
			sum = sum.Add(e)
			e.Store(x[at:])
		}
		share := one.Div(sum)
		for at := lane; at < len(x); at += blockPieces {
			load(x[at:]).Mul(share).Store(x[at:])
		}
	}
}
