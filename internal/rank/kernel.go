//go:build !goexperiment.simd || wasm

package rank

// addRows adds each row, scaled by its value. A question spends much of its time
// here, so the many zeros are skipped, and the sums stay in variables: eight at
// a time, since more do not fit in registers.
func addRows(sum *Lanes, rows []Lanes, inputs []Input) {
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
