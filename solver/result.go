package solver

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// faceMargin is the share of its range within which a variable is at a bound.
const faceMargin = 1e-6

// Result sums up a run so far.
type Result struct {
	Best    *Trial  `json:"best"`             // nil while no trial is feasible; of two objectives, the best by the first
	Pareto  []Trial `json:"pareto,omitempty"` // of two objectives, in order of the first
	Runs    int     `json:"nfev"`             // trials that were asked and have a result
	Failed  int     `json:"failed"`           // those of them that failed
	Added   int     `json:"added"`            // results that were never asked for
	Pending int     `json:"pending"`
	Success bool    `json:"success"` // whether there is a best trial
	Message string  `json:"message"`
	Faces   []int   `json:"faces,omitempty"` // indices into Best.Z of the variables that are at a bound
}

// front returns the feasible trials that no other beats, best first. Of equals it keeps the earliest.
func (l *ledger) front() []Trial {
	feasible := slices.DeleteFunc(slices.Clone(l.trials), func(t Trial) bool { return !t.Feasible })
	order := func(a, b float64) int { return cmp.Compare(l.sign*a, l.sign*b) }
	slices.SortStableFunc(feasible, func(a, b Trial) int { return slices.CompareFunc(a.Values, b.Values, order) })
	var front []Trial
	last := len(l.objectives) - 1
	for _, t := range feasible {
		if len(front) == 0 || order(t.Values[last], front[len(front)-1].Values[last]) < 0 {
			front = append(front, t)
		}
	}
	return front
}

func (l *ledger) result(space Space) (r Result) {
	for _, t := range l.trials {
		switch {
		case t.State == Pending:
			r.Pending++
		case t.Finished() && t.Added:
			r.Added++
		case t.Finished():
			if r.Runs++; t.State == Failed {
				r.Failed++
			}
		}
	}
	if front := space.exportAll(l.front()); len(front) > 0 {
		r.Best, r.Success = &front[0], true
		if len(l.objectives) > 1 {
			r.Pareto = front
		} else {
			r.Faces = l.faces(r.Best.Z)
		}
	}
	r.Message = r.describe()
	return r
}

func (b box) faces(z []float64) (faces []int) {
	for j, u := range b.unit(z) {
		if min(u, 1-u) <= faceMargin {
			faces = append(faces, b.free[j])
		}
	}
	return faces
}

func (r Result) describe() string {
	counts := fmt.Sprintf("runs: %d, failed: %d", r.Runs, r.Failed)
	if r.Added > 0 {
		counts += fmt.Sprintf(", added results: %d", r.Added)
	}
	switch {
	case r.Runs+r.Added == 0:
		return "no result yet"
	case r.Best == nil && r.Added == 0 && r.Failed == r.Runs:
		return "no best yet: every run failed (" + counts + ")"
	case r.Best == nil:
		return "no best yet: no result meets the constraints and limits (" + counts + ")"
	case r.Pareto != nil:
		return fmt.Sprintf("the Pareto set holds %d of the trials (%s)", len(r.Pareto), counts)
	}
	message := fmt.Sprintf("the best is trial %d, with %.6g (%s)", r.Best.ID, r.Best.Values[0], counts)
	if len(r.Faces) == 0 {
		return message
	}
	numbers := make([]string, len(r.Faces))
	for i, variable := range r.Faces {
		numbers[i] = strconv.Itoa(variable + 1)
	}
	return fmt.Sprintf("%s; it lies on a face of the box (variable %s of %d), so better designs may lie outside",
		message, strings.Join(numbers, ", "), len(r.Best.Z))
}
