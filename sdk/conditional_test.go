package sdk

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/tensor"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// conditionedRows returns n rows with their conditions, of which the second means nothing.
func conditionedRows(n int, row func(c float64, u func() float64) []float64) Data {
	var conditions []float64
	data := sampled(n, func(u func() float64) []float64 {
		c := u()
		conditions = append(conditions, c, 1e6*u())
		return row(c, u)
	})
	data.Conditions, data.ConditionNames = conditions, []string{"mach", "reynolds"}
	return data
}

func predicted(t *testing.T, m *Model, conditions ...float64) []float64 {
	t.Helper()
	x := make([]float64, m.Size())
	if warnings, err := m.Predict(x, conditions); err != nil || warnings != nil {
		t.Fatal(warnings, err)
	}
	return x
}

func givenAt(t *testing.T, m *Model, conditions ...float64) *Model {
	t.Helper()
	given, err := m.Given(conditions)
	if err != nil {
		t.Fatal(err)
	}
	return given
}

func arcOf(c float64) []float64 { return []float64{c, c * c, math.Sin(2 * c)} }

func TestPredictionIgnoresStraysAndIdleConditions(t *testing.T) {
	m := reloaded(t, trainRows(t, conditionedRows(150, func(c float64, u func() float64) []float64 {
		if u() < 0.1 {
			c = u()
		}
		return arcOf(c)
	}), TrainSettings{Kind: "pca", LatentDim: 3}))
	keepsContract(t, m)
	for c := 0.1; c < 0.95; c += 0.1 {
		if got := predicted(t, m, c, 5e5); floats.Distance(got, arcOf(c), 2) > 5e-3 {
			t.Errorf("at %v predicted %v, want %v", c, got, arcOf(c))
		}
	}
}

func TestGivenNarrowsToWhatThePredictionMisses(t *testing.T) {
	m := trainRows(t, conditionedRows(100, func(c float64, u func() float64) []float64 {
		return []float64{c, 2*c + 0.1*(u()-0.5)}
	}), TrainSettings{Kind: "pca", LatentDim: 2})
	given := reloaded(t, givenAt(t, m, 0.4, 5e5))
	keepsContract(t, given)
	for z := range slices.Chunk([]float64{0, 0, 0, 1, 1, 0, 1, 1}, 2) {
		if x := decodeAt(t, given, z...); floats.Distance(x, []float64{0.4, 0.8}, 2) > 0.15 {
			t.Errorf("the corner %v is as far off as %v", z, x)
		}
	}
	for _, x := range [][]float64{{0.4, 0.76}, {0.4, 0.84}} {
		if got := rebuilt(t, given, x); floats.Distance(got, x, 2) > 1e-6 {
			t.Errorf("%v suits the conditions, and the nearest design is %v", x, got)
		}
	}
	o, err := NewOptimizer(given, OptimizerSettings{})
	if err != nil {
		t.Fatal(err)
	}
	first, err := o.Ask()
	if want := predicted(t, m, 0.4, 5e5); err != nil || floats.Distance(first.X, want, 2) > 1e-9 {
		t.Errorf("the first trial is %v, %v, and the prediction %v", first.X, err, want)
	}
}

func TestPredictionDoesNotAverageAcrossPieces(t *testing.T) {
	jump := func(c float64) []float64 { return []float64{c, c*c + 5*math.Round(c)} }
	m := trainRows(t, conditionedRows(120, func(c float64, _ func() float64) []float64 { return jump(c) }), TrainSettings{Kind: "atlas", LatentDim: 1, Steps: 200})
	both := false
	for c := 0.4; c < 0.6; c += 0.005 {
		x := predicted(t, m, c, 5e5)
		if off := x[1] - c*c; min(math.Abs(off), math.Abs(off-5)) > 0.1 || math.Abs(c-0.5) > 0.05 && floats.Distance(x, jump(c), 2) > 0.05 {
			t.Errorf("at %v predicted %v", c, x)
		}
		if given := givenAt(t, m, c, 5e5); kind.Charts(given.manifold) == 2 && !both {
			both = true
			keepsContract(t, given)
		}
	}
	if !both {
		t.Error("no model near the jump has both sides")
	}
}

func TestConditionsAreChecked(t *testing.T) {
	data := conditionedRows(20, func(c float64, _ func() float64) []float64 { return arcOf(c) })
	m := trainRows(t, data, TrainSettings{Kind: "pca"})
	if got := givenAt(t, m, 0.5, 2e6).Info().Warnings; len(got) != 1 || !strings.Contains(got[0], "reynolds is 2e+06, outside") {
		t.Errorf("warnings: %q", got)
	}
	if got, err := m.Predict(make([]float64, 6), []float64{0.5, 5e5, -1e300, 5e5}); err != nil || len(got) != 1 || !strings.Contains(got[0], "mach") {
		t.Errorf("warnings: %q, %v", got, err)
	}
	data.Conditions, data.ConditionNames = nil, nil
	for want, c := range map[string]struct {
		model      *Model
		conditions []float64
	}{
		"takes 2 conditions": {m, []float64{1}},
		"not a finite":       {m, []float64{1, math.NaN()}},
		"already given":      {givenAt(t, m, 0.5, 5e5), []float64{1, 1}},
		"without conditions": {trainRows(t, data, TrainSettings{Kind: "pca"}), []float64{1, 1}},
	} {
		_, givenErr := c.model.Given(c.conditions)
		_, predictErr := c.model.Predict(make([]float64, 3), c.conditions)
		for _, err := range []error{givenErr, predictErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want an error with %q", err, want)
			}
		}
	}
}

func TestAModelAroundADesignHasNoConditions(t *testing.T) {
	m := trainRows(t, conditionedRows(20, func(c float64, _ func() float64) []float64 { return arcOf(c) }), TrainSettings{Kind: "pca", LatentDim: 2})
	mine := sure(m.Around(arcOf(0.5), AroundSettings{}))
	_, err := mine.Given([]float64{0.4, 5e5})
	if requireError(t, err, "put around a design"); mine.Info().Conditions != nil {
		t.Error("it lists", mine.Info().Conditions)
	}
}

func TestGivenAirfoilsStayAirfoils(t *testing.T) {
	var data Data
	for i := range 30 {
		thickness := 0.08 + 0.004*float64(i)
		data.Contours, data.Conditions = append(data.Contours, airfoil.NACA(0.02, 0.4, thickness, 61)), append(data.Conditions, thickness)
	}
	m := trainRows(t, data, TrainSettings{LatentDim: 2, Steps: 400})
	given, err := givenAt(t, reloaded(t, m), 0.13).With(LoadSettings{Points: 81})
	if err != nil {
		t.Fatal(err)
	}
	keepsContract(t, given)
	if got := airfoil.Thickness(nil, decodeAt(t, given, given.Start()...)); given.Size() != 162 || math.Abs(got-0.13) > 3e-3 {
		t.Errorf("%v predicts a thickness of %v", given, got)
	}
}

// Each tensor in turn is lost, emptied or cut short, and each map loses or gains a part.
func TestDamagedRowModelsAreRefused(t *testing.T) {
	data := conditionedRows(60, func(c float64, _ func() float64) []float64 { return []float64{c, c + 5*math.Round(c)} })
	for _, name := range rowKinds {
		m := trainRows(t, data, TrainSettings{Kind: name, LatentDim: 1, Steps: 10})
		for _, manifold := range []kind.Map{m.manifold, givenAt(t, m, 0.5, 5e5).manifold} {
			set := tensor.Set{}
			stored := manifold.Store(set, "")
			for key, whole := range set {
				for _, broken := range []tensor.Tensor{{}, {Shape: []int{0, 0}}, {Shape: []int{1, 977}, Values: make([]float64, 977)}} {
					set[key] = broken
					if _, err := restoreMap(stored, set, "", maxNesting); err == nil {
						t.Errorf("%s: took %s with the shape %v", name, key, broken.Shape)
					}
				}
				set[key] = whole
			}
			stored.Parts = stored.Parts[1:]
			if _, err := restoreMap(stored, set, "", maxNesting); err == nil {
				t.Errorf("%s: took a %s map without its first part", name, stored.Type)
			}
		}
	}
}
