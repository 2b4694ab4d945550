//go:build unix

package main

import (
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

func TestEightBatchJobsShareAJournal(t *testing.T) {
	t.Chdir(t.TempDir())
	var jobs []*exec.Cmd
	for range 8 {
		job := exec.Command("sh", "-ec", `trial=$("$0" ask run.jsonl --bounds -2,-1); "$0" tell run.jsonl $trial`, self)
		if jobs = append(jobs, job); job.Start() != nil {
			t.Fatal("cannot start a job")
		}
	}
	for _, job := range jobs {
		if err := job.Wait(); err != nil {
			t.Error(err)
		}
	}
	seen := map[float64]bool{}
	for _, trial := range trialsOf(t, "run.jsonl") {
		if seen[trial.X[0]] = true; !slices.Equal(trial.Values, trial.X) {
			t.Errorf("got %+v", trial)
		}
	}
	if len(seen) != 8 {
		t.Errorf("%d distinct trials, want 8", len(seen))
	}
}

func TestAskWritesTheDesign(t *testing.T) {
	t.Chdir(t.TempDir())
	stdout, _ := latentopt(t, 0, strings.Fields("ask run.jsonl --thickness 0.14 --points 81 --extra 3,3 -o a.dat")...)
	latentopt(t, exitFile, "ask", "run.jsonl", "-o", "a.dat")
	latentopt(t, 0, "ask", "run.jsonl", "-o", "jobs/")
	latentopt(t, 0, "ask", "run.jsonl", "--id", "1", "-o", "again.dat")
	if stdout != "1 3\n" || contentOf("jobs/trial-0002/extra.txt") != "3\n" || contentOf("again.dat") != contentOf("a.dat") {
		t.Errorf("printed %q, or the files differ", stdout)
	}
	if design, _, err := airfoil.Read("jobs/trial-0002/design.dat"); err != nil || len(design) != 162 || math.Abs(airfoil.Thickness(nil, design)-0.14) > 1e-4 {
		t.Errorf("%v, %v", design, err)
	}
	latentopt(t, exitNoResult, "status", "run.jsonl", "-o", "best.dat")
	latentopt(t, 0, "tell", "run.jsonl", "1", "-5")
	if stdout, _ := latentopt(t, 0, "status", "run.jsonl", "-o", "best.dat"); contentOf("best.dat") != contentOf("a.dat") || !strings.Contains(stdout, "pending  2\n") {
		t.Errorf("printed %q, or the best design differs", stdout)
	}
}

func TestTell(t *testing.T) {
	t.Chdir(t.TempDir())
	for range 4 {
		latentopt(t, 0, strings.Fields("ask j --bounds -1,1 --outputs cl,cd --objective cl/cd --subject-to max(cl,cd)<=2")...)
	}
	putFile(t, "result.txt", []byte("1.0D+00\r\n5.0D-01\r\n"))
	for _, test := range []struct {
		line string
		code int
		want string
	}{
		{"j 1 -1.5D0 -.5", 0, "trial 1: 3\n"},
		{"j 1 1 1", exitInput, "already told"},
		{"--correct j 1 3 -1", 0, "-3, infeasible"},
		{"j 1 --withdraw", 0, "withdrawn"},
		{"j 2 1", exitInput, "want 2 outputs"},
		{"j 2 1 *****", exitInput, "no number"},
		{"j 2", exitUsage, "give the outputs"},
		{"j 2 --file none.txt", exitFile, "none.txt"},
		{"j 2 --file result.txt --json", 0, `"values":[2]`},
		{"j 3 --failed the mesh folded", 0, "failed: the mesh folded"},
		{"j 4 1 1 --abandon", exitUsage, "no outputs"},
		{"j 4 --failed --abandon", exitUsage, "only one"},
		{"j 4 --abandon", 0, "abandoned"},
		{"j 4 -inf --json", 0, `"outputs":["-inf"]`},
		{"j --add -0.5 1 4", 0, "trial 5: 0.25"},
		{"j 9 1 1", exitInput, "no trial 9"},
		{"j", exitUsage, "id"},
		{"j 1 --colour", exitUsage, "colour"},
		{"none 1 1", exitFile, "none"},
	} {
		if stdout, stderr := latentopt(t, test.code, strings.Fields("tell "+test.line)...); !strings.Contains(stdout+stderr, test.want) {
			t.Errorf("%s: want %q in %q", test.line, test.want, stdout+stderr)
		}
	}
	if got := result[sdk.Result](t, "status", "j"); fmt.Sprint(got.Best.ID, got.Runs, got.Failed, got.Added) != "2 3 2 1" {
		t.Errorf("got %+v", got)
	}
}
