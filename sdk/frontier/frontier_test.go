package frontier_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/latentopt/latentopt/sdk/frontier"
)

func ExampleSelect() {
	values := []float64{4, 1, math.NaN(), 3, 20, 10, 40, 30}
	runs := []int{7, 7, 7, 7, 8, 8, 8, 8}
	fmt.Println(frontier.Select(values, runs, nil, frontier.Settings{Epsilon: new(0.25)}))
	// Output: [1 5] <nil>
}

func TestSelectKeepsTheBestUsableShareOfEachRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, percent, maximize := rapid.IntRange(1, 200).Draw(t, "n"), rapid.IntRange(1, 100).Draw(t, "percent"), rapid.Bool().Draw(t, "maximize")
		some := rapid.SliceOfN(rapid.SampledFrom([]float64{-2, -1, -1, 0, 0, 3, math.NaN(), math.Inf(-1)}), n, n)
		values, constraints, runs := some.Draw(t, "values"), some.Draw(t, "constraints"), rapid.SliceOfN(rapid.IntRange(-1, 1), n, n).Draw(t, "runs")
		usable := map[int][]int{}
		for i, run := range runs {
			if usable[run] = slices.Clip(usable[run]); math.Abs(values[i]) < 9 && constraints[i] <= 0 && constraints[i] > -9 {
				usable[run] = append(usable[run], i)
			}
		}
		keep, err := frontier.Select(values, runs, constraints, frontier.Settings{Epsilon: new(float64(percent) / 100), Maximize: maximize})
		var want []int
		for _, rows := range usable {
			if len(rows) == 0 {
				if err == nil || !strings.Contains(err.Error(), "no usable row") {
					t.Fatal("a run has no usable row, and the error is", err)
				}
				return
			}
			for _, i := range rows {
				ahead := 0
				for _, j := range rows {
					if values[j] == values[i] && j < i || values[j] != values[i] && values[j] > values[i] == maximize {
						ahead++
					}
				}
				if 100*ahead < percent*len(rows) {
					want = append(want, i)
				}
			}
		}
		if slices.Sort(want); err != nil || !slices.Equal(keep, want) {
			t.Fatalf("kept %v, %v; want %v", keep, err, want)
		}
	})
}

func names(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error with %q", err, cause)
	}
}

func TestSelectNamesWhatIsWrong(t *testing.T) {
	for _, epsilon := range []float64{0, -1, 1.01, math.NaN()} {
		_, err := frontier.Select([]float64{1}, []int{0}, nil, frontier.Settings{Epsilon: &epsilon})
		names(t, err, "epsilon")
	}
	_, err := frontier.Select([]float64{1, 2}, []int{0}, nil, frontier.Settings{})
	names(t, err, "1 ids for 2 values")
	_, err = frontier.Select([]float64{1, 2}, []int{0, 0}, []float64{0}, frontier.Settings{})
	names(t, err, "constraints has 1")
	_, err = frontier.Select([]float64{1, math.NaN()}, []int{0, 17}, nil, frontier.Settings{})
	names(t, err, "run 17 has no usable row")
}

const history = `number,value,started,params_a,params_b,mach,stress,study,state
0,1.5,2024-01-01 10:00,0.1,10,0.3,-1,wing one,COMPLETE
1,,2024-01-01 10:05,0.2,20,0.3,,wing one,FAIL
2,9.5,2024-01-01 10:10,0.3,30,0.3,0.5,wing one,COMPLETE
3,2.5,2024-01-01 10:15,0.4,40,0.3,0,wing one,COMPLETE
0,8.0,2024-01-02 10:00,0.5,50,0.6,-1,wing two,PRUNED
1,0.5,2024-01-02 10:05,0.6,60,0.6,-1,wing two,COMPLETE
`

func read(t *testing.T, text string, s frontier.CSVSettings) ([]frontier.Run, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "history.csv")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return frontier.ReadCSV(path, s)
}

var described = frontier.CSVSettings{
	Maximize: "value", Variables: []string{"params_*"}, Constraints: []string{"stress"},
	Feasible: "state", Run: "study", Conditions: []string{"mach"},
}

func TestHistoryGivesItsBestFeasibleRows(t *testing.T) {
	byConditions := described
	byConditions.Run, byConditions.Feasible = "", "9"
	for _, s := range []frontier.CSVSettings{described, byConditions} {
		runs, err := read(t, history, s)
		if err != nil {
			t.Fatal(err)
		}
		got, err := frontier.Gather(runs, 0.5)
		if want := `{[2 2] [params_a params_b] [0.4 40 0.6 60] [0 1] [] [0.3 0.6] [mach]}`; err != nil || fmt.Sprint(got) != want {
			t.Errorf("got %v, %v; want %s", got, err, want)
		}
	}
}

func TestHistoryNamesWhatIsWrong(t *testing.T) {
	for cause, change := range map[string]func(*frontier.CSVSettings, *string){
		"maximized or minimized": func(s *frontier.CSVSettings, _ *string) { s.Maximize = "" },
		"just one of":            func(s *frontier.CSVSettings, _ *string) { s.Minimize = "value" },
		"option variables":       func(s *frontier.CSVSettings, _ *string) { s.Variables = nil },
		`"drag"`:                 func(s *frontier.CSVSettings, _ *string) { s.Maximize = "drag" },
		`"mach"`:                 func(s *frontier.CSVSettings, _ *string) { s.Variables = []string{"mach"} },
		"row 4 under the header": func(_ *frontier.CSVSettings, text *string) { *text = strings.Replace(*text, "0.4,40", "0.4,", 1) },
		`"wing two", at conditions [0.6] has no usable row`: func(_ *frontier.CSVSettings, text *string) {
			*text = strings.Replace(*text, "1,0.5,", "1,NaN,", 1)
		},
	} {
		s, text := described, history
		change(&s, &text)
		runs, err := read(t, text, s)
		if err == nil {
			_, err = frontier.Gather(runs, 1)
		}
		names(t, err, cause)
	}
}

func TestGatherJoinsBoundsAndRefusesUnlikeRuns(t *testing.T) {
	a := frontier.Run{Name: "a", Shape: []int{1}, Designs: []float64{1}, Losses: []float64{0}, Bounds: []float64{0, 2}}
	b := a
	b.Name, b.Bounds = "b", []float64{1, 3}
	if got, err := frontier.Gather([]frontier.Run{a, b}, 1); err != nil || !slices.Equal(got.Bounds, []float64{0, 3}) {
		t.Error(got.Bounds, err)
	}
	b.Conditions = []float64{1}
	_, err := frontier.Gather([]frontier.Run{a, b}, 1)
	names(t, err, "b has 1 conditions, and a has 0")
	b.Shape, b.Designs, b.Bounds = []int{2}, []float64{1, 2}, nil
	_, err = frontier.Gather([]frontier.Run{a, b}, 1)
	names(t, err, "b has designs of width 2")
}

func TestThinDropsNearCopiesInAnyUnits(t *testing.T) {
	rows := []float64{0, 0, 1e-9, 100, 1e-6, 0, 1e-6, 1e6, 1.001e-6, 1.001e6}
	if got, err := frontier.Thin(rows, 2); err != nil || !slices.Equal(got, []int{0, 2, 3}) {
		t.Error(got, err)
	}
}
