package frontier

import (
	"errors"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/tensor"
)

// Run is the history of one optimization.
type Run struct {
	Name    string    // what messages call it
	Shape   []int     // of one design
	Columns []string  // names of a design's numbers, if they have any
	Designs []float64 // one after another
	Losses  []float64 // one for each design, lower is better; NaN if it failed or is infeasible
	Bounds  []float64 // the low and the high of each column, if it had any

	Conditions     []float64 // of the whole run, if known
	ConditionNames []string
}

// Table is the frontier of several runs.
type Table struct {
	Shape   []int // the count of rows, then the shape of one design
	Columns []string
	Designs []float64
	Runs    []int     // for each row, the index of its run
	Bounds  []float64 // the least box that holds every run's, if every run had one

	Conditions     []float64 // of one row after another
	ConditionNames []string
}

// Gather returns the best share epsilon of each run's usable designs.
func Gather(runs []Run, epsilon float64) (Table, error) {
	if _, err := (Settings{Epsilon: &epsilon}).share(); err != nil {
		return Table{}, err
	}
	if len(runs) == 0 {
		return Table{}, errors.New("there are no runs to take a frontier from")
	}
	first := runs[0]
	t := Table{Columns: first.Columns, ConditionNames: first.ConditionNames, Bounds: slices.Clone(first.Bounds)}
	for id, run := range runs {
		kept, err := best(run.Losses, kind.Sample(len(run.Losses), len(run.Losses)), epsilon)
		if err == nil {
			err = run.matches(first)
		}
		if err != nil {
			return Table{}, fmt.Errorf("%s %w", run.Name, err)
		}
		for _, i := range kept {
			t.Designs = append(t.Designs, run.Designs[i*run.width():][:run.width()]...)
			t.Runs, t.Conditions = append(t.Runs, id), append(t.Conditions, run.Conditions...)
		}
		if len(run.Bounds) == 0 {
			t.Bounds = nil
		}
		for j := 0; j < len(t.Bounds); j += 2 {
			t.Bounds[j], t.Bounds[j+1] = min(t.Bounds[j], run.Bounds[j]), max(t.Bounds[j+1], run.Bounds[j+1])
		}
	}
	t.Shape = append([]int{len(t.Runs)}, first.Shape...)
	return t, nil
}

func (r Run) width() int { return tensor.Size(r.Shape) }

// matches says how a run disagrees with itself or with the first, if it does.
func (r Run) matches(first Run) error {
	switch width := r.width(); {
	case len(r.Shape) == 0 || width < 1 || len(r.Designs) != width*len(r.Losses) || len(r.Bounds) != 0 && len(r.Bounds) != 2*width:
		return fmt.Errorf("has %d numbers and %d bounds for %d designs of shape %v", len(r.Designs), len(r.Bounds), len(r.Losses), r.Shape)
	case !slices.Equal(r.Shape, first.Shape):
		return fmt.Errorf("has designs of width %d, shape %v, and %s of width %d, shape %v", width, r.Shape, first.Name, first.width(), first.Shape)
	case len(r.Columns) > 0 && len(first.Columns) > 0 && !slices.Equal(r.Columns, first.Columns):
		return fmt.Errorf("has the variables %q, and %s has %q", r.Columns, first.Name, first.Columns)
	case len(r.Conditions) != len(first.Conditions):
		return fmt.Errorf("has %d conditions, and %s has %d", len(r.Conditions), first.Name, len(first.Conditions))
	}
	return nil
}
