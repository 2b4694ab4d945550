package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/latentopt/latentopt/sdk"
)

// problemChoice is the flags that say what is optimized.
type problemChoice struct {
	model *modelChoice
	box   struct {
		Bounds []float64 `option:"bounds" help:"low and high of each variable, to search a plain box in place of a model"`
	}
	settings sdk.OptimizerSettings
	flags    []*pflag.Flag
}

// problemFlags must come before a command's other flags, so as to know its own.
func problemFlags(cmd *cobra.Command) *problemChoice {
	p := &problemChoice{model: modelFlags(cmd)}
	optionFlags(cmd, &p.box)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Name != "bounds" && flag.Name != "threads" {
			cmd.MarkFlagsMutuallyExclusive("bounds", flag.Name)
		}
	})
	optionFlags(cmd, &p.settings, "journal")
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { p.flags = append(p.flags, flag) })
	return p
}

// stated reports whether anything was said of the problem.
func (p *problemChoice) stated() bool {
	for _, flag := range p.flags {
		if flag.Changed && flag.Name != "threads" {
			return true
		}
	}
	return false
}

// open starts or joins the run in a journal. Where no problem is stated, it is the journal's own.
func (a *app) open(p *problemChoice, journal string) (*sdk.Optimizer, error) {
	if info, err := os.Stat(journal); err == nil && info.Size() > 0 && !p.stated() {
		optimizer, err := sdk.Resume(journal, p.settings.Threads)
		if err == nil && !strings.HasSuffix(optimizer.Settings().Label, p.settings.Label) { // XFOIL's points end the label
			return nil, fmt.Errorf("journal %s is of another problem: its label is %q, and this run's is %q", journal, optimizer.Settings().Label, p.settings.Label)
		}
		return optimizer, err
	}
	if p.settings.Journal = journal; p.box.Bounds != nil {
		return sdk.NewOptimizer(sdk.Box(p.box.Bounds), p.settings)
	}
	model, err := a.load(p.model)
	if err != nil {
		return nil, err
	}
	if !p.stated() && p.settings.Label == "" {
		a.warn("starting a new run on the built-in airfoil model in %s", journal)
	}
	return sdk.NewOptimizer(model, p.settings)
}
