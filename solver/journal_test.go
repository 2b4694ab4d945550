package solver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func journalPath(t testing.TB) string { return filepath.Join(t.TempDir(), "run.jsonl") }

// TestMain lets the tests start this program again as a job, which asks and tells and prints each id told.
func TestMain(m *testing.M) {
	path := os.Getenv("JOB_JOURNAL")
	if path == "" {
		os.Exit(m.Run())
	}
	for range must(strconv.Atoi(os.Getenv("JOB_CALLS"))) {
		o := must(New(square, Settings{Journal: path, Initial: new(must(strconv.Atoi(os.Getenv("JOB_INITIAL"))))}))
		trial := must(o.Ask())
		check(o.Tell(trial.ID, bowl(trial.X)))
		fmt.Println(trial.ID)
	}
}

func job(path string, calls, initial int) *exec.Cmd {
	command := exec.Command(os.Args[0])
	command.Env = append(os.Environ(), "JOB_JOURNAL="+path, fmt.Sprint("JOB_CALLS=", calls), fmt.Sprint("JOB_INITIAL=", initial))
	command.Stderr = os.Stderr
	return command
}

func TestResumeGivesTheSameSequence(t *testing.T) {
	space := Space{Bounds: []float64{0.1, 0.9, -3, 7}}
	history := func(settings Settings, restart bool) []Trial {
		o := must(New(space, settings))
		step(o, 15, bowl)
		must(o.Ask())
		must(o.Ask())
		if restart {
			run := must(ReadJournal(settings.Journal))
			o = must(New(run.Space, run.Settings))
		}
		wantEqual(t, ids(o.Pending()), []int{16, 17})
		for _, trial := range o.Pending() {
			check(o.Tell(trial.ID, bowl(trial.X)))
		}
		step(o, 13, bowl)
		return o.History()
	}
	wantEqual(t, history(Settings{Seed: 5, Journal: journalPath(t)}, true), history(Settings{Seed: 5, Threads: 1}, false))
}

func TestEightProcessesShareARun(t *testing.T) {
	path := journalPath(t)
	var jobs []*exec.Cmd
	for range 8 {
		jobs = append(jobs, job(path, 3, 6))
		check(jobs[len(jobs)-1].Start())
	}
	for _, j := range jobs {
		check(j.Wait())
	}
	history := must(ReadJournal(path)).History()
	wantEqual(t, len(history), 24)
	wantDistinct(t, history)
	for _, trial := range history {
		wantEqual(t, trial.Values, bowl(trial.X))
	}
}

func TestKilledJobsLoseNoResult(t *testing.T) {
	path := journalPath(t)
	var told []int
	for round := range 12 {
		j := job(path, 1000, 1000)
		lines := bufio.NewScanner(must(j.StdoutPipe()))
		check(j.Start())
		for first := true; lines.Scan(); first = false {
			if told = append(told, must(strconv.Atoi(lines.Text()))); first {
				time.Sleep(time.Duration(round) * 300 * time.Microsecond)
				check(j.Process.Kill())
			}
		}
		wantError(t, j.Wait(), "")
	}
	history := must(ReadJournal(path)).History()
	for _, id := range told {
		wantEqual(t, history[id-1].Values, bowl(history[id-1].X))
	}
	wantDistinct(t, history)
}

// A kill leaves some beginning of the file, so this tries every moment.
func TestEveryCutOfAJournalGoesOn(t *testing.T) {
	settings := Settings{Journal: journalPath(t)}
	step(must(New(square, settings)), 2, bowl)
	whole := must(os.ReadFile(settings.Journal))
	for size := range len(whole) + 1 {
		check(os.WriteFile(settings.Journal, whole[:size], 0o600))
		records := bytes.Count(whole[:min(size+1, len(whole))], []byte("\n")) // a line that lacks only its end counts
		must(must(New(square, settings)).Add([]float64{0, 0}, []float64{1}))
		result := must(ReadJournal(settings.Journal)).Result()
		if result.Runs != max(records-1, 0)/2 || result.Pending != max(records-1, 0)%2 || result.Added != 1 {
			t.Fatalf("cut to %d bytes, %d records: %+v", size, records, result)
		}
		for line := range bytes.Lines(must(os.ReadFile(settings.Journal))) {
			if !json.Valid(line) {
				t.Fatalf("cut to %d bytes: the line %q is left", size, line)
			}
		}
	}
}

func TestZerosFromAPowerCutAreATornLine(t *testing.T) {
	settings := Settings{Journal: journalPath(t)}
	step(must(New(square, settings)), 2, bowl)
	check(os.WriteFile(settings.Journal, append(must(os.ReadFile(settings.Journal)), "\x00\x00\x00\x00,0.25]}\n"...), 0o600))
	step(must(New(square, settings)), 1, bowl)
	wantEqual(t, must(ReadJournal(settings.Journal)).Result().Runs, 3)
}

func TestRefusedFilesAreLeftUntouched(t *testing.T) {
	path := journalPath(t)
	step(must(New(square, Settings{Journal: path})), 2, bowl)
	good := string(must(os.ReadFile(path)))
	for _, c := range []struct {
		text     string
		space    Space
		settings Settings
		want     string
	}{
		{good + `{"op":"as`, Space{Bounds: []float64{0, 1, 0, 2}}, Settings{}, "differs in bounds)"},
		{good, square, Settings{Constraints: 1}, "differs in constraints, outputs)"},
		{good, square, Settings{Maximize: true}, "maximize"},
		{good, Space{Bounds: square.Bounds, Description: []byte(`{"model":"x"}`)}, Settings{}, "differs in model)"},
		{"x,y\n1,2\n", square, Settings{}, "not a latentopt journal"},
		{"my only notes", square, Settings{}, "not a latentopt journal"},
		{strings.Replace(good, `"version":1`, `"version":2`, 1), square, Settings{}, "format version 2"},
		{strings.Replace(good, `"tell",`, `"tell"`, 1), square, Settings{}, "line 3: the record is damaged"},
		{strings.Replace(good, `"ask","id":2`, `"ask","id":7`, 1), square, Settings{}, "line 4: trial 7"},
		{good + `{"op":"add","id":3,"z":[0,0],"outputs":[1;]}` + "\n", square, Settings{}, "line 6"},
		{good + strings.Repeat("9", 5<<20), square, Settings{}, "line 6: the record is above the limit"},
	} {
		check(os.WriteFile(path, []byte(c.text), 0o600))
		c.settings.Journal = path
		_, err := New(c.space, c.settings)
		wantError(t, err, c.want)
		if string(must(os.ReadFile(path))) != c.text {
			t.Errorf("%s: the file was changed", c.want)
		}
	}
	_, err := New(square, Settings{Journal: t.TempDir()})
	wantError(t, err, "not a plain file")
	absent := journalPath(t)
	if _, err := ReadJournal(absent); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("reading a journal that is not there: %v", err)
	}
}

func TestAReplacedJournalIsNotWrittenTo(t *testing.T) {
	path := journalPath(t)
	o := must(New(square, Settings{Journal: path}))
	trial := must(o.Ask())
	check(os.Rename(path, path+".away"))
	wantError(t, o.Tell(trial.ID, []float64{1}), "held in memory")
	step(must(New(square, Settings{Journal: path, Seed: 1})), 3, bowl)
	wantError(t, o.Flush(), "replaced")
	check(os.Rename(path+".away", path))
	check(o.Flush())
	wantEqual(t, must(ReadJournal(path)).Result().Best.Values, []float64{1})
}

func TestHeldResultsMeetWhatOthersWrote(t *testing.T) {
	path := journalPath(t)
	o, other := must(New(square, Settings{Journal: path})), must(New(square, Settings{Journal: path}))
	first, second := must(o.Ask()), must(o.Ask())
	check(os.Rename(path, path+".away"))
	wantError(t, o.Tell(first.ID, []float64{1}), "held")
	wantError(t, o.Tell(second.ID, []float64{2}), "held")
	wantError(t, o.Tell(second.ID, []float64{5}), "already told")
	_, err := o.Add([]float64{1, 1}, []float64{3})
	wantError(t, err, "held")
	check(os.Rename(path+".away", path))
	check(other.Tell(first.ID, []float64{1}))
	check(other.Tell(second.ID, []float64{2.5}))
	must(other.Ask())
	check(o.Flush())
	var values []float64
	for _, trial := range other.History() {
		values = append(values, trial.Values...)
	}
	wantEqual(t, values, []float64{1, 2.5, 2, 3})
	wantEqual(t, must(other.Trial(4)).Z, second.Z)
}

func TestOutputsKeepTheirBits(t *testing.T) {
	settings := Settings{Journal: journalPath(t), Constraints: 5}
	outputs := Numbers{math.NaN(), math.Inf(1), math.Inf(-1), 0.1 + math.Pi, math.SmallestNonzeroFloat64, -math.MaxFloat64}
	o := must(New(square, settings))
	must(o.Add([]float64{0, 1}, outputs))
	check(o.Fail(must(o.Ask()).ID, "line one\nline two \xff"+strings.Repeat("é", maxReason)))
	history := must(ReadJournal(settings.Journal)).History()
	wantEqual(t, history[0].Outputs, outputs)
	wantEqual(t, history, o.History())
}

// The fixture holds version 1 of the format. It is never made again.
func TestFixture(t *testing.T) {
	run := must(ReadJournal("testdata/version1.jsonl"))
	var states []State
	for _, trial := range run.History() {
		states = append(states, trial.State)
	}
	wantEqual(t, states, []State{Done, Failed, Done, Abandoned, Withdrawn, Done, Failed, Done, Pending})
	result := run.Result()
	wantEqual(t, *result.Best, Trial{
		ID: 6, State: Done, X: []float64{0.04, 3, 0.5}, Z: []float64{0.04, 3, 0.5}, Outputs: Numbers{0.75, 0.0078125, -0.0625},
		Values: []float64{96}, Constraints: []float64{-0.0625}, Feasible: true, Added: true,
	})
	wantEqual(t, []int{result.Runs, result.Failed, result.Added, result.Pending}, []int{5, 2, 1, 1})

	run.Settings.Journal = journalPath(t)
	check(os.WriteFile(run.Settings.Journal, must(os.ReadFile("testdata/version1.jsonl")), 0o600))
	wantEqual(t, must(must(New(run.Space, run.Settings)).Ask()).ID, 10)
}

// Whatever is read without an error can be summed up and gone on with.
func FuzzJournal(f *testing.F) {
	fixture := must(os.ReadFile("testdata/version1.jsonl"))
	f.Add(fixture)
	f.Add(fixture[:len(fixture)-20])
	f.Add([]byte(`{"format":"latentopt-journal","version":1,"bounds":[0,1,1,2],"extra":1,"settings":{"objectives":2,"constraints":1,"initial":0,"start":[0,1]},"space":{"a":1}}
{"op":"add","id":1,"z":[0,1],"outputs":[1,2,-1],"breaks":"x"}`))
	path := journalPath(f)
	f.Fuzz(func(t *testing.T, text []byte) {
		check(os.WriteFile(path, text, 0o600))
		run, err := ReadJournal(path)
		if err != nil {
			return
		}
		must(json.Marshal([]any{run.Result(), run.History()}))
		o, err := New(run.Space, run.Settings)
		if err != nil {
			return
		}
		wantEqual(t, o.History(), run.History())
		if sizes := o.Sizes(); sizes.Variables+sizes.Outputs+sizes.Constraints > 20 {
			return
		}
		if trial, err := o.Ask(); err == nil && !slices.Contains(ids(must(ReadJournal(path)).History()), trial.ID) {
			t.Errorf("trial %d is not in the journal", trial.ID)
		}
	})
}
