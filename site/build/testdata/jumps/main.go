// Command jumps leaves and enters loops in every way that Go can, collects garbage
// in between, and prints what it saw. With an argument, it ends in that fault.
package main

import (
	"fmt"
	"os"
	"runtime"

	"quoth/site/build/testdata/jumps/work"
)

func main() {
	list := new(work.Link)
	for n := 2; n < 30; n++ {
		for range 2 {
			list = work.Grow(list, n)
			runtime.GC()
		}
		fmt.Println(n, work.Tangled(n), work.Deep(20*n))
	}
	for ; list != nil; list = list.Next {
		fmt.Println(list.Values, list.Names)
	}
	for _, fault := range os.Args[1:] {
		switch fault {
		case "nil":
			work.Grow(list, 1)
		case "index":
			work.Grow(new(work.Link), -1)
		case "stack":
			work.Deep(1 << 20)
		case "pause":
			work.Pause()
		}
	}
}
