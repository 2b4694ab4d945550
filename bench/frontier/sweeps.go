package main

import (
	"fmt"
	"os"
	"path/filepath"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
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
	panel := plot.New()
	panel.Title.Text = p.name + ": frontier and " + kind
	for k, xy := range [][]float64{gather(runs, 0.25).Designs, manifold} {
		points := make(plotter.XYs, len(xy)/2)
		for i := range points {
			points[i] = plotter.XY{X: xy[2*i], Y: xy[2*i+1]}
		}
		dots := must(plotter.NewScatter(points))
		dots.Color, dots.Radius = plotutil.Color(2*k), vg.Points(2.5-2*float64(k))
		panel.Add(dots)
	}
	return panel
}

func convergence(title string) *plot.Plot {
	panel := plot.New()
	panel.Title.Text, panel.X.Label.Text, panel.Y.Label.Text = title, "calls", "median gap"
	panel.Y.Scale, panel.Y.Tick.Marker, panel.Legend.Top = plot.LogScale{}, plot.LogTicks{Prec: -1}, true
	panel.Y.Min, panel.Y.Max = 1e-7, 1
	return panel
}

func (g gaps) draw(panel *plot.Plot, name string, colour int) {
	points := make(plotter.XYs, sweepCalls)
	for i := range points {
		points[i] = plotter.XY{X: float64(i + 1), Y: max(g.median(i+1), panel.Y.Min)}
	}
	line := must(plotter.NewLine(points))
	line.Color = plotutil.Color(colour)
	panel.Add(line)
	panel.Legend.Add(name, line)
}

func (s study) save(name string, panels [][]*plot.Plot) {
	const side = 4 * vg.Inch
	image := vgimg.New(side*vg.Length(len(panels[0])), side*vg.Length(len(panels)))
	canvases := plot.Align(panels, draw.Tiles{Rows: len(panels), Cols: len(panels[0]), PadX: 8, PadY: 8}, draw.New(image))
	for i, row := range panels {
		for j, panel := range row {
			panel.Draw(canvases[i][j])
		}
	}
	file := must(os.Create(filepath.Join(s.folder, name)))
	must(vgimg.PngCanvas{Canvas: image}.WriteTo(file))
	check(file.Close())
}
