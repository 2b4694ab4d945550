package sdk

import (
	"context"
	"encoding/base64"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/klauspost/compress/zstd"

	"github.com/latentopt/latentopt/sdk/airfoil"
)

// sure returns a value, and ends the test on an error.
func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func unchanged[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// spend runs the optimizer until it has the given count of results, and returns its history.
func spend(o *Optimizer, runs int, f func(Trial) float64) []Trial {
	sure(o.Minimize(context.Background(), func(_ context.Context, t Trial) ([]float64, error) {
		return []float64{f(t)}, nil
	}, Budget{MaxFev: runs}))
	return o.History()
}

func sectionArea(t Trial) float64 { return airfoil.Area(nil, t.X) }

func TestJournalAloneGoesOn(t *testing.T) {
	model := loadBuiltin(t, LoadSettings{Points: 61, TEGap: new(0.0)})
	settings := OptimizerSettings{Limits: Limits{MinThickness: 0.11}, Labels: Labels{Conditions: []float64{1e6}}, Extra: []float64{-2, 8}}
	settings.Seed, settings.Initial = 3, new(4)
	straight := spend(sure(NewOptimizer(model, settings)), 7, sectionArea)

	settings.Journal = filepath.Join(t.TempDir(), "run.jsonl")
	first := sure(NewOptimizer(model, settings))
	spend(first, 5, sectionArea)
	sure(first.Ask())
	unchanged(t, spend(sure(Resume(settings.Journal, 1)), 7, sectionArea), straight)

	run := sure(ReadJournal(settings.Journal))
	unchanged(t, run.Trials, straight)
	unchanged(t, run.Result, first.Result())
	unchanged(t, run.Settings.Conditions, settings.Conditions)
	unchanged(t, sure(NewOptimizer(run.Space, run.Settings)).History(), straight)
	if last := straight[6]; len(last.X) != 122 || !slices.Equal(last.Extra, last.Z[model.LatentDim():]) || len(last.Extra) != 1 {
		t.Errorf("got %+v", last)
	}

	before := sure(os.ReadFile(settings.Journal))
	_, err := NewOptimizer(loadBuiltin(t, LoadSettings{}), settings)
	requireError(t, err, "differs in model)")
	settings.MinThickness = 0.12
	_, err = NewOptimizer(model, settings)
	requireError(t, err, "differs in min_thickness)")
	unchanged(t, sure(os.ReadFile(settings.Journal)), before)
}

func TestEarlierResultsAreAddedOnce(t *testing.T) {
	model, folder := loadBuiltin(t, LoadSettings{}), t.TempDir()
	var old, settings OptimizerSettings
	old.Journal, settings.Journal = filepath.Join(folder, "old.jsonl"), filepath.Join(folder, "new.jsonl")
	earlier := spend(sure(NewOptimizer(model, old)), 5, sectionArea)
	thinnest := slices.MinFunc(earlier, func(a, b Trial) int { return int(math.Copysign(1, sectionArea(a)-sectionArea(b))) })

	settings.Earlier, settings.MinArea = []string{old.Journal}, sectionArea(thinnest)*1.001
	sure(NewOptimizer(model, settings))
	result := sure(NewOptimizer(model, settings)).Result()
	if result.Added != 5 || result.Runs != 0 || result.Best.ID == thinnest.ID {
		t.Errorf("got %+v", result)
	}
	settings.Journal = ""
	_, err := NewOptimizer(sure(model.Around(thinnest.X, AroundSettings{})), settings)
	requireError(t, err, "another model")
}

func TestBadSpaces(t *testing.T) {
	for want, c := range map[string]struct {
		space    Space
		settings OptimizerSettings
	}{
		"space is missing":   {(*Model)(nil), OptimizerSettings{}},
		"got 3 numbers":      {Box{0, 1, 2}, OptimizerSettings{Extra: []float64{0, 1}}},
		"option extra":       {Box{0, 1}, OptimizerSettings{Extra: []float64{0}}},
		"variable 2 of 2":    {Box{0, 1}, OptimizerSettings{Extra: []float64{3, 1}}},
		"not plain bounds":   {Box{0, 1}, OptimizerSettings{Limits: Limits{MinArea: 0.1}}},
		"option min_thickne": {Box{0, 1}, OptimizerSettings{Limits: Limits{MinThickness: 12}}},
		"pairs of a station": {Box{0, 1}, OptimizerSettings{Limits: Limits{MinThicknessAt: []float64{0.3}}}},
	} {
		_, err := NewOptimizer(c.space, c.settings)
		requireError(t, err, want)
	}
}

// The fixture holds version 1 of what the SDK adds to a journal, and is never made again.
// Its model is a small one around a NACA section, and each result is the design's area.
func TestJournalFixture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.jsonl")
	sure(0, os.WriteFile(path, sure(os.ReadFile("testdata/version1.jsonl")), 0o600))
	o := sure(Resume(path, 1))
	unchanged(t, o.Settings().Limits, Limits{MinThickness: 0.12})
	unchanged(t, o.Settings().Labels, Labels{[]float64{1e6}, "cruise"})
	unchanged(t, o.Settings().Extra, []float64{0, 8})
	history := spend(o, 7, sectionArea)
	if gap := greatestGap(history[0].X, airfoil.NACA(0.02, 0.5, 0.125, 9)); gap > 1e-14 || len(history) != 7 {
		t.Errorf("%d trials, of which the first is %v from the section", len(history), gap)
	}
	for _, trial := range history {
		if math.Abs(sectionArea(trial)-trial.Values[0]) > 1e-14 {
			t.Errorf("trial %d decodes to an area of %v, and was told %v", trial.ID, sectionArea(trial), trial.Values[0])
		}
	}
}

func TestAProgramGoesOnWithAJournalThatPackedItsModelOtherwise(t *testing.T) {
	path := filepath.Join(t.TempDir(), "run.jsonl")
	model := loadBuiltin(t, LoadSettings{})
	var settings OptimizerSettings
	settings.Journal = path
	spend(sure(NewOptimizer(model, settings)), 2, sectionArea)
	ours, text := sure(model.MarshalBinary()), base64.StdEncoding.EncodeToString
	plain := sure(sure(zstd.NewReader(nil)).DecodeAll(ours, nil))
	other := sure(zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression))).EncodeAll(plain, nil)
	written := string(sure(os.ReadFile(path)))
	repacked := strings.Replace(written, text(ours), text(other), 1)
	if repacked == written {
		t.Fatal("the journal is as it was")
	}
	sure(0, os.WriteFile(path, []byte(repacked), 0o600))
	unchanged(t, len(sure(NewOptimizer(model, settings)).History()), 2)
	_, err := NewOptimizer(loadBuiltin(t, LoadSettings{Points: 99}), settings)
	requireError(t, err, "differs in model")
}

func TestOnlyAPredictionSparesTheInitialDesign(t *testing.T) {
	base, section := loadBuiltin(t, LoadSettings{}), airfoil.NACA(0.02, 0.4, 0.12, 101)
	var third [2][]float64
	for i, wrap := range []func([]float64, AroundSettings) (*Model, error){base.Around, base.Embed} {
		m, err := wrap(section, AroundSettings{})
		if err != nil {
			t.Fatal(err)
		}
		o, _ := NewOptimizer(m, OptimizerSettings{})
		for range 3 {
			trial, err := o.Ask()
			if third[i] = trial.Z; err != nil || o.Tell(trial.ID, trial.Z[:1]) != nil {
				t.Fatal(err)
			}
		}
	}
	for j := range third[0] {
		if math.Abs(third[0][j]-third[1][j]) > 1e-4 {
			t.Fatalf("around asks for %v, and its mesh for %v", third[0], third[1])
		}
	}
}

func TestEarlierResultsOfOtherConditionsAreRefused(t *testing.T) {
	old := OptimizerSettings{Labels: Labels{Conditions: []float64{5e6}}}
	old.Journal = filepath.Join(t.TempDir(), "old.jsonl")
	if _, err := NewOptimizer(Box{0, 1}, old); err != nil {
		t.Fatal(err)
	}
	_, err := NewOptimizer(Box{0, 1}, OptimizerSettings{Labels: Labels{Conditions: []float64{1e6}}, Earlier: []string{old.Journal}})
	requireError(t, err, "conditions [5e+06]")
}

func TestJobsThatStartAtOnceAddEarlierResultsOnce(t *testing.T) {
	var old, settings OptimizerSettings
	old.Journal, settings.Journal = filepath.Join(t.TempDir(), "old.jsonl"), filepath.Join(t.TempDir(), "new.jsonl")
	settings.Earlier = []string{old.Journal}
	o, err := NewOptimizer(Box{0, 20}, old)
	for i := 0; i < 20 && err == nil; i++ {
		_, err = o.Add([]float64{float64(i)}, []float64{1})
	}
	if err != nil {
		t.Fatal(err)
	}
	var jobs sync.WaitGroup
	for range 8 {
		jobs.Go(func() {
			if _, err := NewOptimizer(Box{0, 20}, settings); err != nil {
				t.Error(err)
			}
		})
	}
	jobs.Wait()
	if run, err := ReadJournal(settings.Journal); err != nil || run.Result.Added != 20 {
		t.Errorf("added %d of 20 results: %v", run.Result.Added, err)
	}
}
