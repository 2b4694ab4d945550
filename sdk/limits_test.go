package sdk

import (
	"math"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

// splined returns the thickness of any contour at 1,000 even steps, by a spline that the limits do not use.
func splined(xy []float64) []float64 {
	x := make([]float64, 1001)
	for i := range x {
		x[i] = float64(i) / 1000
	}
	upper, lower, err := airfoil.Ordinates(xy, x)
	for i := range sure(upper, err) {
		upper[i] -= lower[i]
	}
	return upper
}

// Typical airfoils break these limits and each objective pulls against them, so that they bind.
func TestLimitsHoldInEveryDesign(t *testing.T) {
	const tolerance = 2e-5
	model := loadBuiltin(t, LoadSettings{})
	for name, c := range map[string]struct {
		limits Limits
		sign   float64
		excess func(t Trial, thickness []float64) float64
	}{
		"least": {Limits{MinThickness: 0.2}, 1, func(_ Trial, h []float64) float64 { return 0.2 - slices.Max(h) }},
		"most":  {Limits{MaxThickness: 0.08}, -1, func(_ Trial, h []float64) float64 { return slices.Max(h) - 0.08 }},
		"exact": {Limits{Thickness: 0.15, MaxArea: 0.1}, -1, func(t Trial, h []float64) float64 {
			return max(math.Abs(slices.Max(h)-0.15), sectionArea(t)-0.1)
		}},
		"spars": {Limits{MinThicknessAt: []float64{0.25, 0.11, 0.7, 0.07}, MaxThicknessAt: []float64{0.1, 0.1}}, 1, func(_ Trial, h []float64) float64 {
			return max(0.11-h[250], 0.07-h[700], h[100]-0.1)
		}},
		"pinned": {Limits{MinArea: 0.05, MinThicknessAt: []float64{0.3, 0.1}, MaxThicknessAt: []float64{0.3, 0.1}}, 1, func(_ Trial, h []float64) float64 {
			return math.Abs(h[300] - 0.1)
		}},
		"area": {Limits{MinArea: 0.13}, 1, func(t Trial, _ []float64) float64 { return 0.13 - sectionArea(t) }},
	} {
		settings := OptimizerSettings{Limits: c.limits}
		settings.Initial = new(4)
		worst := math.Inf(-1)
		for _, trial := range spend(sure(NewOptimizer(model, settings)), 7, func(t Trial) float64 { return c.sign * sectionArea(t) }) {
			worst = max(worst, c.excess(trial, splined(trial.X)))
		}
		if worst > tolerance || worst < -5e-3 {
			t.Errorf("%s: the greatest excess is %v, want about 0", name, worst)
		}
	}
}

func TestLimitsThatNothingMeets(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{})
	_, err := NewOptimizer(model, OptimizerSettings{Limits: Limits{MaxThickness: 0.001}}) // the tail alone is thicker
	requireError(t, err, "nothing in the box meets the limit max_thickness = 0.001")
	_, err = NewOptimizer(model, OptimizerSettings{Limits: Limits{MaxThickness: 0.08, MinArea: 0.09}})
	requireError(t, err, "max_thickness = 0.08 together with min_area = 0.09")
}

func TestClearance(t *testing.T) {
	diamond := []float64{1, 0, 0.5, 0.1, 0, 0, 0.25, -0.01, 0.75, 0.02, 1, 0}
	if got, want := clearance(diamond, 0), (0.05-0.02)/(0.75*0.25); math.Abs(got-want) > 1e-15 {
		t.Errorf("got %v, want %v", got, want)
	}
	if diamond[9] = 0.051; clearance(diamond, 0) >= 0 {
		t.Error("a point of the lower surface is above the upper one, unnoticed")
	}
}
