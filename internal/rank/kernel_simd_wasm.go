//go:build goexperiment.simd

package rank

// The portable simd package would bring fmt into the download.
import "simd/archsimd"

func addRows(sum *Lanes, rows []Lanes, inputs []Input) {
	a, b, c, d := quarter(sum, 0), quarter(sum, 4), quarter(sum, 8), quarter(sum, 12)
	for _, in := range inputs {
		row, value := &rows[in.Row], archsimd.BroadcastFloat32x4(in.Value)
		a, b = a.Add(quarter(row, 0).Mul(value)), b.Add(quarter(row, 4).Mul(value))
		c, d = c.Add(quarter(row, 8).Mul(value)), d.Add(quarter(row, 12).Mul(value))
	}
	a.Store(sum[:])
	b.Store(sum[4:])
	c.Store(sum[8:])
	d.Store(sum[12:])
}

func quarter(row *Lanes, at int) archsimd.Float32x4 {
	return archsimd.LoadFloat32x4Array((*[4]float32)(row[at:]))
}
