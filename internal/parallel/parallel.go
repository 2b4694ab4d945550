// Package parallel spreads numbered tasks over threads. Callers cut their work
// into tasks of a fixed size, so that no result depends on the thread count.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Threads returns the count to use for a threads option, where 0 is every core.
func Threads(option int) int {
	if cores := runtime.GOMAXPROCS(0); option <= 0 || option > cores {
		return cores
	}
	return option
}

// For calls do(worker, task) for each task below n, with worker below
// Threads(threads); no two calls with one worker overlap. The caller is worker
// 0. A panic in a task is raised again in the caller, where it can be recovered.
func For(threads, n int, do func(worker, task int)) {
	threads = min(Threads(threads), n)
	if threads <= 1 {
		for task := range n {
			do(0, task)
		}
		return
	}
	var (
		next    atomic.Int64
		failure atomic.Pointer[any]
		group   sync.WaitGroup
	)
	work := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				failure.Store(&cause)
			}
		}()
		for task := int(next.Add(1)) - 1; task < n; task = int(next.Add(1)) - 1 {
			do(worker, task)
		}
	}
	for worker := 1; worker < threads; worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}

// Blocks is For over the ranges [from, to) that cut n items into blocks of the given size.
func Blocks(threads, n, size int, do func(worker, from, to int)) {
	For(threads, (n+size-1)/size, func(worker, task int) {
		do(worker, task*size, min(n, (task+1)*size))
	})
}
