package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/internal/runfolder"
	"github.com/latentopt/latentopt/sdk"
)

func (a *app) askCommand() *cobra.Command {
	var output string
	var again int
	cmd := &cobra.Command{
		Use:   "ask JOURNAL",
		Short: "Get the next design to run, for a batch job",
		Long: `Get the next design to run. The first ask states the problem and starts the
journal; later ones need only its name. Any number of jobs may ask and tell at once.

It prints one line: the trial's id, then the design's numbers unless they go
to a file, then any extra variables.`,
		Example: `  id=$(latentopt ask run.jsonl --min-thickness 0.12 --maximize -o design.dat)
  latentopt ask box.jsonl --bounds 0,1,-5,5
  latentopt ask run.jsonl -o jobs/`,
		Args: cobra.ExactArgs(1),
	}
	problem := problemFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "file for the design, or folder/ in which the trial gets a folder of its own")
	cmd.Flags().IntVar(&again, "id", 0, "give this earlier trial again, and ask for no new one")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		stat, err := os.Stat(output)
		toFolder := output != "" && (os.IsPathSeparator(output[len(output)-1]) || err == nil && stat.IsDir())
		if err = nil; toFolder {
			err = os.MkdirAll(output, 0o777)
		} else if output != "" {
			err = a.mayWrite(output)
		}
		if err != nil {
			return err
		}
		optimizer, err := a.open(problem, runfolder.Journal(args[0]))
		if err != nil {
			return err
		}
		next := optimizer.Ask
		if cmd.Flags().Changed("id") {
			next = func() (sdk.Trial, error) { return optimizer.Trial(again) }
		}
		trial, err := next()
		if err != nil {
			return err
		}
		info, shown := infoOf(optimizer.Model(), len(trial.X)), trial.Extra
		switch {
		case toFolder:
			output, err = writeTrial(output, trial, info)
		case output != "":
			err = a.writeDesign(output, trial, info)
		default:
			shown = append(trial.X[:len(trial.X):len(trial.X)], trial.Extra...)
		}
		if err != nil {
			return fmt.Errorf("trial %d is pending, and --id %[1]d gives it again: %w", trial.ID, err)
		}
		return a.print(struct {
			sdk.Trial
			Path string `json:"path,omitempty"`
		}{trial, output}, func(w io.Writer) { fmt.Fprintln(w, strings.TrimSpace(fmt.Sprint(trial.ID, " ", spaced(shown)))) })
	}
	return cmd
}

func (a *app) writeDesign(path string, trial sdk.Trial, info sdk.Info) error {
	text, err := marshalTrial(trial, info, path)
	if err != nil {
		return err
	}
	return a.write(path, text)
}
