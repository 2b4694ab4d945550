package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/internal/atomicfile"
	"github.com/latentopt/latentopt/internal/runfolder"
	"github.com/latentopt/latentopt/sdk"
)

type optimizeSettings struct {
	sdk.Budget
	Journal string  `option:"journal" help:"the run's journal; by default journal.jsonl in its folder"`
	Timeout float64 `option:"timeout" min:"0" max:"1e9" help:"seconds after which a run is ended and counts as failed; by default none, or 20 for each XFOIL point"`
	XFOIL   bool    `option:"xfoil" help:"run XFOIL at each --point, in place of a command"`

	folder          string
	points, command []string
}

// evaluator is a way to run trials.
type evaluator interface {
	// objective is called once, when the run is open.
	objective(*sdk.Optimizer) (sdk.Objective, error)
	// confirm strikes out the best results that prove false.
	confirm(context.Context, *sdk.Optimizer) error
}

func (a *app) optimizeCommand() *cobra.Command {
	var settings optimizeSettings
	cmd := &cobra.Command{
		Use:   "optimize -o FOLDER [flags] (-- COMMAND... | --xfoil --point POINT...)",
		Short: "Find the best design, with your own solver or with XFOIL",
		Long: `Find the best design. The folder gets the journal, the best design, and a folder
for each trial of a command. Give the same line again to resume, with a larger
--maxfev to go further.

The command runs in its trial's folder, where it finds design.dat (an airfoil)
or design.txt (a line of numbers), and any extra variables in extra.txt. It
writes its outputs to result.txt, or prints them as its last line. If it does
neither, or ends with an error, that trial has failed and the others go on.

An XFOIL point has alpha or cl, and re; it may have mach, ncrit, trip_upper,
trip_lower and weight. The outputs are cl, cd, cm and alpha, or with several
points cl1, cd1 and so on. By default the weighted mean of lift-to-drag is
maximized or, if every point gives cl, that of drag is minimized.`,
		Example: `  latentopt optimize -o run --xfoil --point alpha=4,re=1e6 --min-thickness 0.12 --subject-to 'cm>=-0.1'
  latentopt optimize -o run --outputs cl,cd --objective cl/cd --maximize --workers 4 --timeout 600 -- ./run.sh
  latentopt optimize -o run --bounds 0,1,-5,5 --maxfev 40 -- python3 solve.py`,
	}
	problem := problemFlags(cmd)
	optionFlags(cmd, &settings)
	cmd.Flags().StringVarP(&settings.folder, "output", "o", "", "folder of the run; by default the journal's name without its extension")
	cmd.Flags().StringArrayVar(&settings.points, "point", nil, "an operating point for XFOIL, such as alpha=4,re=1e6,mach=0.1; may be repeated")
	cmd.MarkFlagsOneRequired("output", "journal")
	cmd.MarkFlagsRequiredTogether("xfoil", "point")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if settings.XFOIL == (len(args) > 0) || len(args) > 0 && cmd.ArgsLenAtDash() != 0 {
			return usageError("give either a command, after --, or --xfoil")
		}
		settings.command = args
		settings.folder = cmp.Or(settings.folder, strings.TrimSuffix(settings.Journal, filepath.Ext(settings.Journal)))
		if settings.Journal = cmp.Or(settings.Journal, filepath.Join(settings.folder, runfolder.JournalName)); settings.Journal == settings.folder {
			settings.folder += "-run"
		}
		return a.optimize(cmd.Context(), problem, settings)
	}
	return cmd
}

func (a *app) optimize(ctx context.Context, problem *problemChoice, settings optimizeSettings) (err error) {
	var solver evaluator
	if timeout := time.Duration(settings.Timeout * float64(time.Second)); settings.XFOIL {
		solver, err = a.newXFOIL(settings.points, timeout, &problem.settings)
	} else {
		solver, err = newCommand(settings.command, timeout, settings.folder)
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(settings.folder, 0o777); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(settings.folder, ".lock"))
	defer lock.Close()
	if free, err := lock.TryLock(); !free {
		return cmp.Or(err, fmt.Errorf("another optimize is running in %s", settings.folder))
	}
	if _, err := os.Stat(settings.Journal); err != nil {
		if err := a.mayStart(settings.folder); err != nil {
			return err
		}
	}
	optimizer, err := a.open(problem, settings.Journal)
	if err != nil {
		return err
	}
	if !settings.XFOIL && strings.Contains(optimizer.Settings().Label, xfoilLabel+"[{") {
		return fmt.Errorf("journal %s holds results of --xfoil, which a command's must not join: give its --point again, or start a run in another folder", settings.Journal)
	}
	objective, err := solver.objective(optimizer)
	if err != nil {
		return err
	}
	if before := optimizer.Result(); before.Runs+before.Pending > 0 {
		a.warn("resuming after %s, with %d pending", counted(before.Runs, "run"), before.Pending)
	}

	var finish func()
	settings.Progress, finish = a.progress("optimizing")
	_, err = optimizer.Minimize(ctx, a.warnOfFailures(objective), settings.Budget)
	if finish(); err == nil {
		err = solver.confirm(ctx, optimizer)
	}
	if errors.Is(err, context.Canceled) {
		err = codedError{errors.New("interrupted; the same command goes on from here"), exitInterrupted}
	}
	return cmp.Or(err, a.conclude(optimizer, settings))
}

// mayStart checks that a new run would neither take up nor overwrite the files of an old one.
func (a *app) mayStart(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, "trial-") {
			return codedError{fmt.Errorf("%s holds trials but not their journal: name a new folder", folder), exitFile}
		}
		if strings.HasPrefix(name, "best.") || strings.HasPrefix(name, "pareto-") {
			err = cmp.Or(err, a.mayWrite(filepath.Join(folder, name)))
		}
	}
	return err
}

func (a *app) warnOfFailures(objective sdk.Objective) sdk.Objective {
	var mutex sync.Mutex
	return func(ctx context.Context, trial sdk.Trial) ([]float64, error) {
		outputs, err := objective(ctx, trial)
		if failure, ok := errors.AsType[sdk.Failure](err); ok {
			mutex.Lock()
			defer mutex.Unlock()
			a.warn("trial %d failed: %s", trial.ID, failure)
		}
		return outputs, err
	}
}

// conclude saves the best design, or those of the Pareto set, in place of the run's earlier ones, and prints the result.
func (a *app) conclude(optimizer *sdk.Optimizer, settings optimizeSettings) error {
	run := sdk.Run{Settings: optimizer.Settings(), Trials: optimizer.Pending(), Result: optimizer.Result()}
	info := infoOf(optimizer.Model(), optimizer.Sizes().Design)
	extension := filepath.Ext(designFile(info))
	entries, err := os.ReadDir(settings.folder)
	for _, entry := range entries {
		if stale, _ := filepath.Match("pareto-[0-9][0-9][0-9][0-9]*"+extension, entry.Name()); stale || entry.Name() == "best"+extension {
			err = cmp.Or(err, os.Remove(filepath.Join(settings.folder, entry.Name())))
		}
	}
	var files []string
	for _, trial := range optimizer.Pareto() {
		path := filepath.Join(settings.folder, "best"+extension)
		if run.Result.Pareto != nil {
			path = filepath.Join(settings.folder, fmt.Sprintf("pareto-%04d%s", trial.ID, extension))
		}
		text, failure := marshalTrial(trial, info, path)
		if failure == nil {
			files, failure = append(files, path), atomicfile.Write(path, text)
		}
		err = cmp.Or(err, failure)
	}
	if err == nil && !run.Result.Success {
		err = codedError{errors.New("no design was found; status --history says why"), exitNoResult}
	}
	if run.Result.Runs == 0 && !run.Result.Success {
		return err // there is nothing to show, and JSON output is left for the error
	}
	return cmp.Or(a.showRun(run, false, files...), err)
}
