package encode

import "golang.org/x/sys/cpu"

// These are in assembly because package simd has no product of four bytes, which
// is four times as fast as floats, and so that every build has them.

//go:noescape
func productVNNI(out *float32, quads *int32, tile *byte, steps int)

//go:noescape
func productAVX2(out *float32, quads *int32, tile *byte, steps int)

// tileProducts lists the kernels that this processor can run, the fastest first.
func tileProducts() []tileProduct {
	var products []tileProduct
	if cpu.X86.HasAVX512VNNI {
		products = append(products, productVNNI)
	}
	if cpu.X86.HasAVX2 {
		products = append(products, productAVX2)
	}
	return append(products, nil)
}
