package main

// #include "bridge.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/latentopt/latentopt/sdk"
)

// job is a long call that runs on Go's threads while the host polls it.
type job struct {
	cancel   context.CancelFunc
	progress atomic.Pointer[[2]int] // done and total
	finished chan struct{}          // closed once result and err are set
	result   any
	err      error
}

// start runs the work as a job. The work must not read the call's arguments, which are soon gone.
func start(work func(ctx context.Context, progress func(done, total int)) (any, error)) (*job, error) {
	ctx, cancel := context.WithCancel(context.Background())
	j := &job{cancel: cancel, finished: make(chan struct{})}
	progress := func(done, total int) { j.progress.Store(&[2]int{done, total}) }
	progress(0, 0)
	go func() {
		defer close(j.finished)
		j.err = catch(func() (err error) {
			j.result, err = work(ctx, progress)
			return err
		})
	}()
	return j, nil
}

func (j *job) wait() (any, error) {
	<-j.finished
	return j.result, j.err
}

// stop waits for the work to end, since it may be reading the host's memory.
func (j *job) stop() {
	j.cancel()
	<-j.finished
}

//export goJobFree
func goJobFree(h C.handle) C.int32_t { return free[job](h) }

//export goJobCancel
func goJobCancel(h C.handle) C.int32_t {
	return call(func() error {
		lookup[job](h).cancel()
		return nil
	})
}

//export goJobPoll
func goJobPoll(h C.handle, seconds float64, done, total, finished C.argument) C.int32_t {
	return call(func() error {
		j, over := lookup[job](h), pointer[int64](finished)
		if !(seconds >= 0) {
			return fmt.Errorf("cannot wait for %v seconds", seconds)
		}
		const year = 365 * 24 * 3600 // well short of where a Duration overflows
		select {
		case <-j.finished:
		case <-time.After(time.Duration(min(seconds, year) * float64(time.Second))):
		}
		select {
		case <-j.finished:
			*over = 1
		default:
			*over = 0
		}
		progress := j.progress.Load()
		*pointer[int64](done), *pointer[int64](total) = int64(progress[0]), int64(progress[1])
		return nil
	})
}

//export goJobModel
func goJobModel(h C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) {
		result, err := lookup[job](h).wait()
		model, ok := result.(*sdk.Model)
		if err == nil && !ok {
			err = errors.New("this job makes no model: use lopt_job_record")
		}
		return model, err
	})
}

//export goJobRecord
func goJobRecord(h C.handle, out C.argument) C.int32_t {
	return report(out, func() (any, error) {
		result, err := lookup[job](h).wait()
		if _, ok := result.(*sdk.Model); err == nil && ok {
			err = errors.New("this job makes a model: use lopt_job_model")
		}
		return result, err
	})
}
