package solver

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/solver/internal/search"
)

const maxTrials = 1_000_000

// The kinds of record.
const (
	opAsk      = "ask"
	opAdd      = "add"
	opTell     = "tell"
	opCorrect  = "correct"
	opAbandon  = "abandon"
	opWithdraw = "withdraw"
)

// record is one change to a run, and one line of its journal.
type record struct {
	Op      string    `json:"op"`
	ID      int       `json:"id"`
	Z       []float64 `json:"z,omitempty"`
	Outputs Numbers   `json:"outputs,omitempty"`
	Reason  string    `json:"reason,omitempty"`
	Breaks  string    `json:"breaks,omitempty"`
	Warm    Numbers   `json:"warm,omitempty"`
}

// follows lists the states in which a trial takes each change. A result that
// comes after its trial was abandoned has been paid for, so it is kept.
var follows = map[string][]State{
	opTell:     {Pending, Abandoned},
	opAbandon:  {Pending},
	opCorrect:  {Done, Failed, Withdrawn},
	opWithdraw: {Done, Failed},
}

// ledger is the state of a run: what its records add up to.
type ledger struct {
	box
	goals
	trials []Trial   // by id, without X and Extra; their slices are never written to
	told   []int     // the ids that ever had a result, in the order told
	warm   []float64 // from the last ask
}

func (l *ledger) nextID() int { return len(l.trials) + 1 }

func (l *ledger) trial(id int) (Trial, error) {
	if id < 1 || id > len(l.trials) {
		return Trial{}, fmt.Errorf("there is no trial %d: the run has %d, counted from 1", id, len(l.trials))
	}
	return l.trials[id-1], nil
}

// take applies one line of a journal, after its header.
func (l *ledger) take(line []byte) error {
	var r record
	if err := json.Unmarshal(line, &r); err != nil {
		return fmt.Errorf("the record is damaged: %w", err)
	}
	if err := l.admit(r); err != nil {
		return err
	}
	l.apply(r)
	return nil
}

// admit checks that a record may come next.
func (l *ledger) admit(r record) error {
	if r.Op == opAdd || r.Op == opTell || r.Op == opCorrect {
		if failure := len(r.Outputs) == 1 && !finite.Is(r.Outputs[0]); !failure && len(r.Outputs) != l.outputs {
			return fmt.Errorf("want %d outputs, constraints included, got %d", l.outputs, len(r.Outputs))
		}
	}
	if r.Op == opAsk || r.Op == opAdd {
		if r.ID != l.nextID() {
			return fmt.Errorf("trial %d stands where trial %d should", r.ID, l.nextID())
		}
		if r.ID > maxTrials {
			return fmt.Errorf("the run has reached the limit of %d trials", maxTrials)
		}
		return l.check(r.Z)
	}
	states, known := follows[r.Op]
	if !known {
		return fmt.Errorf("unknown record %.40q", r.Op)
	}
	t, err := l.trial(r.ID)
	switch {
	case err != nil || slices.Contains(states, t.State):
		return err
	case r.Op == opTell:
		return fmt.Errorf("trial %d was already told; correct it to change its result", r.ID)
	}
	return fmt.Errorf("cannot %s trial %d, which is %s", r.Op, r.ID, t.State)
}

// apply makes the change of a record that was admitted.
func (l *ledger) apply(r record) {
	if r.Op == opAsk || r.Op == opAdd {
		l.trials = append(l.trials, Trial{ID: r.ID, State: Pending, Z: r.Z, Added: r.Op == opAdd, Breaks: r.Breaks})
	}
	switch t := &l.trials[r.ID-1]; r.Op {
	case opAsk:
		l.warm = r.Warm
	case opAdd, opTell:
		l.told = append(l.told, r.ID)
		l.judge(t, r)
	case opCorrect:
		l.judge(t, r)
	case opAbandon:
		t.State = Abandoned
	case opWithdraw:
		t.State, t.Values, t.Constraints, t.Feasible = Withdrawn, nil, nil, false
	}
}

func (g goals) judge(t *Trial, r record) {
	t.State, t.Outputs, t.Reason = Failed, r.Outputs, r.Reason
	t.Values, t.Constraints, t.Feasible = nil, nil, false
	if !finite.All(t.Outputs...) {
		return
	}
	values, constraints := evaluate(g.objectives, t.Outputs, g.sign), evaluate(g.constraints, t.Outputs, 1)
	if !finite.All(values...) || !finite.All(constraints...) {
		t.Reason = "a formula divides by zero or overflows"
		return
	}
	t.State, t.Values, t.Constraints = Done, values, constraints
	t.Feasible = t.Breaks == "" && !slices.ContainsFunc(constraints, func(c float64) bool { return c > 0 })
}

func evaluate(goals []search.Goal, outputs []float64, sign float64) []float64 {
	var values []float64
	for _, goal := range goals {
		values = append(values, sign*goal.Value(outputs)+0) // adding 0 turns -0 into 0
	}
	return values
}

func (l *ledger) inState(state State) []Trial {
	return slices.DeleteFunc(slices.Clone(l.trials), func(t Trial) bool { return t.State != state })
}

// history returns the run as the search sees it. It comes from the recorded
// points alone, so that it has the same bits after a resume.
func (l *ledger) history() (h search.History) {
	for _, id := range l.told {
		if t := l.trials[id-1]; t.Finished() {
			if t.State == Failed {
				t.Outputs = nil
			}
			h.Points, h.Outputs = append(h.Points, l.unit(t.Z)), append(h.Outputs, t.Outputs)
		}
	}
	for _, t := range l.inState(Pending) {
		h.Pending = append(h.Pending, l.unit(t.Z))
	}
	return h
}
