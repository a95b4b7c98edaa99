//go:build lax

package prove

const isLax = true
