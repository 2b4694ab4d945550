package search

import (
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/solver/internal/gp"
)

// surrogate models one raw output, or whether a run fails.
type surrogate struct {
	*gp.Model
	logSign float64 // if not 0, the model is of ln(logSign y)
}

// warped returns the model's value for a raw output.
func (s surrogate) warped(y float64) float64 { return s.Warp.Apply(s.logged(y)) }

func (s surrogate) logged(y float64) float64 {
	if s.logSign == 0 {
		return y
	}
	return s.logSign * math.Log(max(s.logSign*y, 1e-300))
}

// raw undoes warped.
func (s surrogate) raw(z float64) float64 {
	y := s.Warp.Invert(z)
	if s.logSign == 0 {
		return y
	}
	return s.logSign * math.Exp(min(max(s.logSign*y, -690), 690))
}

// ensemble holds a surrogate for each raw output and, last, one for failure. Those that are not needed have no model.
type ensemble struct {
	p          *Problem
	surrogates []surrogate
}

// inputs returns what the surrogates see of each row of u.
func (p *Problem) inputs(u matrix) matrix {
	if p.Features != nil {
		return batched(p.Features, p.FeatureDim, u)
	}
	if p.Charts < 2 {
		return u
	}
	x := simd.View(u.Rows, u.Cols, slices.Clone(u.Data))
	for i := range x.Rows {
		x.Row(i)[0] = x.Row(i)[0]*float64(p.Charts) + float64(p.chart(u.Row(i)))
	}
	return x
}

// inputsOf returns what the surrogates see of some runs.
func (p *Problem) inputsOf(h History, runs []int) matrix {
	points := make([][]float64, len(runs))
	for k, i := range runs {
		points[k] = h.Points[i]
	}
	return p.inputs(stack(points, p.Dim))
}

// role returns whether any goal uses an output, whether any divides by it, and
// the value that matters most: the bound that a plain constraint puts on it, unless
// it is an objective too, or else its value in the central run.
func (p *Problem) role(output int, central []float64) (used, divides bool, pivot float64) {
	pivot = central[output]
	for k, g := range slices.Concat(p.Objectives, p.Constraints) {
		for _, t := range g.Terms {
			if k >= len(p.Objectives) && !used && g.plain() && t.Output == output {
				pivot = g.output(0)
			}
			used, divides = used || t.Output == output || t.Over == output, divides || t.Over == output
		}
	}
	return used, divides, pivot
}

// fit returns the surrogates about a central run, conditioned on at most count runs, and the next warm state.
func fit(p *Problem, h History, s standing, centre, count int, warm []float64) (ensemble, []float64, error) {
	runs := nearest(s.order, h, h.Points[centre], count)
	x, origin := p.inputsOf(h, runs), p.inputsOf(h, []int{centre}).Data
	size, fitted := gp.StateSize(x.Cols), min(max(110, 8*x.Cols), 300)
	evaluations := 12
	if warm = slices.Clone(warm); len(warm) != size*(p.Outputs+1) {
		warm, evaluations = make([]float64, size*(p.Outputs+1)), 50
	} else if len(runs) < 60 {
		evaluations *= 2
	}
	e, errs := ensemble{p, make([]surrogate, p.Outputs+1)}, make([]error, p.Outputs+1)
	parallel.For(p.Threads, p.Outputs+1, func(_, j int) {
		data := gp.Data{X: x, Centre: origin}
		if j < p.Outputs {
			used, divides, pivot := p.role(j, h.Outputs[centre])
			if !used {
				return
			}
			for _, i := range runs {
				data.Y = append(data.Y, h.Outputs[i][j])
			}
			if divides && (slices.Min(data.Y) > 0 || slices.Max(data.Y) < 0) {
				e.surrogates[j].logSign = math.Copysign(1, data.Y[0])
			}
			for k, y := range data.Y {
				data.Y[k] = e.surrogates[j].logged(y)
			}
			data.Pivot = e.surrogates[j].logged(pivot)
		} else if data = failureData(p, h, s, centre, count); data.Y == nil {
			return
		}
		data.Centre = origin
		e.surrogates[j].Model, errs[j] = fitPart(data, fitted, warm[j*size:][:size], evaluations)
	})
	for i, v := range warm {
		warm[i] = math.Round(v*1e3) / 1e3 // short in a journal
	}
	return e, warm, errors.Join(errs...)
}

// fitPart takes the hyperparameters from the first rows of the data, and conditions on all of them.
func fitPart(data gp.Data, rows int, state []float64, evaluations int) (*gp.Model, error) {
	n := len(data.Y)
	rows = min(rows, n)
	rest, z := data.X.Band(rows, n), slices.Clone(data.Y[rows:])
	data.X, data.Y = data.X.Band(0, rows), data.Y[:rows]
	m, err := gp.Fit(data, state, evaluations)
	if err != nil {
		return nil, err
	}
	for i, y := range z {
		z[i] = m.Warp.Apply(y)
	}
	return m, m.Extend(rest, z)
}

// failureData labels the runs near the centre 1 if they failed and -1 if not. It is empty if none failed.
func failureData(p *Problem, h History, s standing, centre, count int) gp.Data {
	if len(s.order) == len(h.Points) {
		return gp.Data{}
	}
	runs := nearest(ranked(len(h.Points), func(int) float64 { return 0 }), h, h.Points[centre], count)
	labels := slices.Repeat([]float64{-1}, len(runs))
	for k, i := range runs {
		if math.IsInf(s.violation[i], 1) {
			labels[k] = 1
		}
	}
	return gp.Data{X: p.inputsOf(h, runs), Y: labels, Labels: true}
}

// predict returns, for each row of x, the distribution of each surrogate's warped value.
func (e ensemble) predict(x matrix) [][]normal {
	all, width := make([][]normal, x.Rows), len(e.surrogates)
	parallel.Blocks(e.p.Threads, x.Rows, 64, func(_, from, to int) {
		mean, deviation, flat := make([]float64, to-from), make([]float64, to-from), make([]normal, (to-from)*width)
		for j, s := range e.surrogates {
			if s.Model == nil {
				continue
			}
			s.Predict(mean, deviation, x.Band(from, to))
			for i := range mean {
				all[from+i] = flat[i*width:][:width]
				all[from+i][j] = normal{mean[i], deviation[i]}
			}
		}
	})
	return all
}

// outlook returns the raw outputs for one point's warped distributions.
func (e ensemble) outlook(warped []normal) outlook {
	n := e.p.Outputs
	all := make([]float64, 3*n)
	o := outlook{all[:n], all[n : 2*n], all[2*n:]}
	for j, s := range e.surrogates[:n] {
		if w := warped[j]; s.Model != nil {
			o.median[j], o.below[j], o.above[j] = s.raw(w.mean), s.raw(w.mean-w.deviation), s.raw(w.mean+w.deviation)
		}
	}
	return o
}

// believe conditions the surrogates on their own predictions at the rows of x, which
// takes the uncertainty out of those places. With a floor, the objectives' outputs
// are believed no better than the floor's, so that the search looks elsewhere.
func (e ensemble) believe(x matrix, floor []float64) error {
	warped := e.predict(x)
	for j, s := range e.surrogates[:e.p.Outputs] {
		if s.Model == nil {
			continue
		}
		z := make([]float64, x.Rows)
		for i := range z {
			z[i] = warped[i][j].mean
			if floor == nil {
				continue
			}
			if worse := e.p.worse(j, floor); worse != 0 {
				z[i] = worse * max(worse*z[i]+0.5*warped[i][j].deviation, worse*s.warped(floor[j]))
			}
		}
		if err := s.Extend(x, z); err != nil {
			return err
		}
	}
	return nil
}

// worse returns the direction, 1 or -1, in which an output worsens the only objective near y, or 0 if there is none.
func (p *Problem) worse(output int, y []float64) float64 {
	moved := slices.Clone(y)
	moved[output] += 1e-6*math.Abs(y[output]) + 1e-150
	rise := p.Objectives[0].Value(moved) - p.Objectives[0].Value(y)
	if len(p.Objectives) > 1 || !(math.Abs(rise) > 0) {
		return 0
	}
	return math.Copysign(1, rise)
}
