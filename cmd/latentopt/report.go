package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

type reportSettings struct {
	Builtin bool `option:"builtin" help:"report on the built-in model, against DATA if that is given"`
	Seed    int  `option:"seed" min:"0" help:"seed of the samples"`
	Threads int  `option:"threads" min:"0" help:"threads to use; 0 is every core"`
	Cloud   cloudSettings
}

func (a *app) reportCommand() *cobra.Command {
	var settings reportSettings
	var output string
	cmd := &cobra.Command{
		Use:   "report DATA... | MODEL [DATA...] | RUN",
		Short: "Write one HTML page about data, a model or a run",
		Long: `Write one HTML page, which works offline, about:

  DATA          its dimension and its outliers
  MODEL [DATA]  its training, latent slices and sliders; with DATA, its fits and metrics
  RUN           a journal or a run's folder: convergence, failures and the best design`,
		Example: `  latentopt report my-airfoils/ -o data.html
  latentopt report mine.lopt my-airfoils/ -o model.html
  latentopt report run/ -o run.html`,
	}
	cmd.Flags().StringVarP(&output, "output", "o", "report.html", "file for the page")
	optionFlags(cmd, &settings, "runs")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 && !settings.Builtin {
			return usageError("name data, a model or a run, or give --builtin")
		}
		err := a.mayWrite(output)
		var report page.Page
		switch {
		case err != nil:
		case settings.Builtin:
			report, err = a.modelReport(cmd.Context(), "", paths, settings)
		case isModel(paths[0]):
			report, err = a.modelReport(cmd.Context(), paths[0], paths[1:], settings)
		case len(paths) == 1 && startsWith(journalOf(paths[0]), "{"):
			report, err = runReport(paths[0])
		default:
			report, err = a.dataReport(cmd.Context(), paths, settings)
		}
		if err != nil {
			return err
		}
		text, err := report.HTML()
		if err == nil {
			err = a.write(output, text)
		}
		if err != nil {
			return err
		}
		return a.print(map[string]string{"output": output, "summary": report.Summary}, func(w io.Writer) {
			fmt.Fprintf(w, "%s\nsaved %s\n", report.Summary, output)
		})
	}
	return cmd
}

// shortName names files without the folders that lead to them, since a page is passed on.
func shortName(paths ...string) string {
	if len(paths) > 1 {
		return fmt.Sprintf("%s and %d more", filepath.Base(paths[0]), len(paths)-1)
	}
	return filepath.Base(paths[0])
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

// skippedSection lists the files and lines that were passed over, if there are any.
func skippedSection(skipped []airfoil.Skipped, notes []string) []page.Section {
	rows := [][]string{{"file", "reason"}}
	for _, s := range skipped {
		rows = append(rows, []string{s.Name, s.Reason})
	}
	for _, note := range notes {
		file, reason, _ := strings.Cut(note, ": ")
		rows = append(rows, []string{shortName(file), reason})
	}
	if len(rows) == 1 {
		return nil
	}
	return []page.Section{{Title: "Passed over", Table: rows}}
}

// pen draws designs: contours as they are, and other rows as a line over their
// columns, each of which is scaled to the range that it has in a set of designs.
type pen struct {
	contours  bool
	columns   []string
	low, high []float64
}

func newPen(shape []int, columns []string, designs []float64) pen {
	p := pen{contours: len(shape) == 2 && shape[1] == 2 && shape[0] > 2, columns: columns}
	size := 1
	for _, length := range shape {
		size *= length
	}
	for _, c := range summarize(sdk.Data{Values: designs, Shape: []int{len(designs) / size, size}}) {
		p.low, p.high = append(p.low, c.Min), append(p.high, c.Max)
	}
	return p
}

// mostPoints is as many as a drawing can show.
const mostPoints = 400

func (p pen) series(name string, design []float64, color page.Color) page.Series {
	s := page.Series{Name: name, Color: color, Style: page.Line}
	if p.contours {
		s.Style, s.XY = page.Outline, design
	} else {
		for j, v := range design {
			share := 0.5
			if p.high[j] > p.low[j] {
				share = (v - p.low[j]) / (p.high[j] - p.low[j])
			}
			s.XY = append(s.XY, float64(j+1), share)
		}
	}
	if len(s.XY) == 2 {
		s.Style = page.Dots
	}
	if count := len(s.XY) / 2; count > mostPoints {
		var kept []float64
		for _, i := range spread(count, mostPoints) {
			kept = append(kept, s.XY[2*i:][:2]...)
		}
		s.XY = kept
	}
	return s
}

// chart draws one design over another, which may be nil.
func (p pen) chart(title, note string, under, over []float64) page.Chart {
	c := page.Chart{Title: title, Note: note, Shape: p.contours, Bare: true}
	if !p.contours {
		c.Include = []float64{1, 0, 1, 1}
	}
	if under != nil {
		c.Series = append(c.Series, p.series("", under, page.Orange))
		if p.contours {
			c.Series[0].Style = page.Dashed
		}
	}
	c.Series = append(c.Series, p.series("", over, page.Blue))
	return c
}

// explain says how to read the drawings, where that needs saying.
func (p pen) explain() string {
	if p.contours {
		return ""
	}
	return " A design is drawn as a line over its columns, each scaled to its own range."
}

// name returns what column j is called.
func (p pen) name(j int) string {
	if p.columns != nil {
		return p.columns[j]
	}
	return fmt.Sprint("x", j+1)
}

// spread returns up to most indices below count, evenly spaced from the first to the last.
func spread(count, most int) []int {
	picked := make([]int, min(count, most))
	for k := range picked {
		picked[k] = k * (count - 1) / max(len(picked)-1, 1)
	}
	return picked
}

// ranked returns the values in rising order over their share of the whole, in percent.
func ranked(values []float64) (xy []float64) {
	values = slices.Sorted(slices.Values(values))
	for _, i := range spread(len(values), mostPoints) {
		xy = append(xy, 100*float64(i+1)/float64(len(values)), values[i])
	}
	return xy
}
