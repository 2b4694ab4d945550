//go:build unix

package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotutil"

	"github.com/latentopt/latentopt/bench/internal/figure"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/dimension"
	"github.com/latentopt/latentopt/sdk/metrics"
	"github.com/latentopt/latentopt/sdk/table"
)

const (
	noiseDim = 10
	samples  = 2000

	// Of the rates 1e-3, 4e-3 and 1.2e-2, this one gave the minimax model its lowest MMD.
	minimaxSteps, minimaxRate = 2000, 1e-3

	metricsHeader = " | MMD | Consistency | Diversity | RVOD | Valid |\n|---|---|---|---|---|---|\n"
	metricsRow    = "| %v | %.4f | %.4f | %.2f | %.3f | %.1f%% |\n"
)

type airfoils struct{ train, test kind.Matrix }

func (s study) airfoils() airfoils {
	read := func(name string) kind.Matrix {
		t := must(table.Read(filepath.Join(s.data, name)))
		if len(t.Shape) != 3 || t.Shape[2] != 2 {
			check(fmt.Errorf("%s has the shape %v; want (count, points, 2)", name, t.Shape))
		}
		return simd.View(t.Shape[0], t.Width(), t.Values)
	}
	return airfoils{read("train.npy"), read("test.npy")}
}

func (a airfoils) learn(recipe neural.Entropic, codeDim, seed int) kind.Map {
	recipe.Airfoils = true
	return must(recipe.TrainBezier(context.Background(), job(a.train, codeDim+noiseDim, codeDim, seed)))
}

func (a airfoils) mmd(m kind.Map) float64 {
	return must(metrics.MMD(sample(m, samples).Data, a.test.Data, a.test.Cols, 1))
}

// atCodes returns the designs of some codes, with the noise at the centre.
func atCodes(m kind.Map, codes []float64) kind.Matrix {
	d, _ := m.Dims()
	var z []float64
	for code := range slices.Chunk(codes, d-noiseDim) {
		z = append(append(z, code...), slices.Repeat([]float64{0.5}, noiseDim)...)
	}
	return decode(m, simd.View(len(z)/d, d, z))
}

// measure returns the figures of table 1, and the percentage of valid airfoils.
func (a airfoils) measure(m kind.Map) []float64 {
	d, size := m.Dims()
	generated, valid := sample(m, samples), 0.0
	for i := range samples {
		if metrics.Valid(generated.Row(i)) {
			valid++
		}
	}
	consistency := must(metrics.Consistency(func(designs, codes []float64) error {
		copy(designs, atCodes(m, codes).Data)
		return nil
	}, d-noiseDim, size, 1, rand.New(rand.NewPCG(1, 1))))
	return []float64{
		a.mmd(m), consistency, must(metrics.Diversity(generated.Data, a.train.Data, size)),
		must(metrics.RVOD(generated.Data, a.test.Data, size)), 100 * valid / samples,
	}
}

func printMetrics(name any, v []float64) { fmt.Printf(metricsRow, name, v[0], v[1], v[2], v[3], v[4]) }

// sheet draws 25 airfoils in a square.
func sheet(title string, designs kind.Matrix) *plot.Plot {
	panel := figure.Panel(title)
	for i := range min(25, designs.Rows) {
		xy := slices.Clone(designs.Row(i))
		for point := range slices.Chunk(xy, 2) {
			point[0], point[1] = point[0]+1.1*float64(i%5), point[1]+0.5*float64(i/5)
		}
		figure.Line(panel, "", xy, blue)
	}
	panel.HideAxes()
	return panel
}

// slice draws the plane of the first two codes, with the other codes at one value.
func slice(m kind.Map, others float64) *plot.Plot {
	d, _ := m.Dims()
	var codes []float64
	for i := range 25 {
		codes = append(append(codes, float64(i%5)/4, float64(i/5)/4), slices.Repeat([]float64{others}, d-noiseDim-2)...)
	}
	title := fmt.Sprintf("%d codes", d-noiseDim)
	if d-noiseDim > 2 {
		title += fmt.Sprintf(", the later at %g", others)
	}
	return sheet(title, atCodes(m, codes))
}

// bestMinimax trains the minimax model, and returns it as it was at its lowest MMD of
// 10 evenly spaced looks, with that MMD and the seconds of training until then.
func (a airfoils) bestMinimax(seed int) (best kind.Map, mmd, seconds float64) {
	recipe, start := withMinimax(neural.Bezier, minimaxSteps, minimaxRate), cpuSeconds()
	var models []kind.Map
	var times []float64
	recipe.Watch = func(m kind.Map) { models, times = append(models, m), append(times, cpuSeconds()-start) }
	a.learn(recipe, 3, seed)
	mmd = math.Inf(1)
	for look := range 10 {
		i := (look+1)*len(models)/10 - 1
		if now := a.mmd(models[i]); now < mmd {
			best, mmd, seconds = models[i], now, times[i]
		}
	}
	return best, mmd, seconds
}

// timeToReach returns the seconds of the shortest entropic training, of lengths that
// grow by half, which ends at or below an MMD; or infinity if none does.
func (a airfoils) timeToReach(mmd float64, seed int) float64 {
	for recipe, steps := neural.Bezier, 50; steps <= minimaxSteps; steps += steps / 2 {
		start := cpuSeconds()
		recipe.Steps = steps
		m := a.learn(recipe, 3, seed)
		if seconds := cpuSeconds() - start; a.mmd(m) <= mmd {
			return seconds
		}
	}
	return math.Inf(1)
}

// table remakes table 1, figures 6 and 7, and the comparison of training times.
func (s study) table() {
	a, race := s.airfoils(), ""
	fmt.Print("\nTable 1\n\n| Model" + metricsHeader)
	for seed := range s.seeds {
		m := a.learn(neural.Bezier, 3, seed)
		if printMetrics(fmt.Sprint("entropic, seed ", seed), a.measure(m)); seed == 0 {
			s.save("slices", 3, 1.7, []*plot.Plot{sheet("data", a.train), slice(m, 0.25), slice(m, 0.75)})
		}
	}
	for seed := range s.seeds {
		m, mmd, seconds := a.bestMinimax(seed)
		printMetrics(fmt.Sprint("minimax, seed ", seed), a.measure(m))
		ours := a.timeToReach(mmd, seed)
		race += fmt.Sprintf("| %d | %.4f | %.2f | %.2f | %.1f |\n", seed, mmd, seconds, ours, seconds/ours)
	}
	fmt.Print("\n| Seed | Minimax's best MMD | Its CPU seconds | Entropic's | Ratio |\n|---|---|---|---|---|\n" + race)
}

// codes remakes figures 9 and 10: from 2 to 5 codes.
func (s study) codes() {
	a := s.airfoils()
	fmt.Print("\nFigure 9\n\n| Codes" + metricsHeader)
	var sheets, charts []*plot.Plot
	curves := make([][]float64, 4)
	for codeDim := 2; codeDim <= 5; codeDim++ {
		v := s.medians(func(seed int) []float64 {
			m := a.learn(neural.Bezier, codeDim, seed)
			if seed == 0 {
				sheets = append(sheets, slice(m, 0.25))
			}
			return a.measure(m)
		})
		printMetrics(codeDim, v)
		for k := range curves {
			curves[k] = append(curves[k], float64(codeDim), v[k])
		}
	}
	for k, name := range []string{"MMD", "consistency", "diversity", "RVOD"} {
		charts = append(charts, figure.Panel(name))
		figure.Line(charts[k], "", curves[k], blue)
	}
	s.save("code-metrics", 2.3, 1.5, charts)
	s.save("code-slices", 2.3, 1.35, sheets)
}

// dimension remakes figure 8: the three estimates as the sample grows.
func (s study) dimension() {
	a := s.airfoils()
	all := slices.Concat(a.train.Data, a.test.Data)
	fmt.Print("\nFigure 8\n\n| Method | k | Estimate from a quarter of the rows | From all |\n|---|---|---|---|\n")
	var panels []*plot.Plot
	for _, method := range []string{"mle", "twonn", "geomle"} {
		result := must(dimension.Estimate(context.Background(), all, a.train.Cols, dimension.Settings{Method: method, Study: true, Threads: 1}))
		panel, curves, quarter, lines := figure.Panel(method), map[int][]float64{}, map[int]float64{}, 0
		for _, e := range result.Study {
			curves[e.K] = append(curves[e.K], float64(e.Rows), e.Dimension)
			switch e.Rows {
			case result.Rows / 4:
				quarter[e.K] = e.Dimension
			case result.Rows:
				fmt.Printf("| %s | %d | %.2f | %.2f |\n", method, e.K, quarter[e.K], e.Dimension)
				figure.Line(panel, fmt.Sprint("k = ", e.K), curves[e.K], plotutil.Color(lines))
				lines++
			}
		}
		panel.X.Label.Text, panel.Y.Min, panel.Y.Max = "airfoils", 0, 8
		panels = append(panels, panel)
	}
	s.save("dimension", 2.8, 2.2, panels)
}
