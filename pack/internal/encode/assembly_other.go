//go:build !amd64

package encode

// tileProducts lists the kernels that this processor can run: only that of floats.
func withAssembly(k kernels) []kernels { return []kernels{k} }
