package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/latentopt/latentopt/internal/atomicfile"
	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/frontier"
	"github.com/latentopt/latentopt/solver"
)

// must ends the study at the first error.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// The paper's optimizer, and ours as it comes.
var (
	published = solver.Settings{Acquisition: "ucb", Initial: new(5)}
	defaults  = solver.Settings{}
)

// optimize returns the designs and the losses of one run.
func (p problem) optimize(space sdk.Space, conditions []float64, settings solver.Settings, calls, seed int) frontier.Run {
	settings.Seed, settings.Threads = seed, 1
	o := must(sdk.NewOptimizer(space, sdk.OptimizerSettings{Settings: settings}))
	run := frontier.Run{Shape: []int{len(p.box) / 2}, Bounds: p.box, Conditions: conditions}
	for range calls {
		trial := must(o.Ask())
		loss := p.loss(trial.X, conditions)
		check(o.Tell(trial.ID, []float64{loss}))
		run.Designs, run.Losses = append(run.Designs, trial.X...), append(run.Losses, loss)
	}
	return run
}

// trajectory is optimize in the full space. It keeps each run in the study's folder, since many tables share them.
func (s study) trajectory(p problem, conditions []float64, settings solver.Settings, calls, seed int) (run frontier.Run) {
	path := filepath.Join(s.folder, "runs", fmt.Sprintf("%s-%s-%.6f-%d-%d.json", p.name, settings.Acquisition, conditions, calls, seed))
	if saved, err := os.ReadFile(path); err == nil {
		check(json.Unmarshal(saved, &run))
		return run
	}
	run = p.optimize(sdk.Box(p.box), conditions, settings, calls, seed)
	check(atomicfile.Write(path, must(json.Marshal(run))))
	return run
}

// past returns the paper's database: some runs of 50 calls at each of count conditions.
func (s study) past(p problem, count, each, seed int) (runs []frontier.Run) {
	for _, conditions := range evenly(count) {
		for i := range each {
			runs = append(runs, s.trajectory(p, conditions, published, 50, 10*(10000*seed+int(1000*conditions[0]))+i))
		}
	}
	return runs
}

func gather(runs []frontier.Run, epsilon float64) frontier.Table {
	return must(frontier.Gather(runs, epsilon))
}

// learn trains a model on the frontier of some runs. A size of 0 is left to training.
func learn(runs []frontier.Run, epsilon float64, kind string, size int, conditional bool, seed int) *sdk.Model {
	t := gather(runs, epsilon)
	data := sdk.Data{Values: t.Designs, Shape: t.Shape, Runs: t.Runs, Bounds: t.Bounds}
	if conditional {
		data.Conditions = t.Conditions
	}
	return must(sdk.Train(context.Background(), data, sdk.TrainSettings{Kind: kind, LatentDim: size, Seed: seed, Threads: 1}))
}

// gaps holds, for each of several runs, the best loss after each call less the least possible.
type gaps [][]float64

func (g *gaps) add(p problem, run frontier.Run) {
	best, curve := math.Inf(1), make([]float64, len(run.Losses))
	for i, loss := range run.Losses {
		best = min(best, loss)
		curve[i] = max(best-p.least(run.Conditions), 0)
	}
	*g = append(*g, curve)
}

// solve adds a run on a model, which is given the conditions if it takes any.
func (g *gaps) solve(p problem, model *sdk.Model, conditions []float64, settings solver.Settings, calls, seed int) {
	if model.ConditionDim() > 0 {
		model = must(model.Given(conditions))
	}
	g.add(p, p.optimize(model, conditions, settings, calls, seed))
}

func (g gaps) median(calls int) float64 {
	var values []float64
	for _, curve := range g {
		values = append(values, curve[calls-1])
	}
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}

// row formats the medians after some counts of calls as a row of a Markdown table.
func (g gaps) row(name string, calls ...int) string {
	line := "| " + name + " |"
	for _, n := range calls {
		line += fmt.Sprintf(" %.1e |", g.median(n))
	}
	return line
}
