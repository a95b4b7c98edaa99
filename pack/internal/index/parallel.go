package index

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// counter returns a function that tells progress, which may be nil, of one more item done.
func counter(progress func(done, total int), total int) func() {
	var mutex sync.Mutex
	done := 0
	return func() {
		if progress != nil {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			progress(done, total)
		}
	}
}

// inParallel calls work for each of n items, on as many workers as there are cores.
func inParallel(n int, work func(worker, item int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for worker := range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for item := int(next.Add(1)) - 1; item < n; item = int(next.Add(1)) - 1 {
				work(worker, item)
			}
		})
	}
	group.Wait()
}

// inRuns is inParallel for items that are too small to hand out one by one.
func inRuns(n int, work func(first, end int)) {
	const run = 256
	inParallel((n+run-1)/run, func(_, i int) { work(i*run, min((i+1)*run, n)) })
}
