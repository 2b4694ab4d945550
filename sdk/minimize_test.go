package sdk

import (
	"context"
	"errors"
	"fmt"
	"log"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func ExampleMinimize() {
	var settings MinimizeSettings
	settings.MaxFev, settings.Constraints = 30, 1
	result, err := Minimize(context.Background(), func(_ context.Context, trial Trial) ([]float64, error) {
		x, y := trial.X[0], trial.X[1]
		return []float64{x*x + y*y, 1 - x - y}, nil // the objective, and a constraint that holds at <= 0
	}, Box{-2, 2, -2, 2}, settings)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f at %.1f\n", result.Best.Values[0], result.Best.X)
	// Output: 0.5 at [0.5 0.5]
}

func TestMinimizeResumesWithinItsBudget(t *testing.T) {
	var settings MinimizeSettings
	settings.MaxFev, settings.Journal = 6, filepath.Join(t.TempDir(), "run.jsonl")
	var ran, progress []int
	settings.Progress = func(done, _ int) { progress = append(progress, done) }
	licence := errors.New("no licence")
	objective := func(_ context.Context, trial Trial) ([]float64, error) {
		switch ran = append(ran, trial.ID); len(ran) {
		case 2:
			return nil, fmt.Errorf("meshing: %w", Failure("negative volumes"))
		case 4:
			return nil, licence
		}
		return trial.X, nil
	}
	result, err := Minimize(t.Context(), objective, Box{0, 1}, settings)
	if !errors.Is(err, licence) || result.Runs != 3 || result.Pending != 1 || !result.Success {
		t.Errorf("got %+v, %v", result, err)
	}
	for range 2 {
		result = sure(Minimize(t.Context(), objective, Box{0, 1}, settings))
	}
	unchanged(t, ran, []int{1, 2, 3, 4, 4, 5, 6})
	unchanged(t, progress, []int{0, 1, 2, 3, 3, 4, 5, 6, 6})
	unchanged(t, []int{result.Runs, result.Failed, result.Pending}, []int{6, 1, 0})
	unchanged(t, sure(ReadJournal(settings.Journal)).Trials[1].Reason, "negative volumes")
}

// On a simulated clock, three workers do 12 short runs while the fourth does a long one.
func TestWorkersDoNotWaitForEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		result := sure(Minimize(t.Context(), func(_ context.Context, trial Trial) ([]float64, error) {
			if time.Sleep(time.Hour); trial.ID == 1 {
				time.Sleep(3 * time.Hour)
			}
			return trial.X[:1], nil
		}, Box{0, 1, 0, 1}, MinimizeSettings{Budget: Budget{MaxFev: 13, Workers: 4}}))
		unchanged(t, time.Since(start), 4*time.Hour)
		unchanged(t, result.Runs, 13)
	})
}

func TestCancelAndPanicKeepTheRunsUnderWay(t *testing.T) {
	for name, interrupt := range map[string]func(context.CancelFunc){
		"context canceled": func(cancel context.CancelFunc) { cancel() },
		"my own bug":       func(context.CancelFunc) { panic("my own bug") },
	} {
		synctest.Test(t, func(t *testing.T) {
			o := sure(NewOptimizer(Box{0, 1}, OptimizerSettings{}))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var ended any
			defer func() {
				if cause := recover(); cause != nil {
					ended = cause
				}
				if result := o.Result(); fmt.Sprint(ended) != name || result.Runs < 2 || result.Runs+result.Pending != 3 {
					t.Errorf("ended by %v, with %+v", ended, result)
				}
			}()
			_, ended = o.Minimize(ctx, func(_ context.Context, trial Trial) ([]float64, error) {
				if time.Sleep(time.Duration(trial.ID) * time.Second); trial.ID == 1 {
					interrupt(cancel)
				}
				return trial.X, nil
			}, Budget{Workers: 3})
		})
	}
}

func TestOutputsThatAreRefusedAreInTheError(t *testing.T) {
	objective := func(context.Context, Trial) ([]float64, error) { return []float64{0.125, 7}, nil }
	if _, err := Minimize(t.Context(), objective, Box{0, 1}, MinimizeSettings{}); err == nil || !strings.Contains(err.Error(), "trial 1 gave [0.125 7]") {
		t.Errorf("got %v", err)
	}
}
