// Package job runs a user's solver command once in a folder, and reads its result.
//
// The command is watched by a process of its own, which leaves the outcome in
// the folder. So a run outlives a killed coordinator, still under its time
// limit, and the next coordinator collects it instead of running it again.
package job

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/latentopt/latentopt/internal/atomicfile"
	"github.com/latentopt/latentopt/solver"
)

// The files of a job's folder.
const (
	ResultFile  = "result.txt" // which the command may write
	outputLog   = "stdout.log"
	errorLog    = "stderr.log"
	outcomeFile = "outcome.json"
	lockFile    = ".lock"
)

// grace is how long a command has between being asked to end and being ended. Launchers such as mpirun use it to end their ranks.
const grace = 2 * time.Second

// Job is one run of a command. No shell sees its words.
type Job struct {
	Folder  string
	Command []string
	Env     []string      // beside the caller's own
	Timeout time.Duration // 0 is none
	Outputs int           // count of numbers that the command must give
}

// Outcome is a job's outputs, or why it has none.
type Outcome struct {
	Outputs    solver.Numbers `json:"outputs,omitempty"`
	Failure    string         `json:"failure,omitempty"`
	Miscounted bool           `json:"miscounted,omitempty"` // the failure is that of a clean run with another count of outputs
}

// Run returns the job's outcome. The watcher is the command line of a program
// that calls Watch. An error is no fault of the design, and the job may be run again.
func (j Job) Run(ctx context.Context, watcher ...string) (outcome Outcome, err error) {
	description, err := json.Marshal(j)
	if err != nil {
		return outcome, err
	}
	var complaint strings.Builder
	command := groupCommand(ctx, watcher)
	command.Stdin, command.Stderr, command.WaitDelay = bytes.NewReader(description), &complaint, 3*grace
	watchErr := command.Run()
	text, err := os.ReadFile(filepath.Join(j.Folder, outcomeFile))
	switch {
	case err == nil:
		err = json.Unmarshal(text, &outcome)
		return outcome, err
	case ctx.Err() != nil:
		return outcome, ctx.Err()
	case command.ProcessState != nil && !command.ProcessState.Exited():
		return Outcome{Failure: fmt.Sprintf("the command's watcher ended with %v", watchErr)}, nil
	case complaint.Len() > 0:
		return outcome, errors.New(strings.TrimSpace(complaint.String()))
	}
	return outcome, errors.Join(watchErr, err)
}

// Watch runs the job that Run sends it, unless that has been done. It waits for any other watcher of the folder.
func Watch(ctx context.Context, description io.Reader) error {
	var j Job
	if err := json.NewDecoder(description).Decode(&j); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(j.Folder, lockFile))
	if _, err := lock.TryLockContext(ctx, 100*time.Millisecond); err != nil {
		return err
	}
	defer lock.Close()
	path := filepath.Join(j.Folder, outcomeFile)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	outcome, err := j.execute(ctx)
	if err != nil {
		return err
	}
	text, err := json.Marshal(outcome)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, append(text, '\n'))
}

func (j Job) execute(ctx context.Context) (Outcome, error) {
	if err := os.Remove(filepath.Join(j.Folder, ResultFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Outcome{}, err // it is from an attempt that was interrupted
	}
	stdout, err := openLog(filepath.Join(j.Folder, outputLog))
	if err != nil {
		return Outcome{}, err
	}
	defer stdout.Close()
	stderr, err := openLog(filepath.Join(j.Folder, errorLog))
	if err != nil {
		return Outcome{}, err
	}
	defer stderr.Close()

	limited, cancel := context.WithCancel(ctx)
	defer cancel()
	if j.Timeout > 0 {
		defer time.AfterFunc(j.Timeout, cancel).Stop()
	}
	command := groupCommand(limited, j.Command)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = j.Folder, stdout.File, stderr.File, grace
	command.Env = append(command.Environ(), j.Env...)
	if err := command.Start(); err != nil {
		return Outcome{}, fmt.Errorf("cannot start the command (a script needs Unix line ends, and a #! line that names an existing program): %w", err)
	}
	err = command.Wait()
	late := limited.Err() != nil
	if err != nil {
		// A queue that ends the whole job signals the command and this process alike, in any order. That is no failed run.
		time.Sleep(100 * time.Millisecond)
	}
	endGroup(command.Process, late)
	switch {
	case err == nil:
		return j.read(stdout), nil
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case late:
		return Outcome{Failure: fmt.Sprintf("no result within the time limit of %v", j.Timeout)}, nil
	}
	return Outcome{Failure: strings.TrimSuffix(fmt.Sprintf("%v: %.200s", err, stderr.lastLine()), ": ")}, nil
}

// groupCommand returns a command that leads a process group, all of which is asked to end when the context does.
func groupCommand(ctx context.Context, words []string) *exec.Cmd {
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.SysProcAttr = newGroup()
	command.Cancel = func() error { return stopGroup(command.Process) }
	return command
}
