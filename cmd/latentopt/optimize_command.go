package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/internal/job"
	"github.com/latentopt/latentopt/sdk"
)

const (
	watchName    = "watch-job"
	maxMiscounts = 3 // with no good run among them, they show a wrong declaration, on which no budget should be spent
)

// watchCommand is how optimize starts this program again, to watch one run of the solver.
func (a *app) watchCommand() *cobra.Command {
	return &cobra.Command{
		Use: watchName, Hidden: true, Args: cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			if err := job.Watch(cmd.Context(), os.Stdin); err != nil {
				fmt.Fprintln(a.stderr, err) // bare, since optimize reports it as its own
			}
		},
	}
}

// command runs the user's program on each trial.
type command struct {
	words   []string
	timeout time.Duration
	folder  string
}

// newCommand finds the program. Since it will run in other folders, each of its
// words that names a file here becomes that file's full path, but for the names of a trial's own files.
func newCommand(words []string, timeout time.Duration, folder string) (evaluator, error) {
	program, err := exec.LookPath(words[0])
	if err != nil {
		return nil, err
	}
	words = slices.Concat([]string{program}, words[1:])
	for i, word := range words {
		own := slices.Contains([]string{airfoilFile, rowFile, extraFile, trialFile, job.ResultFile}, filepath.Clean(word))
		if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() && !own {
			if words[i], err = filepath.Abs(word); err != nil {
				return nil, err
			}
		}
	}
	return command{words, timeout, folder}, nil
}

func (c command) objective(optimizer *sdk.Optimizer) (sdk.Objective, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	home, err := os.Getwd()
	sizes := optimizer.Sizes()
	info := infoOf(optimizer.Model(), sizes.Design)
	var miscounts atomic.Int64
	return func(ctx context.Context, trial sdk.Trial) ([]float64, error) {
		folder, err := writeTrial(c.folder, trial, info)
		if err != nil {
			return nil, err
		}
		env := []string{fmt.Sprint("LATENTOPT_TRIAL=", trial.ID), "LATENTOPT_HOME=" + home}
		outcome, err := job.Job{Folder: folder, Command: c.words, Env: env, Timeout: c.timeout, Outputs: sizes.Outputs}.Run(ctx, self, watchName)
		if outcome.Miscounted && miscounts.Add(1) >= maxMiscounts {
			if sofar := optimizer.Result(); sofar.Runs == sofar.Failed {
				return nil, fmt.Errorf("stopped, since no run has given the declared outputs (%s): mend the command, or start a new run, in another folder, with --outputs or --constraints", outcome.Failure)
			}
		}
		if outcome.Failure != "" {
			err = sdk.Failure(outcome.Failure)
		}
		return outcome.Outputs, err
	}, err
}

func (command) confirm(context.Context, *sdk.Optimizer) error { return nil }
