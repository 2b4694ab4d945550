package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/latentopt/latentopt/cmd/latentopt/internal/page"
	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/solver"
)

func runReport(path string) (page.Page, error) {
	run, err := sdk.ReadJournal(path)
	if err != nil {
		return page.Page{}, err
	}
	report := page.Page{Title: "Run " + shortName(path), Summary: sentence(run.Result.Message)}
	done := slices.DeleteFunc(slices.Clone(run.Trials), func(t sdk.Trial) bool { return t.State != solver.Done })
	if run.Result.Best != nil {
		report.Sections = append(report.Sections, bestSection(run))
	}
	if len(done) > 0 {
		report.Sections = append(report.Sections, progressSection(run, done))
	}
	failures, trials := [][]string{{"trial", "reason"}}, [][]string{{"trial", "outputs", "result"}}
	for _, t := range run.Trials {
		if trials = append(trials, []string{strconv.Itoa(t.ID), named(run.Settings.Outputs, t), verdict(t)}); t.State == solver.Failed {
			failures = append(failures, []string{strconv.Itoa(t.ID), verdict(t)})
		}
	}
	if len(failures) > 1 {
		report.Sections = append(report.Sections, page.Section{Title: "Failures", Table: failures})
	}
	report.Sections = append(report.Sections, page.Section{Title: "All trials", Text: run.Settings.Label, Table: trials})
	return report, nil
}

// goalNames returns the user's formulas for the first of count goals, and numbers the others.
func goalNames(formulas []string, noun string, count int) (names []string) {
	depth := 0
	for _, part := range formulas { // a list was cut at every comma, those of max(a, b) too
		if depth > 0 {
			names[len(names)-1] += ", " + part
		} else {
			names = append(names, part)
		}
		depth += strings.Count(part, "(") - strings.Count(part, ")")
	}
	if len(names) > count {
		names = nil
	}
	if count == 1 && names == nil {
		return []string{noun}
	}
	for len(names) < count {
		names = append(names, fmt.Sprint(noun, " ", len(names)+1))
	}
	return names
}

func bestSection(run sdk.Run) page.Section {
	best, first := *run.Result.Best, run.Trials[0]
	model, _ := run.Space.(*sdk.Model)
	info := infoOf(model, len(best.X))
	var all []float64
	for _, t := range run.Trials {
		all = append(all, t.X...)
	}
	p := newPen(info.Shape, info.Columns, all)
	chart := p.chart("", strings.TrimSpace(p.explain()), first.X, best.X)
	chart.Series[0].Name, chart.Series[1].Name = "start, trial 1: "+verdict(first), fmt.Sprintf("best, trial %d: %s", best.ID, verdict(best))
	chart.Wide = p.contours
	section := page.Section{Title: "The best design", Charts: []page.Chart{chart}}
	if len(run.Settings.Outputs) > 0 {
		section.Facts = append(section.Facts, page.Fact{Name: "outputs", Value: named(run.Settings.Outputs, best)})
	}
	if info.Airfoil {
		section.Facts = append(section.Facts, page.Fact{Name: "shape", Value: viewer{Model: model}.caption(best.X)})
	}
	if best.Extra != nil {
		section.Facts = append(section.Facts, page.Fact{Name: "extra variables", Value: rounded(best.Extra)})
	}
	if !p.contours && len(best.X) <= mostPoints {
		section.Table = [][]string{{"variable", "start", "best"}}
		for j := range best.X {
			section.Table = append(section.Table, []string{p.name(j), rounded(first.X[j : j+1]), rounded(best.X[j : j+1])})
		}
	}
	return section
}

// scatter draws the trials at the places that at gives them.
func scatter(done []sdk.Trial, at func(sdk.Trial) (x, y float64)) []page.Series {
	both := []page.Series{{Name: "feasible", Style: page.Dots, Color: page.Blue}, {Name: "infeasible", Style: page.Dots, Color: page.Grey}}
	for _, t := range done {
		s := &both[0]
		if !t.Feasible {
			s = &both[1]
		}
		x, y := at(t)
		s.XY, s.Tips = append(s.XY, x, y), append(s.Tips, fmt.Sprintf("trial %d: %s", t.ID, verdict(t)))
	}
	return both
}

func progressSection(run sdk.Run, done []sdk.Trial) page.Section {
	const mostConstraints = 12
	section, last := page.Section{Title: "Convergence"}, float64(len(run.Trials))
	names := goalNames(run.Settings.Objective, "objective", len(done[0].Values))
	if len(names) == 2 {
		front := page.Series{Name: "Pareto front", Color: page.Green}
		for _, t := range run.Result.Pareto {
			front.XY = append(front.XY, t.Values...)
		}
		points := scatter(done, func(t sdk.Trial) (float64, float64) { return t.Values[0], t.Values[1] })
		section.Charts = append(section.Charts, page.Chart{Title: names[1], XLabel: names[0], Series: append(points, front)})
	}
	for k, name := range names {
		section.Charts = append(section.Charts, convergence(run, done, k, name))
	}
	for k, name := range goalNames(run.Settings.SubjectTo, "constraint", min(len(done[0].Constraints), mostConstraints)) {
		points := scatter(done, func(t sdk.Trial) (float64, float64) { return float64(t.ID), t.Constraints[k] })
		limit := page.Series{Name: "met on and below this line", Style: page.Dashed, Color: page.Green, XY: []float64{1, 0, last, 0}}
		section.Charts = append(section.Charts, page.Chart{Title: "excess of " + name, XLabel: "trial", Series: append(points, limit)})
	}
	section.Charts[0].Wide = len(section.Charts) == 1
	return section
}

// convergence charts objective k over the trials. Failed ones stand level with the worst.
func convergence(run sdk.Run, done []sdk.Trial, k int, name string) page.Chart {
	sign := 1.0
	if run.Settings.Maximize {
		sign = -1
	}
	steps, failed := page.Series{Name: "best so far", Color: page.Green}, page.Series{Name: "failed", Style: page.Crosses, Color: page.Orange}
	worst := done[0].Values[k]
	for _, t := range done {
		value, n := t.Values[k], len(steps.XY)
		switch worst = sign * max(sign*worst, sign*value); {
		case !t.Feasible:
		case n == 0:
			steps.XY = append(steps.XY, float64(t.ID), value)
		case sign*value < sign*steps.XY[n-1]:
			steps.XY = append(steps.XY, float64(t.ID), steps.XY[n-1], float64(t.ID), value)
		}
	}
	if n := len(steps.XY); n > 0 {
		steps.XY = append(steps.XY, float64(len(run.Trials)), steps.XY[n-1])
	}
	for _, t := range run.Trials {
		if t.State == solver.Failed {
			failed.XY, failed.Tips = append(failed.XY, float64(t.ID), worst), append(failed.Tips, fmt.Sprintf("trial %d: %s", t.ID, verdict(t)))
		}
	}
	points := scatter(done, func(t sdk.Trial) (float64, float64) { return float64(t.ID), t.Values[k] })
	return page.Chart{Title: name, XLabel: "trial", LogY: sign > 0, Series: append(points, steps, failed)}
}
