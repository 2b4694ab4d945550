package sdk

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/latentopt/latentopt/solver"
)

// journalWith writes a run whose results are added: each is a point, then its outputs.
func journalWith(t *testing.T, space Space, settings OptimizerSettings, results ...[]float64) string {
	t.Helper()
	settings.Journal = filepath.Join(t.TempDir(), "run.jsonl")
	o, err := NewOptimizer(space, settings)
	if err != nil {
		t.Fatal(err)
	}
	for _, result := range results {
		if _, err := o.Add(result[:o.Sizes().Variables], result[o.Sizes().Variables:]); err != nil {
			t.Fatal(err)
		}
	}
	return settings.Journal
}

func TestJournalsGiveTheirOwnBestFeasibleDesigns(t *testing.T) {
	paths := []string{
		journalWith(t, Box{0, 1}, OptimizerSettings{Settings: solver.Settings{Maximize: true, Constraints: 1}, Labels: Labels{Conditions: []float64{5}}},
			[]float64{0.1, 1, 0}, []float64{0.2, 9, 1}, []float64{0.3, math.NaN(), 0}, []float64{0.4, 2, -1}),
		journalWith(t, Box{0, 2}, OptimizerSettings{Settings: solver.Settings{Objectives: 2}, Labels: Labels{Conditions: []float64{6}}},
			[]float64{1.1, 1, 9}, []float64{1.2, 2, 9}, []float64{1.3, 9, 1}, []float64{1.4, 9, 9}),
	}
	data, err := ReadFrontier(paths, FrontierSettings{Epsilon: new(0.5)})
	if got, want := fmt.Sprint(data.Values, data.Runs, data.Conditions, data.Bounds), "[0.4 1.1 1.3] [0 1 1] [5 6 6] [0 2]"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if data, err = ReadFrontier(paths, FrontierSettings{FileConditions: []float64{1, 2, 3, 4}}); err != nil || !slices.Equal(data.Conditions, []float64{1, 2, 3, 4}) {
		t.Error(data.Conditions, err)
	}
	if data, err = ReadFrontier(paths, FrontierSettings{Unconditional: true}); err != nil || data.Conditions != nil {
		t.Error(data.Conditions, err)
	}
	empty := journalWith(t, Box{0, 1}, OptimizerSettings{}, []float64{0.5, math.NaN()})
	_, err = ReadFrontier(append(paths, empty), FrontierSettings{})
	requireError(t, err, empty+" has no usable row")
}

func TestAFolderNamesItsRun(t *testing.T) {
	journal := journalWith(t, Box{0, 1}, OptimizerSettings{}, []float64{0.25, 1})
	folder := filepath.Dir(journal)
	if err := os.Rename(journal, filepath.Join(folder, "journal.jsonl")); err != nil {
		t.Fatal(err)
	}
	if data, err := ReadFrontier([]string{folder}, FrontierSettings{}); err != nil || !slices.Equal(data.Values, []float64{0.25}) {
		t.Error(data.Values, err)
	}
	if o, err := NewOptimizer(Box{0, 1}, OptimizerSettings{Earlier: []string{folder}}); err != nil || len(o.Outcomes()) != 1 {
		t.Error("earlier:", err)
	}
}

func TestAirfoilJournalsOfAnyPointCountAreJoined(t *testing.T) {
	var paths []string
	for _, points := range []int{121, 193} {
		m := loadBuiltin(t, LoadSettings{Points: points})
		paths = append(paths, journalWith(t, m, OptimizerSettings{}, slices.Repeat([]float64{0.5}, m.LatentDim()+1)))
	}
	data, err := ReadFrontier(paths, FrontierSettings{})
	if err != nil || !data.IsAirfoils() || floats.Distance(data.Design(0), data.Design(1), math.Inf(1)) > 1e-3 {
		t.Error(data.Shape, err)
	}
}

func TestWideningFindsAnOptimumOffTheManifold(t *testing.T) {
	line := sampled(20, func(u func() float64) []float64 { return slices.Repeat([]float64{u()}, 2) })
	bowl := func(_ context.Context, trial Trial) ([]float64, error) {
		dx, dy := trial.X[0]-0.7, trial.X[1]-0.3
		return []float64{dx*dx + dy*dy}, nil
	}
	o, err := NewOptimizer(trainRows(t, line, TrainSettings{Kind: "pca"}), OptimizerSettings{})
	if err != nil {
		t.Fatal(err)
	}
	narrow, err := o.Minimize(t.Context(), bowl, Budget{MaxFev: 6})
	if err != nil || narrow.Best.Values[0] < 0.079 {
		t.Fatal(narrow, err)
	}
	_, err = o.Widen(WidenSettings{})
	requireError(t, err, "set the option bounds")
	_, err = o.Widen(WidenSettings{Bounds: []float64{0, 0.01, 0, 1}})
	requireError(t, err, "outside the bounds")
	settings := WidenSettings{Bounds: []float64{0, 1, 0, 1}, Journal: filepath.Join(t.TempDir(), "wide.jsonl")}
	var wide *Optimizer
	for range 2 { // the second joins the first, and adds nothing twice
		if wide, err = o.Widen(settings); err != nil {
			t.Fatal(err)
		}
	}
	result, err := wide.Minimize(t.Context(), bowl, Budget{MaxFev: 12})
	if err != nil || result.Added != 6 || result.Best.Values[0] > 1e-3 {
		t.Error(result, err)
	}
}
