// Package parallel spreads numbered tasks over threads. Callers cut their work
// into tasks of a fixed size, so that no result depends on the thread count.
//
// Waking a thread takes tens of microseconds, which is much for a training step
// of a millisecond. So a worker that has run out of tasks spins a little before
// it sleeps or ends, and the next call finds it awake. No goroutine stays behind.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// No spin is longer than this. A helper also pays for its spins with the time that
// it has worked, so on a crowded machine it never wastes more time than it used.
const longestSpin = 300 * time.Microsecond

// Threads returns the count to use for a threads option, where 0 is every core.
func Threads(option int) int {
	if option == 1 {
		return 1
	}
	if cores := runtime.GOMAXPROCS(0); option <= 0 || option > cores {
		return cores
	}
	return option
}

// For calls do(worker, task) for each task below n, with worker below
// Threads(threads); no two calls with one worker overlap. The caller is worker
// 0, and waits only for tasks that have begun, never for a thread to turn up. A
// panic in a task drops the later tasks and is raised again in the caller.
func For(threads, n int, do func(worker, task int)) {
	if n > 1 {
		threads = Threads(threads)
	}
	if n <= 1 || threads == 1 {
		for task := range n {
			do(0, task)
		}
		return
	}
	b := &batch{do: do, tasks: int64(n)}
	b.running.Lock()
	for range min(threads, n) - 1 {
		if takeSpinner() {
			offers <- b
		} else {
			go help(b)
		}
	}
	b.finish(b.work(0))
	spin(longestSpin, func() bool { return b.finished.Load() == b.tasks })
	b.running.Lock()
	if cause := b.failure.Load(); cause != nil {
		panic(*cause)
	}
}

// Blocks is For over the ranges [from, to) that cut n items into blocks of the given size.
func Blocks(threads, n, size int, do func(worker, from, to int)) {
	For(threads, (n+size-1)/size, func(worker, task int) {
		do(worker, task*size, min(n, (task+1)*size))
	})
}

// batch is one call of For.
type batch struct {
	do                      func(worker, task int)
	tasks                   int64
	helpers, next, finished atomic.Int64
	failure                 atomic.Pointer[any]
	// Whoever finishes the last task unlocks it. Helpers serve any caller, so a
	// channel could be closed from outside its testing/synctest bubble, which is fatal.
	running sync.Mutex
}

// work runs tasks until none is left, and returns their count.
func (b *batch) work(worker int) (count int64) {
	for task := b.next.Add(1) - 1; task < b.tasks; task = b.next.Add(1) - 1 {
		b.run(worker, int(task))
		count++
	}
	return count
}

func (b *batch) run(worker, task int) {
	defer func() {
		if cause := recover(); cause != nil {
			b.failure.CompareAndSwap(nil, new(cause))
		}
	}()
	if b.failure.Load() == nil {
		b.do(worker, task)
	}
}

func (b *batch) finish(count int64) {
	if count > 0 && b.finished.Add(count) == b.tasks {
		b.running.Unlock()
	}
}

// A caller that takes one from the count of spinning helpers owes them one offer.
var (
	spinners atomic.Int64
	offers   = make(chan *batch, 256)
)

func takeSpinner() bool {
	for count := spinners.Load(); count > 0; count = spinners.Load() {
		if spinners.CompareAndSwap(count, count-1) {
			return true
		}
	}
	return false
}

// help works on b, and then on the batches that are offered soon enough.
func help(b *batch) {
	for credit := time.Duration(0); ; {
		start := time.Now()
		count := b.work(int(b.helpers.Add(1)))
		end := time.Now()
		credit = min(max(credit, 0)+end.Sub(start), 2*longestSpin)
		spinners.Add(1) // before the caller can return and call again
		b.finish(count)
		offered := spin(min(credit, longestSpin), func() bool {
			select {
			case b = <-offers:
				return true
			default:
				return false
			}
		})
		if !offered {
			if takeSpinner() {
				return
			}
			b = <-offers
		}
		credit -= time.Since(end)
	}
}

// spin reports whether ready came true in time.
func spin(patience time.Duration, ready func() bool) bool {
	for start := time.Now(); !ready(); {
		if time.Since(start) >= patience { // so that a stopped clock, as in testing/synctest, ends it too
			return false
		}
	}
	return true
}
