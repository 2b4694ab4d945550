package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/latentopt/latentopt/internal/job"
	"github.com/latentopt/latentopt/sdk"
)

type tellSettings struct {
	File     string    `option:"file" help:"read the outputs from this file"`
	Failed   bool      `option:"failed" help:"the run failed; words after the id say why"`
	Abandon  bool      `option:"abandon" help:"give up a pending trial, which is no failure"`
	Withdraw bool      `option:"withdraw" help:"take back a result"`
	Correct  bool      `option:"correct" help:"replace a result"`
	Add      []float64 `option:"add" help:"search coordinates of a result that was never asked for; give no id"`
}

func (a *app) tellCommand() *cobra.Command {
	var settings tellSettings
	cmd := &cobra.Command{
		Use:   "tell JOURNAL ID [OUTPUT...]",
		Short: "Record the result of a trial, from a batch job",
		Long: `Record the result of a trial: the objective, or the outputs that the problem
names, and then the constraints. Numbers may be as Fortran prints them, and NaN
is a failed run. The result is on the disk when the command ends.`,
		Example: `  latentopt tell run.jsonl 7 0.81 6.2D-03 -0.09
  latentopt tell run.jsonl 8 --file result.txt
  latentopt tell run.jsonl 9 --failed the mesh folded
  latentopt tell box.jsonl --add 0.5,-2 14.2`,
		DisableFlagParsing: true, // which would take negative numbers for flags
	}
	optionFlags(cmd, &settings)
	cmd.RunE = func(_ *cobra.Command, words []string) error {
		args, err := parseWithNumbers(cmd, words)
		if err != nil {
			return err
		}
		if len(args) == 0 {
			return usageError("name the journal")
		}
		change, err := settings.change(args[1:])
		if err != nil {
			return err
		}
		optimizer, err := sdk.Resume(args[0], 1)
		if err != nil {
			return err
		}
		id, err := change(optimizer)
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			return fmt.Errorf("nothing was recorded, so tell it again: %w", cause)
		} else if err != nil {
			return err
		}
		trial, err := optimizer.Trial(id)
		if err != nil {
			return err
		}
		return a.print(trial, func(w io.Writer) { fmt.Fprintf(w, "trial %d: %s\n", id, verdict(trial)) })
	}
	return cmd
}

// parseWithNumbers parses a command's flags and returns its other words, negative numbers included.
func parseWithNumbers(cmd *cobra.Command, words []string) ([]string, error) {
	for i, word := range words {
		if numbers, err := job.Numbers([]byte(word)); err == nil && len(numbers) > 0 && word[0] == '-' {
			words[i] = " " + word
		}
	}
	err := cmd.Flags().Parse(words)
	if help, _ := cmd.Flags().GetBool("help"); help {
		return nil, pflag.ErrHelp
	}
	if err != nil {
		return nil, usageError("%w", err)
	}
	return cmd.Flags().Args(), nil
}

// change checks the words after the journal, and returns what they ask of the run.
func (s tellSettings) change(words []string) (func(*sdk.Optimizer) (id int, err error), error) {
	modes, id := 0, 0
	for _, chosen := range []bool{s.Failed, s.Abandon, s.Withdraw, s.Correct, s.Add != nil} {
		if chosen {
			modes++
		}
	}
	if modes > 1 {
		return nil, usageError("give only one of --failed, --abandon, --withdraw, --correct and --add")
	}
	if s.Add == nil {
		var err error
		if id, err = strconv.Atoi(append(words, "")[0]); err != nil {
			return nil, usageError("the trial's id must follow the journal")
		}
		words = words[1:]
	}
	text := strings.Join(words, " ")
	switch {
	case (s.Abandon || s.Withdraw) && text != "", (s.Abandon || s.Withdraw || s.Failed) && s.File != "":
		return nil, usageError("--failed, --abandon and --withdraw take no outputs")
	case s.Failed:
		return func(o *sdk.Optimizer) (int, error) { return id, o.Fail(id, text) }, nil
	case s.Abandon:
		return func(o *sdk.Optimizer) (int, error) { return id, o.Abandon(id) }, nil
	case s.Withdraw:
		return func(o *sdk.Optimizer) (int, error) { return id, o.Withdraw(id) }, nil
	case (text == "") == (s.File == ""):
		return nil, usageError("give the outputs or --file, or say --failed")
	}
	outputs, err := job.Numbers([]byte(text))
	if s.File != "" {
		if outputs, err = job.ReadResult(s.File); err != nil {
			err = fmt.Errorf("%s: %w", s.File, err)
		}
	}
	switch {
	case err != nil:
		return nil, err
	case s.Add != nil:
		return func(o *sdk.Optimizer) (int, error) { return o.Add(s.Add, outputs) }, nil
	case s.Correct:
		return func(o *sdk.Optimizer) (int, error) { return id, o.Correct(id, outputs) }, nil
	}
	return func(o *sdk.Optimizer) (int, error) { return id, o.Tell(id, outputs) }, nil
}
