package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/internal/kind/columns"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/dimension"
)

// cloudSettings says how files become points between which distances are taken.
type cloudSettings struct {
	Scale string `option:"scale" default:"none" choices:"columns,none" help:"columns makes columns in different units count alike"`
	Read  sdk.ReadSettings
}

func (a *app) estimateCommand() *cobra.Command {
	var read cloudSettings
	var settings dimension.Settings
	cmd := &cobra.Command{
		Use:   "estimate DATA...",
		Short: "Estimate how many variables the designs really have",
		Long: `Estimate the intrinsic dimension of designs: how many variables it takes to
move about among them. DATA is as for train.`,
		Example: `  latentopt estimate my-airfoils/
  latentopt estimate designs.csv --scale columns --method twonn --study`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			c, err := a.readCloud(read, settings.Threads, paths)
			if err != nil {
				return err
			}
			result, err := a.estimate(cmd.Context(), c, settings)
			if err != nil {
				return err
			}
			for _, warning := range result.Warnings {
				a.warn("warning: %s", warning)
			}
			return a.print(result, func(w io.Writer) {
				fmt.Fprintf(w, "dimension %.4f, by %s with k = %d, from %s (%s dropped)\n",
					result.Dimension, result.Method, result.K, counted(result.Rows, "design"), counted(result.Repeats, "repeat"))
				if len(result.Study) > 0 {
					fmt.Fprint(w, "designs\tk\tdimension\tdeviation\n")
				}
				for _, s := range result.Study {
					fmt.Fprintf(w, "%d\t%d\t%.3f\t%.3f\n", s.Rows, s.K, s.Dimension, s.Deviation)
				}
			})
		},
	}
	optionFlags(cmd, &settings)
	optionFlags(cmd, &read, "runs")
	return cmd
}

// cloud is data with a point for each design.
type cloud struct {
	sdk.Data
	points  simd.Matrix[float64]
	designs []float64 // the same, unscaled
	shape   []int     // of one
	warning string
}

func (a *app) readCloud(settings cloudSettings, threads int, paths []string) (c cloud, err error) {
	if c.Data, err = a.readData(settings.Read, paths...); err != nil {
		return c, err
	}
	if c.designs, c.shape, err = c.Rows(threads); err != nil {
		return c, err
	}
	if c.points = simd.View(c.Len(), len(c.designs)/c.Len(), c.designs); settings.Scale == "columns" {
		_, c.points, err = columns.Fit(c.points, nil, false, threads)
	} else if c.warning = unitsWarning(c.Data); c.warning != "" {
		a.warn("warning: %s", c.warning)
	}
	return c, err
}

// unitsWarning speaks up where a few columns of a table swamp most of the others.
func unitsWarning(data sdk.Data) string {
	if len(data.Shape) != 2 {
		return ""
	}
	width := func(c column) float64 { return c.Max - c.Min }
	varying := slices.DeleteFunc(summarize(data), func(c column) bool { return width(c) == 0 })
	slices.SortFunc(varying, func(a, b column) int { return cmp.Compare(width(b), width(a)) })
	if len(varying) < 2 || width(varying[0]) < 100*width(varying[len(varying)*3/4]) {
		return ""
	}
	return fmt.Sprintf("%s varies over 100 times more than %s; if their units differ, add --scale columns", varying[0].Name, varying[len(varying)*3/4].Name)
}

func (a *app) estimate(ctx context.Context, c cloud, settings dimension.Settings) (dimension.Result, error) {
	var finish func()
	settings.Progress, finish = a.progress("estimating")
	defer finish()
	return dimension.Estimate(ctx, c.points.Data, c.points.Cols, settings)
}
