//go:build !lax

package prove

// isLax makes unification always succeed. The build tag lax sets it, to measure what proofs add.
const isLax = false
