package encode

import "golang.org/x/sys/cpu"

// These are in assembly because package simd has no product of four bytes, which
// is four times as fast as floats, and because the compiler spills mix's sums.

//go:noescape
func productVNNI(out *float32, quads *int32, tile *byte, steps int)

//go:noescape
func productAVX2(out *float32, quads *int32, tile *byte, steps int)

//go:noescape
func mixAVX512(out, x, weights *float32, steps, stride int)

//go:noescape
func mixAVX2(out, x, weights *float32, steps, stride int)

// withAssembly lists some kernels with each kind of assembly that this processor can run, the fastest first.
func withAssembly(k kernels) []kernels {
	var all []kernels
	add := func(product tileProduct, mix func(out, x, weights *float32, steps, stride int)) {
		own := k
		own.product, own.mix = product, func(out, x, weights []float32, stride int) {
			steps := len(x) / blockPieces
			_, _ = out[mixRows*blockPieces-1], weights[(steps-1)*stride+mixRows-1]
			mix(&out[0], &x[0], &weights[0], steps, stride)
		}
		all = append(all, own)
	}
	if cpu.X86.HasAVX512VNNI {
		add(productVNNI, mixAVX512)
	}
	if cpu.X86.HasAVX2 {
		add(productAVX2, mixAVX2)
	}
	return append(all, k)
}
