// Package numeric holds small arithmetic that is quick, and the same on every platform.
package numeric

import "math"

// Flag is 1 if the condition holds, and otherwise 0.
func Flag(condition bool) float32 {
	if condition {
		return 1
	}
	return 0
}

// LogScale maps a count to about 1 for a thousand. It interpolates between powers of two.
func LogScale(count int) float32 {
	return float32(int32(math.Float32bits(float32(count+1)))-127<<23) / (10 << 23)
}

// Larger is max for numbers that are not negative, without its slow care for NaN.
func Larger(a, b float32) float32 {
	return math.Float32frombits(max(math.Float32bits(a), math.Float32bits(b)))
}

// Zeroed returns n zeros, in the table's memory if it has room.
func Zeroed[T any](table []T, n int) []T {
	if cap(table) < n {
		return make([]T, n)
	}
	clear(table[:n])
	return table[:n]
}
