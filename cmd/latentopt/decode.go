package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/table"
)

type decodeSettings struct {
	Format string `option:"format" choices:"selig,lednicer,csv,svg,npy" help:"format, if not the one of the output's extension"`
	Random int    `option:"random" min:"1" max:"1000000" help:"decode this many random points"`
	Seed   int    `option:"seed" min:"0" help:"seed of the random points"`
}

func (a *app) decodeCommand() *cobra.Command {
	var settings decodeSettings
	var output string
	cmd := &cobra.Command{
		Use:   "decode [Z... | TABLE]",
		Short: "Make the designs of latent points",
		Long: `Make the designs of latent points. Z is a number from 0 to 1 for each latent
variable. TABLE has a point in each row, as encode writes it. With neither,
the point is the model's start or the middle of the box.`,
		Example: `  latentopt decode --points 161 --te-gap 0 -o typical.dat
  latentopt decode --random 20 --format svg -o shapes/
  latentopt decode -m mine.lopt 0.2 0.5 0.9`,
	}
	choice := modelFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		model, err := a.load(choice)
		if err != nil {
			return err
		}
		z, err := a.latentPoints(model, args, settings)
		if err != nil {
			return err
		}
		count := len(z) / model.LatentDim()
		if count*model.Size() > sdk.MaxDataValues {
			return fmt.Errorf("%d designs would have more than %d numbers", count, sdk.MaxDataValues)
		}
		x := make([]float64, count*model.Size())
		if err := model.Decode(x, z); err != nil {
			return err
		}
		return a.showDesigns(model, z, x, output, settings.Format)
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "file (.dat, .csv, .svg, .npy) or folder/ for the designs; by default they are printed")
	optionFlags(cmd, &settings)
	return cmd
}

func (a *app) latentPoints(model *sdk.Model, args []string, settings decodeSettings) ([]float64, error) {
	d := model.LatentDim()
	z, rest := table.Numbers(nil, []byte(strings.Join(args, " ")))
	switch {
	case settings.Random > 0 && len(args) > 0:
		return nil, usageError("give points or --random, not both")
	case settings.Random > 0:
		z = randomPoints(model, settings.Random, settings.Seed)
	case len(args) == 0:
		z = startOf(model)
	case len(args) == 1 && len(rest) > 0 && len(z) == 0:
		return a.readLatent(args[0], d)
	case len(rest) > 0:
		return nil, usageError("%q is not a number", strings.Fields(string(rest))[0])
	case len(z) != d:
		return nil, usageError("the model has %d latent variables, and %d numbers were given", d, len(z))
	}
	return z, nil
}

// startOf returns the model's own starting point, or the middle of its box.
func startOf(model *sdk.Model) []float64 {
	if start := model.Start(); start != nil {
		return start
	}
	return slices.Repeat([]float64{0.5}, model.LatentDim())
}

// readLatent reads the columns z1, z2 ... of a table, or else all of them.
func (a *app) readLatent(path string, d int) ([]float64, error) {
	t, err := table.Read(path)
	if err != nil || t.Width() != d {
		if _, err := (table.Settings{Columns: latentNames(d + 1)}).Read(path); err == nil {
			return nil, fmt.Errorf("%s has more than the model's %d latent variables", path, d)
		}
		if named, namedErr := (table.Settings{Columns: latentNames(d)}).Read(path); namedErr == nil {
			t, err = named, nil
		}
	}
	if err != nil {
		return nil, err
	}
	if t.Width() != d && (t.Width() != 1 || len(t.Values) != d) {
		return nil, fmt.Errorf("%s has %d columns, and the model has %d latent variables", path, t.Width(), d)
	}
	a.warnOfData(sdk.Data{Notes: t.Notes})
	return t.Values, nil
}

func (a *app) showDesigns(model *sdk.Model, z, x []float64, output, format string) error {
	info := model.Info()
	result := struct {
		Z       [][]float64 `json:"z"`
		X       [][]float64 `json:"x,omitempty"`
		Shape   []int       `json:"shape"`
		Columns []string    `json:"columns,omitempty"`
		Files   []string    `json:"files,omitempty"`
	}{Z: slices.Collect(slices.Chunk(z, info.LatentDim)), Shape: info.Shape, Columns: info.Columns}
	var err error
	switch {
	case output != "":
		if result.Files, err = a.writeDesigns(output, x, model, format); err != nil {
			return err
		}
	case a.json:
		result.X = slices.Collect(slices.Chunk(x, model.Size()))
	default:
		text, err := marshalDesigns(x, info, cmp.Or(format, formatOf("", info)), "latentopt")
		if err == nil {
			_, err = a.stdout.Write(text)
		}
		return err
	}
	return a.print(result, func(w io.Writer) { fmt.Fprintf(w, "saved %s to %s\n", counted(len(result.Z), "design"), output) })
}
