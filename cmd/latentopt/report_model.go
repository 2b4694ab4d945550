package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// A page shows so many latent variables, positions of a slider, and designs along a side of a slice.
const (
	mostSweeps  = 32
	sweepFrames = 21
	sliceSide   = 5
)

// viewer draws a model.
type viewer struct {
	*sdk.Model
	pen
	start []float64
}

// designs decodes points of the box, which cannot fail.
func (v viewer) designs(z []float64) []float64 {
	x := make([]float64, len(z)/v.LatentDim()*v.Size())
	if err := v.Decode(x, z); err != nil {
		panic(err)
	}
	return x
}

func randomPoints(model *sdk.Model, count, seed int) []float64 {
	random, z := rand.New(rand.NewPCG(uint64(seed), 0)), make([]float64, count*model.LatentDim())
	for i := range z {
		z[i] = random.Float64()
	}
	return z
}

func (a *app) modelReport(ctx context.Context, path string, dataPaths []string, settings reportSettings) (page.Page, error) {
	model, err := sdk.Load(path, sdk.LoadSettings{Threads: settings.Threads})
	if err != nil {
		return page.Page{}, err
	}
	info, v := model.Info(), viewer{Model: model, start: startOf(model)}
	v.pen = newPen(info.Shape, info.Columns, v.designs(randomPoints(model, min(500, 1+1e7/model.Size()), settings.Seed)))
	report := page.Page{Title: "The built-in model", Summary: model.String() + "."}
	if path != "" {
		report.Title = "Model " + shortName(path)
	}
	about := page.Section{Facts: slices.DeleteFunc(facts(info), func(f page.Fact) bool { return f.Name == "skipped" })}
	report.Sections = []page.Section{about, v.sweeps(), v.slices()}
	if len(dataPaths) > 0 {
		data, err := a.readDesigns(model, settings.Cloud.Read, dataPaths...)
		if err != nil {
			return page.Page{}, err
		}
		fits, err := a.fitAll(ctx, model, data, settings.Threads)
		if err != nil {
			return page.Page{}, err
		}
		report.Summary += fmt.Sprintf(" Its median distance from %s is %.3g.", counted(len(fits), "design"), medianDistance(fits))
		report.Sections = append(report.Sections, v.fits(shortName(dataPaths...), data, fits), a.metricsSection(ctx, model, data, settings.Seed))
		if err := ctx.Err(); err != nil {
			return page.Page{}, err
		}
		info.Skipped = data.Skipped
	}
	if len(info.Loss) > 1 {
		var curve []float64
		for i, loss := range info.Loss {
			curve = append(curve, 100*float64(i+1)/float64(len(info.Loss)), loss)
		}
		chart := page.Chart{Title: "loss", XLabel: "percent of training", LogY: true, Wide: true, Series: []page.Series{{XY: curve}}}
		report.Sections = append(report.Sections, page.Section{Title: "Training", Charts: []page.Chart{chart}})
	}
	report.Sections = append(report.Sections, skippedSection(info.Skipped, nil)...)
	return report, nil
}

// metricsSection has the reason in place of the figures where the data allows none.
func (a *app) metricsSection(ctx context.Context, model *sdk.Model, data sdk.Data, seed int) page.Section {
	update, finish := a.progress("measuring")
	defer finish()
	e, err := model.Evaluate(ctx, data, sdk.EvaluateSettings{Seed: seed, Progress: update})
	if err != nil {
		return page.Section{Title: "Metrics", Text: sentence(err.Error())}
	}
	return page.Section{Title: "Metrics", Text: "Designs from all over the box, against the data. The figures flatter a model that was trained on this data.", Facts: metricFacts(e)}
}

// at returns the design at the start, but with new values for the variables from j on.
func (v viewer) at(j int, values ...float64) []float64 {
	z := slices.Clone(v.start)
	copy(z[j:], values)
	return v.designs(z)
}

// caption gives the figures that tell one design from another.
func (v viewer) caption(design []float64) string {
	if v.Info().Airfoil {
		return fmt.Sprintf("thickness %.1f%%, camber %.1f%%", 100*airfoil.Thickness(nil, design), 100*airfoil.Camber(nil, design))
	}
	var words []string
	for j, value := range design[:min(len(design), 6)] {
		words = append(words, fmt.Sprintf("%s %.4g", v.name(j), value))
	}
	return strings.Join(words, ", ")
}

func (v viewer) sweeps() page.Section {
	section := page.Section{Title: "What each variable does", Text: "Each slider takes one variable from 0 to 1. The others stay at the design in orange." + v.explain()}
	if v.LatentDim() > mostSweeps {
		section.Text += fmt.Sprintf(" These are the first %d variables.", mostSweeps)
	}
	var reach []float64
	for j, name := range latentNames(min(v.LatentDim(), mostSweeps)) {
		sweep := page.Sweep{Start: sweepFrames - 1}
		for k := range sweepFrames {
			value := float64(k) / (sweepFrames - 1)
			design := v.at(j, value)
			frame := page.Frame{XY: v.series("", design, page.Blue).XY, Note: fmt.Sprintf("%.2f: %s", value, v.caption(design))}
			sweep.Frames, reach = append(sweep.Frames, frame), append(reach, frame.XY...)
			if k == sweep.Start {
				sweep.Chart = v.chart(name, frame.Note, v.designs(v.start), design)
			}
		}
		section.Sweeps = append(section.Sweeps, sweep)
	}
	reach = corners(reach)
	for j := range section.Sweeps {
		section.Sweeps[j].Include = append(section.Sweeps[j].Include, reach...)
	}
	return section
}

// corners returns the lower left and the upper right corner of the box around x, y pairs.
func corners(xy []float64) []float64 {
	c := summarize(sdk.Data{Values: xy, Shape: []int{len(xy) / 2, 2}})
	return []float64{c[0].Min, c[1].Min, c[0].Max, c[1].Max}
}

// slices draws a grid of designs over each of the first pairs of variables.
func (v viewer) slices() page.Section {
	if v.LatentDim() < 2 {
		return page.Section{}
	}
	section := page.Section{Title: "Latent slices", Text: "Designs over two variables at a time, with 0, 0 at the lower left."}
	for _, j := range spread(min(v.LatentDim()-1, 3), 2) {
		chart, all := page.Chart{Title: fmt.Sprintf("z%d across, z%d up", j+1, j+2), Shape: v.contours, Bare: true}, []float64(nil)
		for k := range sliceSide * sliceSide {
			s := v.series("", v.at(j, float64(k%sliceSide)/(sliceSide-1), float64(k/sliceSide)/(sliceSide-1)), page.Blue)
			chart.Series, all = append(chart.Series, s), append(all, s.XY...)
		}
		cell := corners(all)
		for k, s := range chart.Series {
			for p := range slices.Chunk(s.XY, 2) {
				p[0] += 1.15 * float64(k%sliceSide) * max(cell[2]-cell[0], 1e-9)
				p[1] += 1.3 * float64(k/sliceSide) * (cell[3] - cell[1])
			}
		}
		section.Charts = append(section.Charts, chart)
	}
	return section
}

func (v viewer) fits(name string, data sdk.Data, fits []fit) page.Section {
	const shown = 4
	section := page.Section{Title: "Fit to " + name, Text: "The best and the worst fits: each design in orange, and the model's nearest in blue."}
	order, distances := make([]int, len(fits)), make([]float64, len(fits))
	for i, f := range fits {
		order[i], distances[i] = i, f.Distance
	}
	slices.SortStableFunc(order, func(i, j int) int { return byDistance(fits[i], fits[j]) })
	if len(order) > 2*shown {
		order = slices.Delete(order, shown, len(order)-shown)
	}
	for _, i := range order {
		design := data.Design(i)
		if normal, _, err := airfoil.Normalize(design); err == nil && v.Kind() == "airfoil" {
			design = normal
		}
		section.Gallery = append(section.Gallery, v.chart(fits[i].Name, fmt.Sprintf("distance %.3g", fits[i].Distance), design, v.designs(fits[i].Z)))
	}
	section.Charts = []page.Chart{{Title: "distance of the fit (root mean square)", XLabel: "percent of the designs", LogY: true, Wide: true, Series: []page.Series{{XY: ranked(distances)}}}}
	return section
}
