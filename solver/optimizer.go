package solver

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/latentopt/latentopt/solver/internal/journal"
	"github.com/latentopt/latentopt/solver/internal/search"
)

const maxReason = 1000

// Optimizer is one run. It locks itself, so threads may share it.
type Optimizer struct {
	space   Space
	problem search.Problem
	starts  [][]float64 // those of the problem, in the user's units
	seed    int

	mutex sync.Mutex
	store store
}

// New starts a run, or joins the one in settings.Journal. A journal of another problem is refused and left as it is.
func New(space Space, settings Settings) (*Optimizer, error) {
	head := header{formatName, formatVersion, space.Bounds, space.Extra, settings, space.Description}
	l, err := head.open()
	if err != nil {
		return nil, err
	}
	space.Bounds, settings = l.bounds, head.Settings
	o := &Optimizer{space: space, seed: settings.Seed, store: store{saved: l}, problem: search.Problem{
		Outputs: l.outputs, Objectives: l.objectives, Constraints: l.constraints,
		Initial: settings.Initial, Gain: search.Gains[settings.Acquisition], Threads: settings.Threads,
	}}
	space.view(&o.problem, l.box)
	if o.starts, err = space.starts(l.box, settings.Start); err != nil {
		return nil, err
	}
	for _, z := range o.starts {
		o.problem.Starts = append(o.problem.Starts, l.unit(z))
	}
	if err := o.checkLimits(); err != nil {
		return nil, err
	}
	if settings.Journal != "" {
		if err := o.store.attach(settings.Journal, head, space.Restate); err != nil {
			return nil, err
		}
	}
	return o, nil
}

// random returns the stream of a trial, which depends on no earlier draw.
func (o *Optimizer) random(id int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(o.seed), uint64(id)))
}

func (o *Optimizer) checkLimits() error {
	if o.space.Limits == nil || slices.ContainsFunc(o.starts, func(z []float64) bool { return o.space.broken(z) == "" }) {
		return nil
	}
	if o.problem.Dim == 0 {
		if limit := o.space.broken(o.point(nil)); limit != "" {
			return fmt.Errorf("every variable is frozen, at a point that breaks the limit %s", limit)
		}
		return nil
	}
	_, err := search.Feasible(&o.problem, o.random(0))
	return o.explain(err)
}

// explain names the limit in an error of the search.
func (o *Optimizer) explain(err error) error {
	unmet, ok := errors.AsType[*search.LimitError](err)
	if !ok {
		return err
	}
	names, others := o.space.LimitNames, ""
	if unmet.Index > 0 {
		others = " together with " + strings.Join(names[:unmet.Index], " and ")
	}
	return fmt.Errorf("nothing in the box meets the limit %s%s", names[unmet.Index], others)
}

// point returns u in the user's units. A start comes back with the bits that it was given.
func (o *Optimizer) point(u []float64) []float64 {
	if i := slices.IndexFunc(o.problem.Starts, func(start []float64) bool { return slices.Equal(start, u) }); i >= 0 {
		return o.starts[i]
	}
	z := make([]float64, o.store.saved.dim())
	o.store.saved.place(z, u)
	return z
}

// Ask returns the next trial to run. It never repeats a pending one, which may still be running elsewhere.
func (o *Optimizer) Ask() (Trial, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	l := &o.store.saved
	err := o.store.update(func(write journal.Append) (err error) {
		var u, warm []float64
		if o.problem.Dim > 0 {
			if u, warm, err = search.Propose(&o.problem, l.history(), slices.Clone(l.warm), o.random(l.nextID())); err != nil {
				return o.explain(err)
			}
		}
		return o.store.commit(write, record{Op: opAsk, ID: l.nextID(), Z: o.point(u), Warm: warm})
	})
	if err != nil {
		return Trial{}, err
	}
	return o.space.export(l.trials[len(l.trials)-1]), nil
}

// Next is Ask for a program that runs every trial itself, one at a time. It first gives back the
// trials that a killed run left pending. Once maxfev runs have been told in all, it returns the ID 0.
func (o *Optimizer) Next(maxfev int) (Trial, error) {
	if maxfev < 1 {
		return Trial{}, fmt.Errorf("maxfev is %d, and must be at least 1", maxfev)
	}
	if o.Result().Runs >= maxfev {
		return Trial{}, nil
	}
	if pending := o.Pending(); len(pending) > 0 {
		return pending[0], nil
	}
	return o.Ask()
}

// Tell gives a trial its outputs. NaN or infinity among them is a failed run,
// and one such value alone stands for them all. If the journal cannot be written,
// Tell returns that error but holds the result, and the next change writes it.
func (o *Optimizer) Tell(id int, outputs []float64) error {
	_, err := o.keep(record{Op: opTell, ID: id, Outputs: slices.Clone(outputs)})
	return err
}

// Fail is Tell for a run that gave no outputs. The reason is kept with the trial.
func (o *Optimizer) Fail(id int, reason string) error {
	reason = strings.ToValidUTF8(reason[:min(len(reason), maxReason)], "?")
	_, err := o.keep(record{Op: opTell, ID: id, Outputs: Numbers{math.NaN()}, Reason: reason})
	return err
}

// Add is Tell for a point that was never asked for, and returns its id. The
// point is within the bounds. If it breaks a limit, it is learned from, but is never the best.
func (o *Optimizer) Add(z, outputs []float64) (int, error) {
	if err := o.store.saved.check(z); err != nil {
		return 0, err
	}
	return o.keep(record{Op: opAdd, Z: slices.Clone(z), Outputs: slices.Clone(outputs), Breaks: o.space.broken(z)})
}

// AddMissing adds those results of another run that this one does not hold yet, by their Z. It
// takes one lock, so neither resuming nor several processes that start at once add any twice.
func (o *Optimizer) AddMissing(results []Trial) error {
	if len(results) == 0 {
		return nil
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	l := &o.store.saved
	return o.store.update(func(write journal.Append) error {
		held := map[string]int{}
		for _, t := range l.trials {
			held[fmt.Sprint(t.Z)]++
		}
		for _, t := range results {
			if point := fmt.Sprint(t.Z); held[point] > 0 {
				held[point]--
				continue
			}
			err := l.check(t.Z)
			if err == nil {
				r := record{Op: opAdd, Z: slices.Clone(t.Z), Outputs: slices.Clone(t.Outputs), Reason: t.Reason, Breaks: o.space.broken(t.Z)}
				err = o.store.commit(write, l.numbered(r))
			}
			if err != nil {
				return fmt.Errorf("trial %d: %w", t.ID, err)
			}
		}
		return nil
	})
}

func (o *Optimizer) keep(r record) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.store.keep(r)
}

// Abandon gives up a pending trial. The search learns nothing from that, and a result that comes after all is still taken.
func (o *Optimizer) Abandon(id int) error { return o.change(record{Op: opAbandon, ID: id}) }

// Withdraw takes back a result that proved wrong. It stays in the history, and counts for nothing.
func (o *Optimizer) Withdraw(id int) error { return o.change(record{Op: opWithdraw, ID: id}) }

// Correct replaces the outputs of a trial that was told, added or withdrawn.
func (o *Optimizer) Correct(id int, outputs []float64) error {
	return o.change(record{Op: opCorrect, ID: id, Outputs: slices.Clone(outputs)})
}

func (o *Optimizer) change(r record) error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.store.update(func(write journal.Append) error { return o.store.commit(write, r) })
}

// Flush writes any result that the journal could not take when it was told. No file
// stays open between calls, so there is nothing to close.
func (o *Optimizer) Flush() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if len(o.store.held) == 0 {
		return nil
	}
	return o.store.update(func(journal.Append) error { return nil })
}

// Prediction is what the surrogates expect at a point: of each objective, then of each constraint.
type Prediction struct {
	Mean      Numbers `json:"mean"`
	Deviation Numbers `json:"deviation"`
}

// Predict returns the prediction at the search coordinates z. It does not change what is asked next.
func (o *Optimizer) Predict(z []float64) (Prediction, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	l := o.store.current()
	if err := l.check(z); err != nil {
		return Prediction{}, err
	}
	if o.problem.Dim == 0 {
		return Prediction{}, errors.New("every variable is frozen, so there is nothing to predict")
	}
	mean, deviation, err := search.Predict(&o.problem, l.history(), slices.Clone(l.warm), l.unit(z))
	if err != nil {
		return Prediction{}, err
	}
	for i := range l.objectives {
		mean[i] *= l.sign
	}
	return Prediction{mean, deviation}, nil
}
