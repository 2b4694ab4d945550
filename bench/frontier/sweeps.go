package main

import (
	"fmt"
	"path/filepath"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotutil"

	"github.com/latentopt/latentopt/bench/internal/figure"
)

// sweepCalls is the paper's 5 random starts and 30 confidence-bound steps.
const sweepCalls = 35

// swept are the paper's four models, the last being its control, and the atlas.
var swept = []struct {
	name, kind string
	size       int
}{{"PCA", "pca", 1}, {"KPCA", "kpca", 1}, {"AE", "autoencoder", 1}, {"2-D PCA", "pca", 2}, {"atlas", "atlas", 1}}

// cell runs the paper's optimizer at four unseen conditions for each seed.
func (s study) cell(p problem, count, each int, epsilon float64, kind string, size int) (g gaps) {
	for seed := range s.seeds {
		model := learn(s.past(p, count, each, seed), epsilon, kind, size, false, seed)
		for i, conditions := range unseen(4, 0, 1, seed) {
			g.solve(p, model, conditions, published, sweepCalls, 100*seed+i)
		}
	}
	return g
}

// sweep remakes figure 4 or 6: each model by the counts of conditions and of runs at each.
func (s study) sweep(p problem, counts ...int) {
	fmt.Printf("\n| %s: conditions, runs |", p.name)
	for _, model := range swept {
		fmt.Printf(" %s |", model.name)
	}
	fmt.Println("\n|---|---|---|---|---|---|")
	panels := make([][]*plot.Plot, 2)
	for i := range panels {
		for _, count := range counts {
			fmt.Printf("| %d, %d |", count, i+1)
			panel := convergence(fmt.Sprintf("%s: %d conditions, %d runs", p.name, count, i+1))
			for k, model := range swept {
				g := s.cell(p, count, i+1, 0.25, model.kind, model.size)
				fmt.Printf(" %.0e / %.0e |", g.median(10), g.median(sweepCalls))
				g.draw(panel, model.name, k)
			}
			fmt.Println()
			panels[i] = append(panels[i], panel)
		}
	}
	s.save(p.name+"-sweep.png", panels)
}

// sweeps remakes figures 3 to 6. A cell of a table is the median gap after 10 and after 35 calls.
func (s study) sweeps() {
	s.sweep(easy, 4, 6, 8, 10)
	s.sweep(hard, 10, 15, 20, 25)
	header("easy, autoencoder: median gap after calls", 10, 20, sweepCalls)
	panel := convergence("easy: autoencoder")
	for k, epsilon := range []float64{0.25, 0.5, 1} {
		g, name := s.cell(easy, 10, 2, epsilon, "autoencoder", 1), fmt.Sprint("epsilon ", epsilon)
		fmt.Println(g.row(name, 10, 20, sweepCalls))
		g.draw(panel, name, k)
	}
	s.save("epsilon.png", [][]*plot.Plot{{panel}})
	s.save("frontiers.png", [][]*plot.Plot{{s.frontier(easy, 10, "autoencoder"), s.frontier(hard, 25, "atlas")}})
}

// frontier draws the frontier of the first seed, and a model's manifold through it.
func (s study) frontier(p problem, count int, kind string) *plot.Plot {
	runs := s.past(p, count, 2, 0)
	z := make([]float64, 600)
	for i := range z {
		z[i] = float64(i) / float64(len(z)-1)
	}
	manifold := make([]float64, 2*len(z))
	check(learn(runs, 0.25, kind, 1, false, 0).Decode(manifold, z))
	panel := figure.Panel(p.name + ": frontier and " + kind)
	figure.Dots(panel, manifold, plotutil.Color(2))
	figure.Dots(panel, gather(runs, 0.25).Designs, plotutil.Color(0))
	return panel
}

func convergence(title string) *plot.Plot {
	panel := figure.Panel(title)
	panel.X.Label.Text, panel.Y.Label.Text = "calls", "median gap"
	panel.Y.Scale, panel.Y.Tick.Marker, panel.Legend.Top = plot.LogScale{}, plot.LogTicks{Prec: -1}, true
	panel.Y.Min, panel.Y.Max = 1e-7, 1
	return panel
}

func (g gaps) draw(panel *plot.Plot, name string, colour int) {
	var xy []float64
	for calls := 1; calls <= sweepCalls; calls++ {
		xy = append(xy, float64(calls), max(g.median(calls), panel.Y.Min))
	}
	figure.Line(panel, name, xy, plotutil.Color(colour))
}

func (s study) save(name string, panels [][]*plot.Plot) {
	check(figure.Save(filepath.Join(s.folder, name), 4, 4, panels...))
}
