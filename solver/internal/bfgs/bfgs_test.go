package bfgs

import (
	"math"
	"slices"
	"testing"
)

func rosenbrock(grad, x []float64) float64 {
	valley := x[1] - x[0]*x[0]
	grad[0], grad[1] = -2*(1-x[0])-400*x[0]*valley, 200*valley
	return (1-x[0])*(1-x[0]) + 100*valley*valley
}

func TestMinimize(t *testing.T) {
	walled := func(grad, x []float64) float64 {
		if x[0] > 1.01 {
			return math.NaN()
		}
		return rosenbrock(grad, x)
	}
	for name, c := range map[string]struct {
		f          Func
		high, want []float64
	}{
		"inside":          {rosenbrock, []float64{2, 2}, []float64{1, 1}},
		"on a face":       {rosenbrock, []float64{0.5, 2}, []float64{0.5, 0.25}},
		"beside NaN land": {walled, []float64{2, 2}, []float64{1, 1}},
	} {
		x := []float64{-1.2, 1}
		Minimize(c.f, x, Settings{Low: []float64{-2, -2}, High: c.high, Curvature: []float64{1, 1}, Evaluations: 200})
		if math.Hypot(x[0]-c.want[0], x[1]-c.want[1]) > 1e-5 {
			t.Errorf("%s: got %v, want %v", name, x, c.want)
		}
	}
}

func TestBudgetIsKept(t *testing.T) {
	for budget := 1; budget < 20; budget++ {
		calls, x := 0, []float64{-1.2, 1}
		value := Minimize(func(grad, x []float64) float64 { calls++; return rosenbrock(grad, x) }, x,
			Settings{Low: []float64{-2, -2}, High: []float64{2, 2}, Curvature: []float64{1, 1}, Evaluations: budget})
		if calls > budget || value != rosenbrock(slices.Clone(x), x) {
			t.Errorf("budget %d: %d calls, and the value %v at %v", budget, calls, value, x)
		}
	}
}
