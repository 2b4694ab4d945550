package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/dimension"
)

const markup = "<img src=x onerror=alert(1)>"

// putPlane writes a spreadsheet of points on a plane, one of whose columns is in other units.
func putPlane(t *testing.T, path string) {
	t.Helper()
	random, text := rand.New(rand.NewPCG(1, 2)), "Wing study\nname;span;load;"+markup+"\n"
	for i := range 200 {
		u, v := random.Float64(), random.Float64()
		text += strings.ReplaceAll(fmt.Sprintf("w%d;%v;%v;%v\n", i, 10+u, 1e6*v, u+v), ".", ",")
	}
	putFile(t, path, []byte(text))
}

// putRun writes the journal of a run with two objectives, a constraint and failures.
func putRun(t *testing.T, path string) {
	t.Helper()
	var settings sdk.OptimizerSettings
	initial := 20
	settings.Journal, settings.Initial = path, &initial
	settings.Outputs, settings.Objective, settings.SubjectTo = []string{"mass", "drag"}, []string{"mass", "max(drag", "mass)"}, []string{"mass<=0.8"}
	optimizer, err := sdk.NewOptimizer(sdk.Box{0, 1, 0, 1}, settings)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 14 {
		trial, err := optimizer.Ask()
		if err == nil && i%6 == 2 {
			err = optimizer.Fail(trial.ID, markup)
		} else if err == nil {
			err = optimizer.Tell(trial.ID, []float64{trial.X[0], 2 - trial.X[0] + trial.X[1]})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

// putReports writes a page of each kind, and returns what each has to show.
func putReports(t *testing.T) map[string][]string {
	t.Helper()
	putAirfoils(t, "in", 30)
	if err := os.Rename("in/n29.dat", "in/"+markup); err != nil {
		t.Fatal(err)
	}
	putFile(t, "in/notes"+markup, []byte("none"))
	putPlane(t, "plane.csv")
	putRun(t, "run.jsonl")
	for _, line := range []string{
		"report in -o airfoils.html",
		"report --builtin in -o builtin.html",
		"report plane.csv --ignore name --scale columns -o table.html",
		"train plane.csv --ignore name --kind pca --latent-dim 2 -o plane.lopt",
		"report plane.lopt plane.csv -o pca.html",
		"report run.jsonl -o run.html",
	} {
		latentopt(t, 0, strings.Fields(line)...)
	}
	return map[string][]string{
		"airfoils.html": {"30 designs", "dimension by sample size", "Outliers", "no rows of coordinates"},
		"builtin.html":  {"z12", "Latent slices", "Fit to in", "RVOD", "Training"},
		"table.html":    {"geomle", "Wing study", "load"},
		"pca.html":      {"z1 across, z2 up", "span", "MMD"},
		"run.html":      {"Pareto front", "max(drag, mass)", "excess of mass", "Failures", "start, trial 1"},
	}
}

func TestReports(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, parts := range putReports(t) {
		text, _ := os.ReadFile(file)
		for _, part := range append(parts, "&lt;img src=x") {
			if !strings.Contains(string(text), part) {
				t.Errorf("%s lacks %q", file, part)
			}
		}
		if strings.Contains(string(text), "<img") {
			t.Errorf("%s has a name as markup", file)
		}
	}
}

func TestReportsOfNextToNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{"one.csv": "1,2\n", "same.csv": "1,2\n1,2\n1,2\n", "column.csv": "x\n1\n2\n4\n9\n"} {
		putFile(t, name, []byte(text))
		latentopt(t, 0, "report", name, "--force")
	}
	latentopt(t, 0, "ask", "run.jsonl", "--bounds", "0,1")
	for _, outcome := range []string{"", "nan", "3"} {
		if outcome != "" {
			id := result[struct {
				Pending []int `json:"pending_ids"`
			}](t, "status", "run.jsonl").Pending[0]
			latentopt(t, 0, "tell", "run.jsonl", fmt.Sprint(id), outcome)
			latentopt(t, 0, "ask", "run.jsonl")
		}
		latentopt(t, 0, "report", "run.jsonl", "--force")
	}
}

func TestEstimateMindsUnits(t *testing.T) {
	t.Chdir(t.TempDir())
	putPlane(t, "plane.csv")
	if _, stderr := latentopt(t, 0, "estimate", "plane.csv", "--ignore", "name"); !strings.Contains(stderr, "load varies") {
		t.Errorf("got %q", stderr)
	}
	if got := result[dimension.Result](t, "estimate", "plane.csv", "--ignore", "name", "--scale", "columns"); math.Abs(got.Dimension-2) > 0.3 {
		t.Errorf("got %+v", got)
	}
}

func TestColumnNamesStayWithTheModel(t *testing.T) {
	t.Chdir(t.TempDir())
	putPlane(t, "plane.csv")
	latentopt(t, 0, "train", "plane.csv", "--ignore", "name", "--kind", "pca", "--latent-dim", "2")
	if stdout, _ := latentopt(t, 0, "decode", "-m", "model.lopt"); !strings.HasPrefix(stdout, "span,load,"+markup+"\n") {
		t.Errorf("got %q", stdout)
	}
	putFile(t, "mine.csv", []byte(markup+",load,remark,span\n1,4e5,new,10.6\n"))
	latentopt(t, 0, "encode", "mine.csv", "-m", "model.lopt", "-o", "z.csv")
	got := result[decoded](t, "decode", "z.csv", "-m", "model.lopt").X[0]
	if near := cmp.Comparer(func(a, b float64) bool { return math.Abs(a-b) <= 1e-4*math.Abs(a+b) }); !cmp.Equal(got, []float64{10.6, 4e5, 1}, near) {
		t.Errorf("got %v", got)
	}
}
