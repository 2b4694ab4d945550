//go:build unix

package main

import (
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// TestMain makes the test program the command itself when it is started again, as optimize does for each run.
func TestMain(m *testing.M) {
	const mark = "LATENTOPT_TEST_MAIN"
	if os.Getenv(mark) != "" {
		main()
	}
	if err := os.Setenv(mark, "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

var self, _ = os.Executable()

// putSolver moves to a new folder, and writes run.sh there.
func putSolver(t *testing.T, text string) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("run.sh", []byte("#!/bin/sh\n"+text+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
}

func contentOf(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func trialsOf(t *testing.T, run string) []sdk.Trial {
	t.Helper()
	return result[struct{ Trials []sdk.Trial }](t, "status", run, "--history").Trials
}

func waitFor(t *testing.T, path string) {
	t.Helper()
	for start := time.Now(); contentOf(path) == ""; time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Fatal(path, "never came")
		}
	}
}

func TestOptimizeSurvivesItsSolver(t *testing.T) {
	putSolver(t, `printf '%s\n' "$@" > words
case $LATENTOPT_TRIAL in
2) exit 0 ;;
3) sleep 600 ;;
4) ulimit -c 0; kill -ABRT $$ ;;
5) kill -KILL $$ ;;
esac
cat design.txt extra.txt | xargs | awk '{ printf "%.17e %.17e\n", ($1 - 0.3)^2 + ($2 - 1)^2, -$1 }' | tr e D`)
	const odd = "$(touch gotcha); two words *"
	line := strings.Fields("optimize -o run --bounds -1,1 --extra 0,3 --constraints 1 --workers 3 --timeout 4 --maxfev 24 -- sh run.sh design.txt")
	stdout, stderr := latentopt(t, 0, append(line, odd)...)

	trials, best := trialsOf(t, "run"), result[sdk.Result](t, "status", "run").Best
	for i, want := range []string{"printed nothing", "time limit", "aborted", "killed"} {
		if !strings.Contains(trials[i+1].Reason, want) || !strings.Contains(stderr, want) {
			t.Errorf("trial %d: %q, want %q\n%s", i+2, trials[i+1].Reason, want, stderr)
		}
	}
	if miss := math.Hypot(best.X[0]-0.3, best.Extra[0]-1); miss > 0.25 || math.Abs(best.Values[0]-miss*miss) > 1e-14 {
		t.Errorf("the best is %+v", best)
	}
	if !strings.Contains(stdout, "runs: 24, failed: 4") || contentOf("run/best.txt") != spaced(best.X)+"\n" {
		t.Errorf("printed %q and saved %q", stdout, contentOf("run/best.txt"))
	}
	if words := contentOf("run/trial-0001/words"); words != "design.txt\n"+odd+"\n" || contentOf("run/trial-0001/stdout.log") == "" {
		t.Errorf("the command got the words %q, or its log is lost", words)
	}
}

func TestStoppedCoordinatorRepeatsNoFinishedRun(t *testing.T) {
	for signal, want := range map[syscall.Signal]string{
		syscall.SIGKILL: "1 2 3 4 5",   // trial 3 goes on by itself, and is collected
		syscall.SIGINT:  "1 2 3 3 4 5", // trial 3 is ended, and stays pending
	} {
		putSolver(t, `cd "$LATENTOPT_HOME"; echo $LATENTOPT_TRIAL >> started
if [ $LATENTOPT_TRIAL = 3 ]; then echo yes > waiting; for i in $(seq 3000); do [ -e go ] && break; sleep 0.02; done; fi
echo -$LATENTOPT_TRIAL`)
		first := exec.Command(self, strings.Fields("optimize -o run --bounds 0,1 --maxfev 5 -- ./run.sh")...)
		if err := first.Start(); err != nil {
			t.Fatal(err)
		}
		waitFor(t, "waiting")
		again := strings.Fields("optimize -o run --maxfev 5 -- ./run.sh")
		if _, stderr := latentopt(t, exitInput, again...); !strings.Contains(stderr, "another optimize") {
			t.Errorf("a second coordinator: %s", stderr)
		}
		if err := first.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if err := first.Wait(); signal == syscall.SIGINT && (first.ProcessState.ExitCode() != exitInterrupted || contentOf("run/best.txt") == "") {
			t.Errorf("interrupted: %v, and the best so far is %q", err, contentOf("run/best.txt"))
		}
		release := time.AfterFunc(200*time.Millisecond, func() { _ = os.WriteFile("go", nil, 0o600) })
		stdout, _ := latentopt(t, 0, again...)
		release.Stop()
		if got := strings.Join(strings.Fields(contentOf("started")), " "); got != want || !strings.Contains(stdout, "runs: 5, failed: 0") {
			t.Errorf("after %v the solver ran %s, want %s\n%s", signal, got, want, stdout)
		}
	}
}

func TestOptimizeRefusals(t *testing.T) {
	putSolver(t, "cat design.txt")
	latentopt(t, 0, strings.Fields("optimize -o old --bounds 0,1 --maxfev 1 -- ./run.sh")...)
	putFile(t, "orphans/trial-0001/trial.json", []byte("{}"))
	if err := os.WriteFile("crlf.sh", []byte("#!/bin/sh\r\necho 1\r\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	putFile(t, "mine/best.txt", []byte("mine"))
	for _, test := range []struct {
		line string
		code int
		want string
	}{
		{"-o a", exitUsage, "either a command"},
		{"-o a ./run.sh", exitUsage, "after --"},
		{"-- ./run.sh", exitUsage, "output"},
		{"-o a --xfoil", exitUsage, "point"},
		{"-o a --xfoil --point alpha=2", exitUsage, "Reynolds"},
		{"-o a --bounds 0,1 --points 50 -- ./run.sh", exitUsage, "bounds"},
		{"-o a -- ./nothing.sh", exitFile, "nothing.sh"},
		{"-o old --bounds 0,2 -- ./run.sh", exitInput, "differs in bounds"},
		{"-o old --seed 3 -- ./run.sh", exitInput, "all of its problem or none"},
		{"-o c --bounds 0,1 -- ./crlf.sh", exitInput, "latentopt: cannot start the command (a script needs Unix line ends"},
		{"-o orphans --bounds 0,1 -- ./run.sh", exitFile, "not their journal"},
		{"-o mine --bounds 0,1 -- ./run.sh", exitFile, "--force"},
		{"-o b --bounds 0,1,0,1 --maxfev 2 -- ./run.sh", exitNoResult, "want 1 numbers, got 2"},
	} {
		if _, stderr := latentopt(t, test.code, strings.Fields("optimize "+test.line)...); !strings.Contains(stderr, test.want) || strings.Count(stderr, "latentopt:") != 1 {
			t.Errorf("%s: want %q in %q", test.line, test.want, stderr)
		}
	}
}

func TestOptimizeSavesTheParetoSet(t *testing.T) {
	putSolver(t, `awk '{ print $1, 1 - $1 }' design.txt`)
	latentopt(t, 0, strings.Fields("optimize --journal two.jsonl --bounds 0,1 --objectives 2 --maxfev 3 -- ./run.sh")...)
	latentopt(t, 0, "tell", "two.jsonl", "2", "--withdraw")
	latentopt(t, 0, strings.Fields("optimize --journal two.jsonl --maxfev 2 -- ./run.sh")...)
	if contentOf("two/pareto-0001.txt") == "" || contentOf("two/pareto-0002.txt") != "" || contentOf("two/pareto-0003.txt") == "" {
		t.Error("the folder does not hold trials 1 and 3 alone")
	}
}

func TestOptimizeWithRealXFOIL(t *testing.T) {
	if _, err := exec.LookPath("xfoil"); err != nil || testing.Short() {
		t.Skip("needs xfoil, and some seconds")
	}
	t.Chdir(t.TempDir())
	mine, err := airfoil.Marshal(airfoil.NACA(0.02, 0.4, 0.12, 121), airfoil.Selig, "mine")
	if err != nil {
		t.Fatal(err)
	}
	putFile(t, "mine.dat", mine)
	line := "optimize -o run --xfoil --around mine.dat --radius 0.1 --min-thickness 0.12 --maxfev 4 --point cl=0.5,re=2e6,weight=3 --point alpha=5,re=1e6"
	got := result[sdk.Result](t, strings.Fields(line)...)
	first := trialsOf(t, "run")[0]
	if y := first.Outputs; y[0] != 0.5 || y[7] != 5 || math.Abs(y[4]-0.81) > 0.03 || math.Abs(first.Values[0]-0.75*y[0]/y[1]-0.25*y[4]/y[5]) > 1e-9 {
		t.Errorf("NACA 2412 gives %v and %v", y, first.Values)
	}
	if best, _, err := airfoil.Read("run/best.dat"); err != nil || len(best) != 242 || airfoil.Thickness(nil, best) < 0.12-1e-5 || got.Runs != 4 {
		t.Errorf("%v, %+v", err, got)
	}

	tooGood := slices.Clone(first.Outputs)
	tooGood[5] /= 10
	latentopt(t, 0, "tell", "run", "--add", strings.ReplaceAll(spaced(first.Z), " ", ","), spaced(tooGood))
	if again := result[sdk.Result](t, strings.Fields(line)...); again.Best.ID != got.Best.ID {
		t.Errorf("a result that XFOIL does not repeat has won: %+v", again.Best.Outputs)
	}
	if _, stderr := latentopt(t, exitInput, strings.Fields(line+",mach=0.2")...); !strings.Contains(stderr, "another problem") {
		t.Errorf("with other points: %s", stderr)
	}

	alone := "optimize -o run --xfoil --maxfev 5 --point cl=0.5,re=2e6,weight=3 --point alpha=5,re=1e6"
	if resumed := result[sdk.Result](t, strings.Fields(alone)...); resumed.Runs != 5 {
		t.Errorf("from the journal alone: %+v", resumed)
	}
	if _, stderr := latentopt(t, exitInput, strings.Fields(alone+",mach=0.2")...); !strings.Contains(stderr, "another problem") {
		t.Errorf("from the journal alone, with other points: %s", stderr)
	}
	if _, stderr := latentopt(t, exitInput, "optimize", "-o", "run", "--", "true"); !strings.Contains(stderr, "results of --xfoil") {
		t.Errorf("with a command: %s", stderr)
	}
}

func TestOptimizeStopsOnAWrongCountOfOutputs(t *testing.T) {
	t.Chdir(t.TempDir())
	_, stderr := latentopt(t, exitInput, strings.Fields("optimize -o run --bounds 0,1 --maxfev 30 -- echo 1 2")...)
	if trials := trialsOf(t, "run"); len(trials) != maxMiscounts || !strings.Contains(stderr, "--constraints") {
		t.Errorf("%d trials: %s", len(trials), stderr)
	}
}
