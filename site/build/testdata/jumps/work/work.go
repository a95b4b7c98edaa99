// Package work stands for the engine's own code, which never pauses.
package work

import "runtime"

// Deep calls itself from inside nested loops.
func Deep(depth int) (sum int) {
	for i := range 2 {
		for j := i; j < 2; j++ {
			if depth > 0 && i+j == 1 {
				sum += Deep(depth - 1)
			}
			sum += i + 2*j
		}
	}
	return sum
}

// Tangled has a loop with two ways in.
func Tangled(n int) (steps int) {
	if n%2 == 0 {
		goto even
	}
odd:
	n, steps = 3*n+1, steps+1
even:
	if n, steps = n/2, steps+1; n == 1 {
		return steps
	} else if n%2 == 0 {
		goto even
	}
	goto odd
}

// Link is copied and cleared whole, and its size is no multiple of a vector's.
type Link struct {
	Next   *Link
	Values [11]int32
	Names  map[int]string
}

// Grow returns a longer list that shares the old one.
func Grow(list *Link, n int) (longer *Link) {
	defer func() { longer.Values[10] += int32(n) }()
	links := make([]Link, 3)
	links[n%3] = *list
	links[n%3].Next, links[(n+1)%3] = list, Link{}
	links[n%3].Values[n%11]++
	links[n%3].Names = map[int]string{n: string(rune('a' + n))}
	return &links[n%3]
}

// Pause does what the engine must not.
//
//go:noinline
func Pause() { runtime.GC() }
