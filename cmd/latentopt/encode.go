package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/table"
)

func (a *app) encodeCommand() *cobra.Command {
	var read sdk.ReadSettings
	var output string
	cmd := &cobra.Command{
		Use:   "encode DESIGNS...",
		Short: "Find the nearest latent point of each design, and how far the fit is",
		Long: `Find the nearest latent point of each design, and how far the fit is from it.
For airfoils the distance is the root mean square gap in chords. DESIGNS is
airfoil files, a folder, a zip file or a table.`,
		Example: `  latentopt encode e387.dat
  latentopt encode my-airfoils/ -m mine.lopt -o latent.csv`,
		Args: cobra.MinimumNArgs(1),
	}
	choice := modelFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if output != "" {
			if err := a.mayWrite(output); err != nil {
				return err
			}
		}
		model, err := a.load(choice)
		if err != nil {
			return err
		}
		data, err := a.readDesigns(model, read, paths...)
		if err != nil {
			return err
		}
		fits, err := a.fitAll(cmd.Context(), model, data, choice.settings.Threads)
		if len(fits) == 0 {
			return err
		}
		return errors.Join(a.showFits(fits, data, model.Info(), output), err)
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "file for the latent points: CSV with names and distances, or .npy")
	optionFlags(cmd, &read.Table)
	return cmd
}

// fit is a design's nearest latent point.
type fit struct {
	Name     string    `json:"name"`
	Z        []float64 `json:"z"`
	Distance float64   `json:"distance"`
}

func designName(data sdk.Data, i int) string {
	if len(data.Names) > 0 {
		return data.Names[i]
	}
	return "design " + strconv.Itoa(i+1)
}

// fitAll encodes the designs in order. If it is interrupted, it returns those that are done.
func (a *app) fitAll(ctx context.Context, model *sdk.Model, data sdk.Data, threads int) ([]fit, error) {
	update, finish := a.progress("encoding")
	defer finish()
	fits, errs := make([]fit, data.Len()), make([]error, 16*parallel.Threads(threads))
	for done := 0; done < len(fits); done += len(errs) {
		if update(done, len(fits)); ctx.Err() != nil {
			return fits[:done], fmt.Errorf("stopped after %d of %d designs: %w", done, len(fits), ctx.Err())
		}
		parallel.For(threads, min(len(errs), len(fits)-done), func(_, k int) {
			f := fit{Name: designName(data, done+k), Z: make([]float64, model.LatentDim())}
			if f.Distance, errs[k] = model.Fit(f.Z, data.Design(done+k)); errs[k] != nil {
				errs[k] = fmt.Errorf("%s: %w", f.Name, errs[k])
			}
			fits[done+k] = f
		})
		if err := cmp.Or(errs...); err != nil {
			return nil, err
		}
	}
	return fits, nil
}

func byDistance(a, b fit) int { return cmp.Compare(a.Distance, b.Distance) }

func medianDistance(fits []fit) float64 {
	sorted := slices.SortedFunc(slices.Values(fits), byDistance)
	return (sorted[(len(sorted)-1)/2].Distance + sorted[len(sorted)/2].Distance) / 2
}

func (a *app) showFits(fits []fit, data sdk.Data, info sdk.Info, output string) error {
	if output != "" {
		if err := a.write(output, marshalFits(fits, formatOf(output, info) == "npy")); err != nil {
			return err
		}
	}
	median, worst := medianDistance(fits), slices.MaxFunc(fits, byDistance)
	return a.print(map[string]any{"designs": fits, "median_distance": median, "skipped": data.Skipped}, func(w io.Writer) {
		unit := ""
		if info.Airfoil {
			unit = " chords"
		}
		if output == "" {
			fmt.Fprint(w, "name\tdistance\tlatent point\n")
			for _, f := range fits {
				point := fmt.Sprintf("%.5f", f.Z)
				fmt.Fprintf(w, "%s\t%.3g%s\t%s\n", f.Name, f.Distance, unit, point[1:len(point)-1])
			}
		} else {
			fmt.Fprintf(w, "saved %s to %s\n", counted(len(fits), "latent point"), output)
		}
		if len(fits) > 1 {
			fmt.Fprintf(w, "the median distance is %.3g%s, and the greatest %.3g (%s)\n", median, unit, worst.Distance, worst.Name)
		} else if output != "" {
			fmt.Fprintf(w, "the distance is %.3g%s\n", median, unit)
		}
	})
}

func marshalFits(fits []fit, npy bool) []byte {
	t := table.Table{Shape: []int{len(fits), len(fits[0].Z)}}
	if npy {
		for _, f := range fits {
			t.Values = append(t.Values, f.Z...)
		}
		return t.MarshalNPY()
	}
	t.Columns, t.Labels = append([]string{"name", "distance"}, latentNames(t.Shape[1])...), map[string][]string{}
	t.Shape[1] += 2
	for i, f := range fits {
		t.Values, t.Labels["name"] = append(append(t.Values, float64(i), f.Distance), f.Z...), append(t.Labels["name"], f.Name)
	}
	return t.MarshalCSV()
}
