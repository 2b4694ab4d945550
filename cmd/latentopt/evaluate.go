package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
)

func (a *app) evaluateCommand() *cobra.Command {
	var read sdk.ReadSettings
	var settings sdk.EvaluateSettings
	cmd := &cobra.Command{
		Use:   "evaluate DATA...",
		Short: "Measure how well a model matches and fits some designs",
		Long: `Compare designs drawn from all over a model's box with DATA, and fit each design
of DATA. For an honest result, give designs that the model was not trained on.`,
		Example: `  latentopt evaluate my-airfoils/
  latentopt evaluate my-airfoils/ -m mine.lopt --json`,
		Args: cobra.MinimumNArgs(1),
	}
	choice := modelFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		model, err := a.load(choice)
		if err != nil {
			return err
		}
		data, err := a.readDesigns(model, read, paths...)
		if err != nil {
			return err
		}
		var finish func()
		settings.Progress, finish = a.progress("fitting")
		e, err := model.Evaluate(cmd.Context(), data, settings)
		if finish(); err != nil {
			return err
		}
		return a.print(e, func(w io.Writer) {
			describe(w, metricFacts(e))
			fmt.Fprintf(w, "fit\tmedian %.3g, nine tenths within %.3g, worst %.3g\n", e.FitMedian, e.FitP90, e.FitMax)
		})
	}
	optionFlags(cmd, &settings)
	optionFlags(cmd, &read.Table)
	return cmd
}

func metricFacts(e sdk.Evaluation) (facts []fact) {
	add := func(name, format string, args ...any) {
		facts = append(facts, fact{Name: name, Value: fmt.Sprintf(format, args...)})
	}
	add("compared", "%d samples with %d designs", e.Samples, e.Designs)
	add("MMD", "%.4f (lower is better)", e.MMD)
	add("consistency", "%.4f (1 is best)", e.Consistency)
	add("diversity", "%.3g (1 is a match)", e.Diversity)
	if e.RVOD != nil {
		add("RVOD", "%.3f (1 is as smooth as the data)", *e.RVOD)
	}
	if e.Valid != nil {
		add("valid", "%.2f%% of the box", 100**e.Valid)
	}
	return facts
}
