package sdk

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/option"
)

// WidenSettings says where a run goes on after its model.
type WidenSettings struct {
	Bounds  []float64 `option:"bounds" help:"low and high of each number of a design; by default those that the model was trained with"`
	Journal string    `option:"journal" help:"file for the new run; the old run's journal is left as it is"`
}

// Widen returns an optimizer of the same problem over every number of the design,
// which starts from all the results so far and spends no runs on a random start.
// It is for a manifold that has missed the optimum. Pending trials stay with o.
func (o *Optimizer) Widen(settings WidenSettings) (*Optimizer, error) {
	if err := option.Resolve(&settings); err != nil {
		return nil, err
	}
	model, bounds := o.Model(), settings.Bounds
	switch {
	case model == nil:
		return nil, errors.New("the run already searches the full space")
	case model.info.Airfoil:
		return nil, errors.New("the points of an airfoil are no space to search: put the model around the best design")
	case len(bounds) == 0:
		bounds = model.info.Bounds
	}
	if len(bounds) != 2*model.Size() || slices.ContainsFunc(bounds, func(v float64) bool { return !(math.Abs(v) < math.MaxFloat64) }) {
		return nil, fmt.Errorf("the full space needs a finite low and high for each of %d variables: set the option bounds", model.Size())
	}
	results := slices.DeleteFunc(o.History(), func(t Trial) bool { return !t.Finished() })
	for i, t := range results {
		for j, v := range t.X {
			if v < bounds[2*j] || v > bounds[2*j+1] {
				return nil, fmt.Errorf("trial %d has %v for variable %d (counting from 0), outside the bounds %v to %v", t.ID, v, j, bounds[2*j], bounds[2*j+1])
			}
		}
		results[i].Z = slices.Concat(t.X, t.Extra)
	}
	next := o.settings
	next.Journal, next.Start, next.Earlier, next.Initial = settings.Journal, nil, nil, nil
	if len(results) > 0 {
		next.Initial = new(1)
	}
	wide, err := NewOptimizer(Box(slices.Clone(bounds)), next)
	if err != nil {
		return nil, err
	}
	if err := wide.AddMissing(results); err != nil {
		return nil, err
	}
	return wide, nil
}
