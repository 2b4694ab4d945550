package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/solver"
)

func (a *app) statusCommand() *cobra.Command {
	var output string
	var history bool
	cmd := &cobra.Command{
		Use:   "status JOURNAL|FOLDER",
		Short: "Show how far a run has come",
		Long:  "Show a run's best design, and its pending trials. It only reads, so the run may be going on.",
		Example: `  latentopt status run/ --history
  latentopt status run.jsonl -o best.dat`,
		Args: cobra.ExactArgs(1),
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "file for the best design")
	cmd.Flags().BoolVar(&history, "history", false, "list every trial")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		run, err := sdk.ReadJournal(args[0])
		if err != nil {
			return err
		}
		if best := run.Result.Best; output != "" {
			if best == nil {
				return codedError{errors.New(run.Result.Message), exitNoResult}
			}
			model, _ := run.Space.(*sdk.Model)
			if err := a.writeDesign(output, *best, infoOf(model, len(best.X))); err != nil {
				return err
			}
		}
		return a.showRun(run, history, output)
	}
	return cmd
}

// showRun prints a run's result, and names the files that its best designs went to.
func (a *app) showRun(run sdk.Run, history bool, files ...string) error {
	shown := struct {
		sdk.Result
		Outputs    []string    `json:"output_names,omitempty"`
		PendingIDs []int       `json:"pending_ids"`
		Trials     []sdk.Trial `json:"trials,omitempty"`
		Files      []string    `json:"files,omitempty"`
	}{Result: run.Result, Outputs: run.Settings.Outputs, PendingIDs: []int{}, Files: slices.DeleteFunc(files, func(f string) bool { return f == "" })}
	for _, trial := range run.Trials {
		if trial.State == solver.Pending {
			shown.PendingIDs = append(shown.PendingIDs, trial.ID)
		}
	}
	listed := run.Result.Pareto
	if history {
		shown.Trials, listed = run.Trials, run.Trials
	}
	return a.print(shown, func(w io.Writer) {
		for _, trial := range listed {
			fmt.Fprintf(w, "trial %d\t%s\t%s\n", trial.ID, named(shown.Outputs, trial), verdict(trial))
		}
		fmt.Fprintln(w, shown.Message)
		row := func(label, text string) {
			if text != "" {
				fmt.Fprintf(w, "%s\t%s\n", label, text)
			}
		}
		if best := shown.Best; best != nil && shown.Pareto == nil {
			row("outputs", named(shown.Outputs, *best))
			row("z", rounded(best.Z[:len(best.Z)-len(best.Extra)]))
			row("extra", rounded(best.Extra))
		}
		row("pending", strings.Trim(fmt.Sprint(shown.PendingIDs), "[]"))
		row("saved", strings.Join(shown.Files, " "))
	})
}

func rounded(numbers []float64) string { return strings.Trim(fmt.Sprintf("%.6g", numbers), "[]") }

// named returns a trial's outputs, with such names as they have.
func named(names []string, trial sdk.Trial) string {
	if trial.State == solver.Failed && len(trial.Outputs) == 1 {
		return ""
	}
	words := strings.Fields(rounded(trial.Outputs))
	for i, name := range names[:min(len(names), len(words))] {
		words[i] = name + "=" + words[i]
	}
	return strings.Join(words, " ")
}

// verdict says in a few words what came of a trial.
func verdict(trial sdk.Trial) string {
	switch {
	case trial.Feasible:
		return rounded(trial.Values)
	case trial.State == solver.Done:
		return rounded(trial.Values) + ", infeasible"
	case trial.Reason != "":
		return fmt.Sprintf("%s: %s", trial.State, strings.Join(strings.Fields(trial.Reason), " "))
	}
	return string(trial.State)
}
