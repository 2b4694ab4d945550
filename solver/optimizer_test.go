package solver

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var square = Space{Bounds: []float64{0, 1, 0, 1}}

func bowl(x []float64) []float64 {
	return []float64{(x[0]-0.7)*(x[0]-0.7) + (x[1]-0.4)*(x[1]-0.4)}
}

// must returns a value, and ends the test on an error.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func wantEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b Numbers) bool { return sameNumbers(a, b) })); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func step(o *Optimizer, calls int, f func([]float64) []float64) {
	for range calls {
		trial := must(o.Ask())
		check(o.Tell(trial.ID, f(trial.X)))
	}
}

func ids(trials []Trial) (all []int) {
	for _, t := range trials {
		all = append(all, t.ID)
	}
	return all
}

func wantDistinct(t *testing.T, trials []Trial) {
	t.Helper()
	for i, a := range trials {
		if j := slices.IndexFunc(trials[:i], func(b Trial) bool { return slices.Equal(a.Z, b.Z) }); j >= 0 {
			t.Errorf("trials %d and %d are both at %v", trials[j].ID, a.ID, a.Z)
		}
	}
}

func TestBadProblemsAreRefusedByName(t *testing.T) {
	names := []string{"cl", "cd"}
	for _, c := range []struct {
		bounds   []float64
		settings Settings
		want     string
	}{
		{[]float64{0, 1, 2, 1}, Settings{}, "variable 2 of 2"},
		{[]float64{math.NaN(), 1, 0, 1}, Settings{}, "variable 1 of 2"},
		{[]float64{0, 1, 0, math.Inf(1)}, Settings{}, "variable 2 of 2"},
		{[]float64{-1e308, 1e308}, Settings{}, "finite range"},
		{[]float64{0, 1, 2}, Settings{}, "got 3 numbers"},
		{nil, Settings{}, "got 0 numbers"},
		{make([]float64, 2*maxVariables+2), Settings{}, "above the limit"},
		{square.Bounds, Settings{Objectives: 3}, "objectives"},
		{square.Bounds, Settings{Constraints: -1}, "constraints"},
		{square.Bounds, Settings{Acquisition: "pi"}, "acquisition"},
		{square.Bounds, Settings{Start: []float64{0.5, 0.5, 0.5}}, "start, point 2"},
		{square.Bounds, Settings{Start: []float64{0.5, 2}}, "outside its bounds"},
		{square.Bounds, Settings{Objective: []string{"cl/cd"}}, "need option outputs"},
		{square.Bounds, Settings{Outputs: names}, "objective is needed"},
		{square.Bounds, Settings{Outputs: []string{"c l"}}, "is no name"},
		{square.Bounds, Settings{Outputs: []string{"a", "a"}}, "twice"},
		{square.Bounds, Settings{Outputs: names, Objective: []string{"cl", "cd", "cl/cd"}}, "one or two"},
		{square.Bounds, Settings{Outputs: names, Objective: []string{"cl"}, Objectives: 2}, "has 1 formulas"},
		{square.Bounds, Settings{Outputs: names, Objective: []string{"cl"}, SubjectTo: []string{"cm >= 0"}}, `subject_to: "cm >= 0": "cm" is none`},
	} {
		_, err := New(Space{Bounds: c.bounds}, c.settings)
		wantError(t, err, c.want)
	}
}

func TestFrozenVariablesAndExactBounds(t *testing.T) {
	o := must(New(Space{Bounds: []float64{0.01, 0.01, 0.1, 0.3, -0.7, 0.1}}, Settings{}))
	step(o, 20, func(x []float64) []float64 { return []float64{-x[1] - x[2]} })
	for _, trial := range o.History() {
		if x := trial.X; x[0] != 0.01 || x[1] < 0.1 || x[1] > 0.3 || x[2] < -0.7 || x[2] > 0.1 {
			t.Errorf("trial %d is at %v", trial.ID, x)
		}
	}
	result := o.Result()
	wantEqual(t, result.Best.X, []float64{0.01, 0.3, 0.1})
	wantEqual(t, result.Faces, []int{1, 2})
	if !strings.Contains(result.Message, "face of the box (variable 2, 3 of 3)") {
		t.Errorf("the message is %q", result.Message)
	}
	wantEqual(t, must(must(New(Space{Bounds: []float64{2, 2}}, Settings{})).Ask()).X, []float64{2})
}

func TestUnitsDoNotMatter(t *testing.T) {
	for _, units := range [][3]float64{{1, 1, 1}, {1e-6, 2e6, 1e-12}} {
		o := must(New(Space{Bounds: []float64{0, units[0], 0, units[1]}}, Settings{}))
		step(o, 20, func(x []float64) []float64 {
			return []float64{units[2] * bowl([]float64{x[0] / units[0], x[1] / units[1]})[0]}
		})
		if gap := o.Result().Best.Values[0] / units[2]; gap > 1e-5 {
			t.Errorf("in units of %v the gap is %v", units, gap)
		}
	}
}

func TestStartsComeFirstAndExactly(t *testing.T) {
	starts := []float64{0.17, 1.1e6, 0.23, 0.3e6}
	o := must(New(Space{Bounds: []float64{0.1, 0.3, 1e3, 2e6}}, Settings{Start: starts}))
	wantEqual(t, slices.Concat(must(o.Ask()).X, must(o.Ask()).X), starts)
	must(o.Ask())
	wantDistinct(t, o.History())
}

func TestRepeatedPointsAreAllKept(t *testing.T) {
	o := must(New(square, Settings{Initial: new(2)}))
	for _, value := range []float64{1, 1, 1.2} {
		must(o.Add([]float64{0.5, 0.5}, []float64{value}))
	}
	check(o.store.saved.check(must(o.Ask()).X))
	if result := o.Result(); result.Added != 3 || result.Runs != 0 || result.Best.ID != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestFailuresAreNeverTheBest(t *testing.T) {
	o := must(New(square, Settings{Constraints: 1}))
	failures := [][]float64{{math.NaN()}, {math.Inf(1), -1}, {math.Inf(-1), -1}, {-5, math.NaN()}, {math.Inf(-1)}}
	for i := range 15 {
		step(o, 1, func([]float64) []float64 { return failures[i%len(failures)] })
	}
	result := o.Result()
	if _, found := o.Best(); found || result.Success || result.Failed != 15 || !strings.Contains(result.Message, "every run failed") {
		t.Errorf("got %+v", result)
	}
	must(json.Marshal(o.History()))
	step(o, 1, func([]float64) []float64 { return []float64{-9, 1e-12} })
	if message := o.Result().Message; !strings.Contains(message, "no result meets") {
		t.Errorf("the message is %q", message)
	}
	step(o, 1, func([]float64) []float64 { return []float64{7, 0} })
	wantEqual(t, o.Result().Best.Values, []float64{7})
	wantDistinct(t, o.History())
}

func TestPendingTrialsAreToldInAnyOrder(t *testing.T) {
	o := must(New(square, Settings{}))
	step(o, 10, bowl)
	for range 8 {
		must(o.Ask())
	}
	wantDistinct(t, o.History())
	check(o.Abandon(13))
	wantEqual(t, ids(o.Pending()), []int{11, 12, 14, 15, 16, 17, 18})
	for _, trial := range slices.Backward(o.Pending()) {
		check(o.Tell(trial.ID, bowl(trial.X)))
	}
	if result := o.Result(); result.Runs != 17 || result.Failed != 0 || result.Pending != 0 {
		t.Errorf("got %+v", result)
	}
	check(o.Tell(13, []float64{-1}))
	wantEqual(t, o.Result().Best.ID, 13)
}

func TestWithdrawAndCorrect(t *testing.T) {
	o := must(New(square, Settings{Maximize: true}))
	for _, value := range []float64{1, 500, 2} {
		step(o, 1, func([]float64) []float64 { return []float64{value} })
	}
	wantEqual(t, o.Result().Best.ID, 2)
	check(o.Withdraw(2))
	wantEqual(t, o.Result().Best.ID, 3)
	wantEqual(t, o.store.saved.history().Outputs, [][]float64{{1}, {2}})
	check(o.Correct(2, []float64{5}))
	check(o.Correct(3, []float64{math.NaN()}))
	wantEqual(t, o.Result().Best.Values, []float64{5})
	wantEqual(t, o.store.saved.history().Outputs, [][]float64{{1}, {5}, nil})
}

func TestMisuseChangesNothing(t *testing.T) {
	o := must(New(square, Settings{}))
	step(o, 1, bowl)
	must(o.Ask())
	before := o.History()
	wantError(t, o.Tell(1, []float64{0}), "already told")
	wantError(t, o.Tell(0, []float64{0}), "no trial 0")
	wantError(t, o.Tell(3, []float64{0}), "no trial 3")
	wantError(t, o.Tell(2, []float64{0, 0}), "want 1 outputs")
	wantError(t, o.Tell(2, nil), "got 0")
	wantError(t, o.Abandon(1), "which is done")
	wantError(t, o.Withdraw(2), "which is pending")
	wantError(t, o.Correct(2, []float64{0}), "which is pending")
	for _, z := range [][]float64{{0.5, 1.5}, {0.5, math.NaN()}, {0.5}} {
		_, err := o.Add(z, []float64{0})
		wantError(t, err, "variable")
		_, err = o.Predict(z)
		wantError(t, err, "variable")
	}
	mine := must(o.Trial(1))
	mine.Z[0], mine.X[0], mine.Outputs[0], mine.Values[0] = 9, 9, 9, 9
	wantEqual(t, o.History(), before)
}

func TestParetoSet(t *testing.T) {
	o := must(New(square, Settings{
		Outputs: []string{"cl", "cd"}, Objective: []string{"cl", "-cd"}, Maximize: true, SubjectTo: []string{"cl/cd <= 4"}, Constraints: 1,
	}))
	for _, outputs := range [][]float64{{1, 1, 0}, {3, 2, 0}, {2, 2, 0}, {3, 2, 0}, {9, 1, 0}, {3, 1, 1}, {4, 5, 0}, {1, 0, 0}} {
		must(o.Add([]float64{0.5, 0.5}, outputs))
	}
	wantEqual(t, ids(o.Result().Pareto), []int{7, 2, 1})
	wantEqual(t, must(o.Trial(5)).Constraints, []float64{5, 0})
	wantEqual(t, must(o.Trial(8)).State, Failed)
	wantEqual(t, o.Sizes(), Sizes{Design: 2, Variables: 2, Outputs: 3, Objectives: 2, Constraints: 2})
}

func TestPredictionHasTheUsersSignAndChangesNoAsk(t *testing.T) {
	hill := func(x []float64) []float64 { return []float64{100 - bowl(x)[0], x[0] - 0.9} }
	settings := Settings{Maximize: true, Constraints: 1}
	o, twin := must(New(square, settings)), must(New(square, settings))
	step(o, 20, hill)
	step(twin, 20, hill)
	z := []float64{0.6, 0.5}
	prediction := must(o.Predict(z))
	for i, want := range hill(z) {
		if math.Abs(prediction.Mean[i]-want) > 0.02 || !(prediction.Deviation[i] > 0) {
			t.Errorf("predicted %v, want %v", prediction, hill(z))
		}
	}
	wantEqual(t, must(o.Ask()), must(twin.Ask()))
}

// disc limits the first two variables to the disc of the given radius round (3, 3).
func disc(radius float64) Space {
	return Space{Bounds: []float64{2, 4, 2, 4, -1, 1}, Extra: 1, LimitNames: []string{"disc"}, Limits: func(dst, z []float64) {
		for i := range dst {
			dst[i] = math.Hypot(z[2*i]-3, z[2*i+1]-3) - radius
		}
	}}
}

func TestLimitsHoldInEveryTrial(t *testing.T) {
	space := disc(0.5)
	space.Start = []float64{4, 3}
	o := must(New(space, Settings{}))
	step(o, 12, func(x []float64) []float64 { return []float64{x[0] + x[1]} })
	for _, trial := range o.History() {
		if math.Hypot(trial.X[0]-3, trial.X[1]-3) > 0.5 {
			t.Errorf("trial %d is at %v", trial.ID, trial.X)
		}
	}
	if first := must(o.Trial(1)); math.Hypot(first.X[0]-3.5, first.X[1]-3) > 0.02 || first.Extra[0] != 0 {
		t.Errorf("the start was moved to %v", first.Z)
	}
	outside := must(o.Trial(must(o.Add([]float64{2, 2, 0}, []float64{4}))))
	if outside.Feasible || outside.Breaks != "disc" || o.Result().Best.ID == outside.ID {
		t.Errorf("got %+v", outside)
	}
	_, err := New(disc(-1), Settings{})
	wantError(t, err, "meets the limit disc")
	_, err = New(space, Settings{Start: []float64{2, 2, 0}})
	wantError(t, err, "breaks the limit disc")
}

func TestSurrogatesSeeFeaturesAndThenFreeExtras(t *testing.T) {
	o := must(New(Space{Bounds: []float64{0, 2, 5, 5, 7, 7, 0, 10}, Extra: 2, FeatureDim: 2, Features: func(dst, z []float64) {
		for i := range z {
			dst[i] = -z[i]
		}
	}}, Settings{}))
	seen := make([]float64, 2*o.problem.FeatureDim)
	o.problem.Features(seen, []float64{0.5, 0.1, 1, 0.2})
	wantEqual(t, seen, []float64{-1, -5, 0.1, -2, -5, 0.2})
}

func TestThreadsShareAnOptimizer(t *testing.T) {
	o := must(New(square, Settings{Journal: journalPath(t)}))
	var group sync.WaitGroup
	for range 16 {
		group.Go(func() {
			step(o, 1, bowl)
			o.Result()
		})
	}
	group.Wait()
	for _, trial := range o.History() {
		wantEqual(t, trial.Values, bowl(trial.X))
	}
	wantEqual(t, o.Result().Runs, 16)
	wantDistinct(t, o.History())
}

func TestNextGivesPendingTrialsFirstAndStopsAtTheBudget(t *testing.T) {
	o, err := New(square, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if _, err := o.Ask(); err != nil {
			t.Fatal(err)
		}
	}
	var ids []int
	for {
		trial, err := o.Next(3)
		if err != nil {
			t.Fatal(err)
		}
		if trial.ID == 0 {
			break
		}
		if ids = append(ids, trial.ID); o.Tell(trial.ID, trial.X[:1]) != nil {
			t.Fatalf("trial %d was not pending", trial.ID)
		}
	}
	if !slices.Equal(ids, []int{1, 2, 3}) {
		t.Errorf("ran %v", ids)
	}
	for i, outcome := range o.Outcomes() {
		if whole := o.History()[i]; outcome.X != nil || !slices.Equal(outcome.Z, whole.Z) || outcome.Values[0] != whole.X[0] {
			t.Errorf("the outcome is %+v, and the trial %+v", outcome, whole)
		}
	}
}
