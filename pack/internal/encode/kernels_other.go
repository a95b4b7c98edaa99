//go:build !goexperiment.simd

package encode

var best = plain
