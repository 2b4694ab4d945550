package main

import (
	"context"
	"math"
	"slices"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/airfoil"
	"github.com/latentopt/latentopt/sdk/dimension"
	"github.com/latentopt/latentopt/sdk/frontier"
	"github.com/latentopt/latentopt/sdk/sinkhorn"
)

// prepare returns one call of the public API, or else of a kernel.
func (d *driver) prepare(name string) func() {
	ctx, m, out, x, y := context.Background(), d.model, d.out, d.x.Values, d.y.Values
	switch name {
	case "idle":
		return func() { check(m.Decode(nil, nil)) }
	case "decode":
		return func() { check(m.Decode(out, x)) }
	case "encode":
		return func() { check(m.Encode(out, x)) }
	case "jacobian":
		return func() { check(m.Jacobian(out, x)) }
	case "jvp":
		return func() { check(m.JVP(out, x, y)) }
	case "vjp":
		return func() { check(m.VJP(out, x, y)) }
	case "save":
		return func() { check(m.Save(d.path)) }
	case "load":
		return func() { must(sdk.Load(d.path, sdk.LoadSettings{})) }
	case "around":
		return func() { d.made = must(m.Around(x, sdk.AroundSettings{})) }
	case "embed":
		return func() { d.made = must(m.Embed(x, sdk.AroundSettings{})) }
	case "given":
		return func() { d.made = must(m.Given(x)) }
	case "predict":
		return func() { must(m.Predict(out, x)) }
	case "train", "train_given":
		data, s := d.x, settings[sdk.TrainSettings](d)
		if name == "train_given" {
			data.Conditions = y
		}
		return func() { d.made = must(sdk.Train(ctx, data, s)) }
	case "evaluate":
		s := settings[sdk.EvaluateSettings](d)
		return func() { out[0] = must(m.Evaluate(ctx, d.x, s)).FitMedian }
	case "dimension":
		s := settings[dimension.Settings](d)
		return func() { out[0] = must(dimension.Estimate(ctx, x, width(d.x), s)).Dimension }
	case "sinkhorn":
		s := settings[sinkhorn.Settings](d)
		from, to := sinkhorn.Cloud{Points: x, Width: width(d.x)}, sinkhorn.Cloud{Points: y, Width: width(d.y)}
		return func() { out[0] = must(sinkhorn.Divergence(ctx, from, to, s)).Value }
	case "frontier":
		runs := make([]int, len(y))
		for i, id := range y {
			runs[i] = int(id)
		}
		return func() { out[0] = float64(len(must(frontier.Select(x, runs, nil, frontier.Settings{})))) }
	case "read_airfoil":
		return func() {
			xy, _, err := airfoil.Read(d.path)
			copy(out, must(xy, err))
		}
	case "read_data":
		return func() { must(sdk.ReadData([]string{d.path}, sdk.ReadSettings{})) }
	case "tell":
		return d.tell
	case "ask":
		return d.ask
	}
	return d.kernel(name)
}

func width(data sdk.Data) int { return len(data.Values) / data.Len() }

func (d *driver) tell() {
	d.optimizer = must(sdk.NewOptimizer(slices.Repeat(sdk.Box{0, 1}, width(d.x)), sdk.OptimizerSettings{}))
	for i := range d.x.Len() {
		must(d.optimizer.Add(d.x.Design(i), d.y.Design(i)))
	}
}

func (d *driver) ask() {
	trial, value := must(d.optimizer.Ask()), 0.0
	for i, z := range trial.X {
		value += (z-0.3)*(z-0.3) + 0.1*math.Sin(9*z*trial.X[(i+len(trial.X)-1)%len(trial.X)])
	}
	check(d.optimizer.Tell(trial.ID, []float64{value}))
}
