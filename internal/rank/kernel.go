//go:build !goexperiment.simd

package rank

// addRows adds each row, scaled by its input's value. A question spends much of its
// time here, so there are vector versions too, which round each product as this does.
func addRows(sum *Lanes, rows []Lanes, inputs []Input) {
	for _, in := range inputs {
		addScaled(sum[:], rows[in.Row][:], in.Value)
	}
}
