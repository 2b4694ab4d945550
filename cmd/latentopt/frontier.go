package main

import (
	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
)

func (a *app) frontierCommand() *cobra.Command {
	var read sdk.FrontierSettings
	var settings sdk.TrainSettings
	var output string
	cmd := &cobra.Command{
		Use:   "frontier RUN... -o MODEL",
		Short: "Learn a model from the best designs of past runs",
		Long: `Learn a model from the best share of each past run. A RUN is a journal, the
folder of one, or another optimizer's history as CSV, whose columns you name.
Failed and infeasible rows are left out. If the runs have conditions, so has the
model: use it with --given. The kind is airfoil for airfoils, and atlas otherwise.`,
		Example: `  latentopt frontier runs/*.jsonl -o family.lopt
  latentopt frontier history.csv --minimize drag --variables 'x*' --condition-columns mach -o family.lopt`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := a.mayWrite(output); err != nil {
				return err
			}
			data, err := sdk.ReadFrontier(paths, read)
			if err != nil {
				return err
			}
			a.warnOfData(data)
			if !cmd.Flags().Changed("kind") && !data.IsAirfoils() {
				settings.Kind = "atlas"
			}
			return a.train(cmd.Context(), data, settings, output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "model.lopt", "file for the model")
	optionFlags(cmd, &read)
	optionFlags(cmd, &settings)
	cmd.Flag("kind").DefValue = "atlas, or airfoil for airfoils"
	return cmd
}
