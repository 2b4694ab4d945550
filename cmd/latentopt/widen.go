package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/internal/runfolder"
	"github.com/latentopt/latentopt/sdk"
)

func (a *app) widenCommand() *cobra.Command {
	var settings sdk.WidenSettings
	var folder string
	cmd := &cobra.Command{
		Use:   "widen JOURNAL|FOLDER -o FOLDER",
		Short: "Go on in the full space from a run on a model of rows",
		Long: `Make a new run of the same problem over every variable of the design, which
holds the old run's results. Go on with it by optimize or ask. The old run is left as it is.`,
		Example: `  latentopt widen narrow/ -o wide/
  latentopt widen narrow.jsonl --bounds 0,1,-5,5 -o wide/`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			narrow, err := sdk.Resume(args[0], 0)
			if err != nil {
				return err
			}
			settings.Journal = filepath.Join(folder, runfolder.JournalName)
			if err := os.MkdirAll(folder, 0o777); err != nil {
				return err
			}
			wide, err := narrow.Widen(settings)
			if err != nil {
				return err
			}
			return a.showRun(sdk.Run{Settings: wide.Settings(), Result: wide.Result()}, false)
		},
	}
	cmd.Flags().StringVarP(&folder, "output", "o", "wide", "folder of the new run")
	optionFlags(cmd, &settings, "journal")
	return cmd
}
