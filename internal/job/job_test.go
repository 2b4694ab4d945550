//go:build unix

package job

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != "watch" {
		os.Exit(m.Run())
	}
	ctx, _ := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	if err := Watch(ctx, os.Stdin); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

var watcher = []string{os.Args[0], "watch"}

func script(t *testing.T, text string) Job {
	return Job{Folder: t.TempDir(), Command: []string{"sh", "-c", text}, Outputs: 2}
}

func TestOutcomes(t *testing.T) {
	for text, want := range map[string]string{
		"echo iteration 1; echo ' 1.5D+00, -.25'; echo":         "{[1.5 -0.25] }",
		`echo 7 7; printf '# cl, cd\r\n1\r\n2e-3' > result.txt`: "{[1 0.002] }",
		"echo NaN":                               "{[NaN] }",
		"true":                                   "printed nothing",
		"echo 1 2; echo done":                    `the last line printed: "done" is no number`,
		"echo '1 *****' > result.txt":            `result.txt: "*****" is no number`,
		"echo 1":                                 "want 2 numbers, got 1",
		"head -c 2000000 /dev/zero > result.txt": "above the limit",
		"echo 1 2; echo meshing >&2; echo diverged >&2; exit 3": "exit status 3: diverged",
		"ulimit -c 0; kill -ABRT $$":                            "signal: aborted",
		"kill -KILL $$":                                         "signal: killed",
		"kill 0":                                                "signal: terminated",
		"kill -KILL $PPID":                                      "watcher ended",
		"read nothing || echo 3 4":                              "{[3 4] }",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			if outcome, err := script(t, text).Run(t.Context(), watcher...); err != nil || !strings.Contains(fmt.Sprintf("{%v %s}", outcome.Outputs, outcome.Failure), want) {
				t.Errorf("got %v, %v; want %q", outcome, err, want)
			}
		})
	}
}

// The pipe reads to its end only when no process is left that holds it.
func TestNoProcessOutlivesItsJob(t *testing.T) {
	for text, want := range map[string]string{
		"sleep 600 & sleep 600":               "time limit",
		"trap '' TERM; sleep 600 & sleep 600": "time limit",
		"sleep 600 & echo 1 2":                "[1 2]",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			j := script(t, "exec 3> pipe; "+text)
			j.Timeout = 2 * time.Second
			if err := syscall.Mkfifo(filepath.Join(j.Folder, "pipe"), 0o600); err != nil {
				t.Fatal(err)
			}
			closed := make(chan error)
			go func() {
				_, err := os.ReadFile(filepath.Join(j.Folder, "pipe"))
				closed <- err
			}()
			if outcome, err := j.Run(t.Context(), watcher...); err != nil || !strings.Contains(fmt.Sprintf("{%v %s}", outcome.Outputs, outcome.Failure), want) {
				t.Errorf("got %v, %v; want %q", outcome, err, want)
			}
			select {
			case <-closed:
			case <-time.After(time.Minute):
				t.Error("a process of the job is still running")
			}
		})
	}
}

func TestAnInterruptedJobRunsAgainAndAFinishedOneDoesNot(t *testing.T) {
	j := script(t, "echo attempt >> attempts; if [ ! -e started ]; then echo 9 9 | tee result.txt; touch started; sleep 600; fi")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for err := os.ErrNotExist; err != nil; time.Sleep(5 * time.Millisecond) {
			_, err = os.Stat(filepath.Join(j.Folder, "started"))
		}
	}()
	if _, err := j.Run(ctx, watcher...); !errors.Is(err, context.Canceled) {
		t.Fatalf("got error %v", err)
	}
	for range 2 {
		if outcome, err := j.Run(t.Context(), watcher...); err != nil || !strings.Contains(outcome.Failure, "printed nothing") {
			t.Errorf("got %v, %v; the first attempt's numbers must not count", outcome, err)
		}
	}
	for name, want := range map[string]string{"attempts": "attempt\nattempt\n", outputLog: "9 9\n"} {
		if got, _ := os.ReadFile(filepath.Join(j.Folder, name)); string(got) != want {
			t.Errorf("%s holds %q, want %q", name, got, want)
		}
	}
}

func TestACommandThatCannotStartIsAnError(t *testing.T) {
	j := script(t, "")
	j.Command = []string{filepath.Join(j.Folder, "missing")}
	if _, err := j.Run(t.Context(), watcher...); err == nil || !strings.Contains(err.Error(), "cannot start") {
		t.Errorf("got error %v", err)
	}
}

func TestALauncherHasTimeToCleanUp(t *testing.T) {
	j := script(t, `sh -c 'trap "sleep 0.3; touch cleaned; exit" TERM; sleep 600 & touch ready; wait' & while [ ! -e ready ]; do sleep 0.01; done`)
	if _, err := j.Run(t.Context(), watcher...); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(j.Folder, "cleaned")); err != nil {
		t.Error(err)
	}
}
