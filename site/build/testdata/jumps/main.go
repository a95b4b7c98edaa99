// Command jumps leaves and enters loops in every way that Go can, and prints what it saw.
package main

import (
	"fmt"
	"runtime"
)

// deep grows the stack from inside nested loops, so that they are resumed.
func deep(depth int) (sum int) {
	for i := range 2 {
		for j := i; j < 2; j++ {
			if depth > 0 && i+j == 1 {
				sum += deep(depth - 1)
			}
			sum += i + 2*j
		}
	}
	return sum
}

// tangled has a loop with two ways in.
func tangled(n int) (steps int) {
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

func recovered(values []int) (sum int) {
	defer func() {
		if recover() != nil {
			sum = -sum
		}
	}()
	for i := 0; ; i++ {
		defer func() { sum++ }()
		sum += values[i]
	}
}

func main() {
	numbers := make(chan int)
	go func() {
		for n := 2; n < 30; n++ {
			numbers <- tangled(n)
		}
		close(numbers)
	}()
	for n := range numbers {
		runtime.GC()
		fmt.Println(n, deep(20*n))
	}
	fmt.Println("recovered", recovered(make([]int, 5)))
}
