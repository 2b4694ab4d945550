// Package frontier picks the ε-frontier out of past optimization runs: the best
// share ε of each run's results. A model trained on those rows spans the
// designs that were good for some member of a family of problems.
//
// [Select] works on arrays, [ReadCSV] reads the histories of other optimizers,
// and [Gather] joins runs into one table. Package sdk adds its own journals.
package frontier

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/option"
)

// Settings are the options of Select.
type Settings struct {
	Epsilon  *float64 `option:"epsilon" default:"0.25" help:"share of each run's usable rows to keep, above 0 and at most 1"`
	Maximize bool     `option:"maximize" help:"larger values are better"`
}

// Select returns, in rising order, the indices of the best ⌈εn⌉ of the n usable
// rows of each run. Each row has a value, the id of its run, and an equal count
// of constraints, which may be none. A row is usable if its value is finite and
// its constraints are finite and at most 0. Of equal values the earlier row wins.
func Select(values []float64, runs []int, constraints []float64, s Settings) ([]int, error) {
	epsilon, err := s.share()
	switch {
	case err != nil:
		return nil, err
	case len(values) == 0:
		return nil, errors.New("there are no values to select from")
	case len(runs) != len(values):
		return nil, fmt.Errorf("runs has %d ids for %d values: give one for each row", len(runs), len(values))
	case len(constraints)%len(values) != 0:
		return nil, fmt.Errorf("constraints has %d numbers, which is no equal count for each of %d rows", len(constraints), len(values))
	}
	each := len(constraints) / len(values)
	losses := make([]float64, len(values))
	rows := map[int][]int{}
	for i, v := range values {
		losses[i] = loss(v, s.Maximize, constraints[i*each:(i+1)*each])
		rows[runs[i]] = append(rows[runs[i]], i)
	}
	var keep []int
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		kept, err := best(losses, rows[id], epsilon)
		if err != nil {
			return nil, fmt.Errorf("run %d %w", id, err)
		}
		keep = append(keep, kept...)
	}
	slices.Sort(keep)
	return keep, nil
}

func (s Settings) share() (float64, error) {
	if err := option.Resolve(&s); err != nil {
		return 0, err
	}
	if epsilon := *s.Epsilon; epsilon > 0 && epsilon <= 1 {
		return epsilon, nil
	}
	return 0, fmt.Errorf("epsilon is %v, and must lie in (0, 1]", *s.Epsilon)
}

// loss returns a row's value as one to minimize, or NaN if the row is infeasible.
func loss(value float64, maximize bool, constraints []float64) float64 {
	switch {
	case slices.ContainsFunc(constraints, func(c float64) bool { return !finite.Is(c) || c > 0 }):
		return math.NaN()
	case maximize:
		return -value
	}
	return value
}

// best returns the share epsilon of the usable rows that has the least losses, the least first.
func best(losses []float64, rows []int, epsilon float64) ([]int, error) {
	usable := slices.DeleteFunc(slices.Clone(rows), func(i int) bool { return !finite.Is(losses[i]) })
	if len(usable) == 0 {
		return nil, fmt.Errorf("has no usable row: of its %d, none both succeeded and is feasible", len(rows))
	}
	slices.SortFunc(usable, func(i, j int) int { return cmp.Or(cmp.Compare(losses[i], losses[j]), i-j) })
	// The factor keeps a product such as 0.07 × 100, which rounds above 7, from counting as 8.
	return usable[:int(math.Ceil(epsilon*float64(len(usable))*(1-1e-12)))], nil
}
