//go:build goexperiment.simd && !wasm

package rank

import "simd"

func addRows(sum *Lanes, rows []Lanes, inputs []Input) {
	var part simd.Float32s
	for at := 0; at < lanes; at += part.Len() {
		part = simd.LoadFloat32s(sum[at:])
		for _, in := range inputs {
			part = part.Add(simd.LoadFloat32s(rows[in.Row][at:]).Mul(simd.BroadcastFloat32s(in.Value)))
		}
		part.Store(sum[at:])
	}
}
