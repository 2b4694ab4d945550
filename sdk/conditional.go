package sdk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/conditional"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// Condition is one of the numbers, such as a Reynolds number, on which a conditional model's designs depend.
type Condition struct {
	Name string  `json:"name,omitempty"`
	Low  float64 `json:"low"` // in training
	High float64 `json:"high"`
}

// conditions checks the runs and the conditions of the designs, and returns the latter, which may have no rows.
func (d Data) conditions() (kind.Matrix, error) {
	n := d.Len()
	count := len(d.Conditions) / n
	switch {
	case len(d.Runs) != 0 && len(d.Runs) != n:
		return kind.Matrix{}, fmt.Errorf("runs has %d ids for %d designs", len(d.Runs), n)
	case len(d.Conditions) == 0:
		return kind.Matrix{}, nil
	case len(d.Conditions) != n*count:
		return kind.Matrix{}, fmt.Errorf("conditions has %d numbers, which is no equal count for each of %d designs", len(d.Conditions), n)
	case len(d.ConditionNames) != 0 && len(d.ConditionNames) != count:
		return kind.Matrix{}, fmt.Errorf("there are %d names for %d conditions", len(d.ConditionNames), count)
	}
	conditions := simd.View(n, count, d.Conditions)
	for i := range n {
		if checkInput("", conditions.Row(i), count) != nil {
			return kind.Matrix{}, checkInput("the list of conditions of "+d.name(i), conditions.Row(i), count)
		}
	}
	return conditions, conditional.Check(conditions)
}

// conditioned returns the model with a regression of its training rows on their conditions.
func (m *Model) conditioned(ctx context.Context, rows, conditions kind.Matrix, names []string) (*Model, error) {
	encoder := m.encoder()
	latent := simd.New[float64](rows.Rows, m.LatentDim())
	parallel.For(m.threads, rows.Rows, func(_, i int) {
		if ctx.Err() == nil {
			kind.Nearest(encoder, latent.Row(i), rows.Row(i))
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	manifold, err := conditional.Train(ctx, m.manifold, latent, conditions, m.threads)
	if err != nil {
		return nil, err
	}
	info := m.info
	for j, r := range conditional.Of(manifold).Ranges() {
		info.Conditions = append(info.Conditions, Condition{Low: r.Low, High: r.High})
		if len(names) > 0 {
			info.Conditions[j].Name = names[j]
		}
	}
	return newModel(manifold, info, m.threads), nil
}

// ConditionDim returns the count of conditions that Given and Predict take: 0 unless the model is conditional.
func (m *Model) ConditionDim() int {
	if c := conditional.Of(m.manifold); c != nil {
		return len(c.Ranges())
	}
	return 0
}

// Given returns the model of the designs that suit some conditions. An optimizer
// tries its predicted design first, and spends no runs on a random start.
// Conditions outside the trained range are named in its Info's Warnings.
func (m *Model) Given(conditions []float64) (*Model, error) {
	warnings, err := m.checkConditions(conditions, 1)
	if err != nil {
		return nil, err
	}
	info := m.info
	info.Given, info.Warnings, info.CodeDim = slices.Clone(conditions), warnings, 0
	return newModel(conditional.Of(m.manifold).Given(conditions), info, m.threads), nil
}

// Predict sets x to the best guess at the design for each set of conditions.
// It returns a warning for each condition that leaves its trained range.
func (m *Model) Predict(x, conditions []float64) (warnings []string, err error) {
	count := m.ConditionDim()
	n := (len(conditions) + count - 1) / max(count, 1)
	if warnings, err = m.checkConditions(conditions, n); err != nil {
		return nil, err
	}
	z := simd.New[float64](n, m.LatentDim())
	parallel.For(m.threads, n, func(_, i int) {
		conditional.Of(m.manifold).Predict(z.Row(i), conditions[i*count:][:count])
	})
	return warnings, m.Decode(x, z.Data)
}

// checkConditions checks n sets of conditions, and describes those that leave the trained range.
func (m *Model) checkConditions(conditions []float64, n int) (warnings []string, err error) {
	count := m.ConditionDim()
	switch {
	case count == 0 && m.info.Given != nil:
		return nil, errors.New("the model is already given its conditions: use the one that it came from")
	case count == 0:
		return nil, errors.New("the model takes no conditions: it was trained without conditions, or put around a design since")
	case len(conditions) != n*count:
		return nil, fmt.Errorf("got %d numbers, and the model takes %d conditions for a design", len(conditions), count)
	}
	if err := checkInput("the list of conditions", conditions, n*count); err != nil {
		return nil, err
	}
	for j, r := range conditional.Of(m.manifold).Ranges() {
		var outside []float64
		for set := range slices.Chunk(conditions, count) {
			if set[j] < r.Low || set[j] > r.High {
				outside = append(outside, set[j])
			}
		}
		if len(outside) == 0 {
			continue
		}
		name := fmt.Sprintf("%d (counting from 0)", j)
		if j < len(m.info.Conditions) {
			name = cmp.Or(m.info.Conditions[j].Name, name)
		}
		warning := fmt.Sprintf("condition %s is %g, outside the trained range of %g to %g", name, outside[0], r.Low, r.High)
		if len(outside) > 1 {
			warning += fmt.Sprintf(", as in %d more of the %d sets", len(outside)-1, n)
		}
		warnings = append(warnings, warning)
	}
	return warnings, nil
}
