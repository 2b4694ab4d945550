package parallel

import (
	"runtime"
	"sync"
	"testing"
	"time"
)

// check runs nested batches. The race detector sees a worker number that is used twice at once.
func check(t *testing.T, threads, n, depth int) {
	runs, byWorker := make([]int, n), make([]int, Threads(threads))
	Blocks(threads, n, 3, func(worker, from, to int) {
		for i := from; i < to; i++ {
			runs[i]++
			byWorker[worker]++
		}
		if depth > 0 {
			check(t, threads, to-from+3, depth-1)
		}
	})
	for i, count := range runs {
		if count != 1 {
			t.Errorf("item %d of %d ran %d times", i, n, count)
		}
	}
}

func TestEachTaskRunsOnceAndNothingStays(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	before := runtime.NumGoroutine()
	var callers sync.WaitGroup
	for threads := range 6 {
		callers.Go(func() {
			for n := range 100 {
				check(t, threads, n, 1)
			}
		})
	}
	callers.Wait()
	for runtime.NumGoroutine() > before { // a helper that stays makes the test time out
		time.Sleep(time.Millisecond)
	}
	if spinners.Load() != 0 || len(offers) != 0 {
		t.Errorf("%d spinners and %d offers are left", spinners.Load(), len(offers))
	}
}

// Each task waits for all the others, so a lost helper makes the test hang.
func TestEveryThreadComes(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(3))
	for range 200 {
		var arrived sync.WaitGroup
		arrived.Add(3)
		var seen [3]bool
		For(0, 3, func(worker, _ int) {
			seen[worker] = true
			arrived.Done()
			arrived.Wait()
		})
		if seen != [3]bool{true, true, true} {
			t.Fatalf("workers seen: %v", seen)
		}
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	defer func() {
		if cause := recover(); cause != "helper" {
			t.Errorf("recovered %v", cause)
		}
	}()
	helped := make(chan bool)
	For(2, 100, func(worker, _ int) {
		if worker == 1 {
			close(helped)
			panic("helper")
		}
		<-helped
	})
}
