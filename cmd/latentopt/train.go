package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
)

func (a *app) trainCommand() *cobra.Command {
	var read sdk.ReadSettings
	var settings sdk.TrainSettings
	var output string
	cmd := &cobra.Command{
		Use:   "train DATA... -o MODEL",
		Short: "Learn a model from designs",
		Long: `Learn a model from designs. DATA is a folder, a zip file or a list of airfoil
files, or a table (.npy, .npz, CSV, TSV) with one design in each row.`,
		Example: `  latentopt train my-airfoils/ -o mine.lopt
  latentopt train designs.csv --kind pca --ignore name,date -o designs.lopt`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if err := a.mayWrite(output); err != nil {
				return err
			}
			data, err := a.readData(read, paths...)
			if err != nil {
				return err
			}
			return a.train(cmd.Context(), data, settings, output)
		},
	}
	cmd.Flags().StringVarP(&output, "output", "o", "model.lopt", "file for the model")
	optionFlags(cmd, &settings)
	optionFlags(cmd, &read)
	return cmd
}

// train learns a model and saves it.
func (a *app) train(ctx context.Context, data sdk.Data, settings sdk.TrainSettings, output string) error {
	var finish func()
	settings.Progress, finish = a.progress("training")
	model, err := sdk.Train(ctx, data, settings)
	if finish(); model == nil {
		return err
	}
	if err != nil {
		err = fmt.Errorf("%s holds the model as far as training came: %w", output, err)
	}
	return errors.Join(a.saveModel(model, output), err)
}

// saveModel writes a model and describes it.
func (a *app) saveModel(model *sdk.Model, path string) error {
	saved, err := model.MarshalBinary()
	if err == nil {
		err = a.write(path, saved)
	}
	if err != nil {
		return err
	}
	info := model.Info()
	return a.print(struct {
		Output string `json:"output"`
		sdk.Info
	}{path, info}, func(w io.Writer) {
		fmt.Fprintf(w, "saved\t%s\n", path)
		describe(w, slices.DeleteFunc(facts(info), func(f fact) bool { return f.Name == "skipped" }))
	})
}
