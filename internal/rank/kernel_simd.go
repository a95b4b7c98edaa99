//go:build goexperiment.simd && !wasm

package rank

import "simd"

// addRows adds each row, scaled by its input's value. A question spends much of its
// time here. Products are rounded before they are added, as in the scalar kernel.
func addRows(sum *Lanes, rows []Lanes, inputs []Input) {
	a := simd.LoadFloat32s(sum[:])
	if width := a.Len(); width == lanes/4 {
		// Four sums at once, since each addition must wait for the one before it.
		b, c, d := simd.LoadFloat32s(sum[4:]), simd.LoadFloat32s(sum[8:]), simd.LoadFloat32s(sum[12:])
		for _, in := range inputs {
			row, value := &rows[in.Row], simd.BroadcastFloat32s(in.Value)
			a, b = a.Add(simd.LoadFloat32s(row[:]).Mul(value)), b.Add(simd.LoadFloat32s(row[4:]).Mul(value))
			c, d = c.Add(simd.LoadFloat32s(row[8:]).Mul(value)), d.Add(simd.LoadFloat32s(row[12:]).Mul(value))
		}
		a.Store(sum[:])
		b.Store(sum[4:])
		c.Store(sum[8:])
		d.Store(sum[12:])
		return
	}
	for at := 0; at < lanes; at += a.Len() {
		a = simd.LoadFloat32s(sum[at:])
		for _, in := range inputs {
			a = a.Add(simd.LoadFloat32s(rows[in.Row][at:]).Mul(simd.BroadcastFloat32s(in.Value)))
		}
		a.Store(sum[at:])
	}
}
