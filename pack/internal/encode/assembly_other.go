//go:build !amd64

package encode

// withAssembly lists only the kernels that it is given, since this processor has no assembly.
func withAssembly(k kernels) []kernels { return []kernels{k} }
