package sdk

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/latentopt/latentopt/internal/option"
)

// Objective runs the solver on a trial, and returns what Optimizer.Tell takes.
// An error ends the whole run and leaves the trial pending, unless it is a Failure.
type Objective func(ctx context.Context, trial Trial) (outputs []float64, err error)

// Failure is the error by which an Objective says why one run failed. The others go on.
type Failure string

func (f Failure) Error() string { return string(f) }

// Budget says how many trials are run, and how many at once.
type Budget struct {
	MaxFev  int `option:"maxfev" default:"100" min:"1" max:"1000000" help:"runs of the solver in all, with those of a resumed journal"`
	Workers int `option:"workers" default:"1" min:"1" max:"10000" help:"runs of the solver at a time"`
	// Progress, if set, is called at the start and after each result, by one goroutine at a time.
	Progress func(done, total int)
}

// MinimizeSettings is the settings of Minimize.
type MinimizeSettings struct {
	OptimizerSettings
	Budget
}

// Minimize makes an optimizer and calls its Minimize.
func Minimize(ctx context.Context, objective Objective, space Space, settings MinimizeSettings) (Result, error) {
	if err := option.Resolve(&settings.Budget); err != nil {
		return Result{}, err
	}
	o, err := NewOptimizer(space, settings.OptimizerSettings)
	if err != nil {
		return Result{}, err
	}
	return o.Minimize(ctx, objective, settings.Budget)
}

// Minimize asks, runs and tells until the budget is spent. A worker that is free
// gets its next trial at once. Minimize owns the run, so it first takes up the
// trials that are pending. With an error it also returns the result so far, and
// runs that were under way have been waited for and told.
func (o *Optimizer) Minimize(ctx context.Context, objective Objective, budget Budget) (Result, error) {
	if objective == nil {
		return Result{}, errors.New("the objective is missing")
	}
	if err := option.Resolve(&budget); err != nil {
		return Result{}, err
	}
	done := o.Result().Runs
	q := queue{optimizer: o, objective: objective, budget: budget, pending: o.Pending(), started: done, done: done}
	q.report(0)
	var group sync.WaitGroup
	for range min(budget.Workers, budget.MaxFev-done) - 1 {
		group.Go(func() { q.work(ctx) })
	}
	q.work(ctx)
	group.Wait()
	if q.panicked != nil {
		panic(q.panicked) // in the caller's goroutine, where it can be recovered
	}
	return o.Result(), q.err
}

// queue hands trials to workers.
type queue struct {
	optimizer *Optimizer
	objective Objective
	budget    Budget

	mutex         sync.Mutex
	pending       []Trial
	started, done int
	err           error // the first, after which no trial starts
	panicked      any
}

func (q *queue) work(ctx context.Context) {
	var err error
	defer func() { q.stop(err, recover()) }()
	for more := true; more && err == nil; {
		var trial Trial
		if trial, more = q.claim(); more {
			err = q.run(ctx, trial)
		}
	}
}

// claim takes one run from the budget, with a pending trial or the zero Trial.
func (q *queue) claim() (trial Trial, ok bool) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.started >= q.budget.MaxFev || q.err != nil || q.panicked != nil {
		return trial, false
	}
	if q.started++; len(q.pending) > 0 {
		trial, q.pending = q.pending[0], q.pending[1:]
	}
	return trial, true
}

func (q *queue) run(ctx context.Context, trial Trial) (err error) {
	if err = ctx.Err(); err == nil && trial.ID == 0 {
		trial, err = q.optimizer.Ask()
	}
	if err != nil {
		return err
	}
	outputs, err := q.objective(ctx, trial)
	if failure, ok := errors.AsType[Failure](err); ok {
		err = q.optimizer.Fail(trial.ID, string(failure))
	} else if err == nil {
		if err = q.optimizer.Tell(trial.ID, outputs); err != nil { // the numbers have been paid for
			err = fmt.Errorf("trial %d gave %v: %w", trial.ID, outputs[:min(len(outputs), 100)], err)
		}
	}
	if err == nil {
		q.report(1)
	}
	return err
}

func (q *queue) report(finished int) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.done += finished; q.budget.Progress != nil {
		q.budget.Progress(min(q.done, q.budget.MaxFev), q.budget.MaxFev)
	}
}

func (q *queue) stop(err error, panicked any) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.err == nil {
		q.err = err
	}
	if q.panicked == nil {
		q.panicked = panicked
	}
}
