package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/neighbor"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/dimension"
)

func (a *app) dataReport(ctx context.Context, paths []string, settings reportSettings) (page.Page, error) {
	c, err := a.readCloud(settings.Cloud, settings.Threads, paths)
	if err != nil {
		return page.Page{}, err
	}
	report := page.Page{Title: "Data " + shortName(paths...), Summary: sentence(fmt.Sprintf("%s of shape %v", counted(c.Len(), "design"), c.shape))}
	section, found := a.dimensionSection(ctx, c, settings)
	if found > 0 {
		report.Summary += fmt.Sprintf(" Their intrinsic dimension is about %.1f.", found)
	}
	outliers, err := a.outlierSection(ctx, c, settings.Threads)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return page.Page{}, err
	}
	report.Sections = append([]page.Section{section, outliers}, skippedSection(c.Skipped, c.Notes)...)
	if len(c.shape) == 1 && c.shape[0] <= mostPoints {
		rows := [][]string{{"name", "least", "mean", "greatest"}}
		for _, column := range summarize(c.Data) {
			rows = append(rows, append([]string{column.Name}, strings.Fields(rounded([]float64{column.Min, column.Mean, column.Max}))...))
		}
		report.Sections = append(report.Sections, page.Section{Title: "Columns", Table: rows})
	}
	return report, nil
}

// dimensionSection also returns the estimate of the first method, or 0. A method that refuses the data is listed with its reason.
func (a *app) dimensionSection(ctx context.Context, c cloud, settings reportSettings) (section page.Section, found float64) {
	section = page.Section{Title: "Intrinsic dimension", Text: "An estimate can be trusted where its curves are level."}
	if c.warning != "" {
		section.Text += " Warning: " + c.warning + "."
	}
	section.Table = [][]string{{"method", "dimension", "remarks"}}
	byRows := page.Chart{Title: "dimension by sample size", XLabel: "designs", LogX: true}
	byK := page.Chart{Title: "dimension by neighbours", XLabel: "neighbours, k", LogX: true}
	for i, method := range []string{"mle", "twonn", "geomle"} {
		result, err := a.estimate(ctx, c, dimension.Settings{Method: method, Study: true, Seed: settings.Seed, Threads: settings.Threads})
		if err != nil {
			section.Table = append(section.Table, []string{method, "none", err.Error()})
			continue
		}
		section.Table = append(section.Table, []string{method, fmt.Sprintf("%.2f", result.Dimension), strings.Join(result.Warnings, "; ")})
		if i == 0 {
			found, section.Facts = result.Dimension, []page.Fact{{Name: "distinct designs", Value: fmt.Sprint(result.Rows)}, {Name: "repeats", Value: fmt.Sprint(result.Repeats)}}
		}
		rows, k := map[int]float64{}, map[int]float64{}
		for _, s := range result.Study {
			if s.K == result.K {
				rows[s.Rows] = s.Dimension
			}
			if s.Rows == result.Study[len(result.Study)-1].Rows {
				k[s.K] = s.Dimension
			}
		}
		color := []page.Color{page.Blue, page.Orange, page.Green}[i]
		byRows.Series, byK.Series = append(byRows.Series, curve(method, color, rows)...), append(byK.Series, curve(method, color, k)...)
	}
	if len(byRows.Series) > 0 {
		section.Charts = []page.Chart{byRows, byK}
	}
	return section, found
}

// curve draws values as dots on a line.
func curve(name string, color page.Color, values map[int]float64) []page.Series {
	var xy []float64
	for _, x := range slices.Sorted(maps.Keys(values)) {
		xy = append(xy, float64(x), values[x])
	}
	return []page.Series{{Name: name, Color: color, XY: xy}, {Style: page.Dots, Color: color, XY: xy}}
}

// outlierSection ranks the designs by their mean distance from their nearest neighbours, over the median of that.
func (a *app) outlierSection(ctx context.Context, c cloud, threads int) (page.Section, error) {
	const neighbours, shown, mostDots = 5, 8, 3000
	distinct := neighbor.Distinct(c.points)
	count := len(distinct.Rows)
	if count < 3 {
		return page.Section{}, nil
	}
	update, finish := a.progress("finding outliers")
	nearest, err := neighbor.Nearest(ctx, distinct, min(neighbours, count-1), threads, func(done int) { update(done, count) })
	if finish(); err != nil {
		return page.Section{}, err
	}
	apart, order := make([]float64, count), make([]int, count)
	for i, near := range nearest {
		order[i] = i
		for _, n := range near {
			apart[i] += math.Sqrt(n.Square)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(apart[j], apart[i]) })
	usual := apart[order[count/2]]
	for i := range apart {
		apart[i] /= usual
	}
	components, err := linalg.PCA(c.points, min(2, c.points.Cols), threads)
	if err != nil {
		return page.Section{}, err
	}
	p, size := newPen(c.shape, c.Columns, c.designs), c.points.Cols
	section := page.Section{Title: "Outliers", Text: "The designs that are farthest from their neighbours, each in blue over its nearest in orange. Check them for mistakes." + p.explain()}
	dots := []page.Series{{Style: page.Dots, Color: page.Grey}, {Name: "outliers", Style: page.Dots}}
	far := min(shown, count/3)
	for rank, i := range order {
		row, s := distinct.Rows[i], &dots[0]
		if rank < far {
			s = &dots[1]
			other := distinct.Rows[nearest[i][0].Point]
			section.Gallery = append(section.Gallery, p.chart(designName(c.Data, row), fmt.Sprintf("%.1f times the usual distance", apart[i]), c.designs[other*size:][:size], c.designs[row*size:][:size]))
		} else if rank%(1+count/mostDots) != 0 {
			continue
		}
		var score [2]float64
		for k := range components.Axes.Rows {
			score[k] = simd.Dot(components.Axes.Row(k), c.points.Row(row)) - simd.Dot(components.Axes.Row(k), components.Mean)
		}
		s.XY, s.Tips = append(s.XY, score[:]...), append(s.Tips, designName(c.Data, row))
	}
	section.Charts = []page.Chart{
		{Title: "second principal component", XLabel: "first principal component", Series: dots},
		{Title: "distance from neighbours, over the usual", XLabel: "percent of the designs", LogY: true, Series: []page.Series{{XY: ranked(apart)}}},
	}
	return section, nil
}
