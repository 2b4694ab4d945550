//go:build unix

package main

import (
	"context"
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"

	"github.com/latentopt/latentopt/bench/internal/figure"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

var blue, orange = color.RGBA{31, 119, 180, 255}, color.RGBA{255, 127, 14, 255}

// toy is a manifold of section VI: a map from the unit cube, and the count of points that are drawn from it.
type toy struct {
	dim, count int
	at         func(u []float64) []float64
}

var (
	curve = toy{1, 100, func(u []float64) []float64 { return []float64{u[0] - 0.5, u[0] * u[0] * u[0]} }}
	// The paper bends the square with a random tanh network, whose weights it does not give.
	patch = toy{2, 1000, func(u []float64) []float64 {
		a, b := math.Tanh(1.6*u[0]+0.7*u[1]-0.9), math.Tanh(-0.8*u[0]+1.5*u[1]-0.2)
		return []float64{math.Tanh(0.9*a - 0.5*b + 0.2), math.Tanh(0.3*a + 1.1*b - 0.4)}
	}}
	trough = toy{2, 1000, func(u []float64) []float64 { return []float64{u[0] - 0.5, u[1] - 0.5, 2 * (u[0] - 0.5) * (u[0] - 0.5)} }}
)

func (t toy) points(n int) kind.Matrix {
	var values []float64
	for u, i := uniform(n, t.dim), 0; i < n; i++ {
		values = append(values, t.at(u.Row(i))...)
	}
	return simd.View(n, len(values)/n, values)
}

// meanGap returns the mean distance from a row of a to the nearest row of b.
func meanGap(a, b kind.Matrix) (mean float64) {
	squares := simd.New[float64](a.Rows, b.Rows)
	linalg.SquaredDistances(squares, a, b)
	for i := range a.Rows {
		mean += math.Sqrt(simd.Min(squares.Row(i))) / float64(a.Rows)
	}
	return mean
}

// gaps returns how far the model strays from the manifold and how far it misses it,
// each between 500 points of the one and 10,000 of the other.
func (t toy) gaps(m kind.Map) []float64 {
	truth, model := t.points(10_000), sample(m, 10_000)
	return []float64{meanGap(model.Band(0, 500), truth), meanGap(truth.Band(0, 500), model)}
}

// trial is an egan on a toy.
type trial struct {
	toy
	latentDim, codeDim int
	gamma              float64
}

func (t trial) String() string {
	if t.codeDim == 0 {
		return fmt.Sprintf("%d to %d, no codes", t.latentDim, t.dim)
	}
	return fmt.Sprintf("%d to %d, codes %d, γ %g", t.latentDim, t.dim, t.codeDim, t.gamma)
}

func (t trial) train(recipe neural.Entropic, seed int) kind.Map {
	recipe.Dependency = t.gamma
	return must(recipe.TrainRows(context.Background(), job(t.points(t.count), t.latentDim, t.codeDim, seed)))
}

// line returns the designs along one latent variable, with the others at the given value.
func line(m kind.Map, axis int, others float64) kind.Matrix {
	d, _ := m.Dims()
	z := simd.New[float64](400, d)
	simd.Affine(z.Data, 0, z.Data, others)
	for i := range z.Rows {
		z.Row(i)[axis] = float64(i) / float64(z.Rows-1)
	}
	return decode(m, z)
}

// folded measures how far a map into the plane is from injective. For a curve it is the count of
// self-crossings, and for a surface the percentage of the box that is turned over.
func folded(m kind.Map) (count float64) {
	if d, _ := m.Dims(); d == 2 {
		z, j := uniform(1000, 2), simd.New[float64](2, 2)
		for i := range z.Rows {
			if m.Push(j, z.Row(i), kind.Identity(2)); j.At(0, 0)*j.At(1, 1) > j.At(0, 1)*j.At(1, 0) {
				count++
			}
		}
		return min(count, 1000-count) / 10
	}
	p := line(m, 0, 0)
	side := func(from, of int) float64 {
		a, b, c := p.Row(from), p.Row(from+1), p.Row(of)
		return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0])
	}
	for i := range p.Rows - 1 {
		for j := range i - 1 {
			if side(i, j)*side(i, j+1) < 0 && side(j, i)*side(j, i+1) < 0 {
				count++
			}
		}
	}
	return count
}

// row prints a trial's row of the table, and returns the first seed's model and its picture.
func (s study) row(t trial) (first kind.Map, panel *plot.Plot) {
	v := s.medians(func(seed int) []float64 {
		m := t.train(neural.Rows, seed)
		if seed == 0 {
			first = m
		}
		return append(t.gaps(m), folded(m))
	})
	fmt.Printf("| %v | %.4f | %.4f | %.0f%s |\n", t, v[0], v[1], v[2], []string{" crossings", "%"}[t.latentDim-1])
	panel = figure.Panel(t.String())
	figure.Dots(panel, sample(first, 600).Data, orange)
	figure.Dots(panel, t.points(min(t.count, 400)).Data, blue)
	panel.HideAxes()
	return first, panel
}

const toyHeader = "| Latent to manifold dimension | Stray | Miss | Folds |\n|---|---|---|---|"

// latent remakes figures 1 to 3: latent against manifold dimension, without and with the dependency measure.
func (s study) latent() {
	fmt.Println("\nFigures 1 to 3\n\n" + toyHeader)
	var samples, contours []*plot.Plot
	for _, t := range []trial{
		{patch, 1, 0, 0}, {curve, 2, 0, 0}, {curve, 1, 0, 0}, {patch, 2, 0, 0},
		{patch, 1, 1, 0.1}, {curve, 2, 1, 0.1}, {curve, 1, 1, 0.1}, {patch, 2, 1, 0.1},
		{curve, 2, 2, 0.1}, {patch, 2, 2, 0.1},
	} {
		m, panel := s.row(t)
		if samples = append(samples, panel); t.latentDim == 2 && t.dim == 2 {
			grid := figure.Panel(t.String())
			for k := range 11 {
				figure.Line(grid, "", line(m, 0, float64(k)/10).Data, blue)
				figure.Line(grid, "", line(m, 1, float64(k)/10).Data, orange)
			}
			grid.HideAxes()
			contours = append(contours, grid)
		}
	}
	s.save("latent", 1.8, 1.8, append(samples[:4:4], samples[8]), append(samples[4:8:8], samples[9]))
	s.save("contours", 2.4, 2.2, contours)
}

// weight remakes figure 4: a rising weight of the dependency measure.
func (s study) weight() {
	fmt.Println("\nFigure 4\n\n" + toyHeader)
	panels := make([][]*plot.Plot, 2)
	for i := range panels {
		for _, gamma := range []float64{0.1, 0.5, 1} {
			_, panel := s.row(trial{curve, 2, i + 1, gamma})
			panels[i] = append(panels[i], panel)
		}
	}
	s.save("weight", 2.2, 1.8, panels...)
}

// collapse remakes figure 5: the same generator, start and steps under the two losses.
func (s study) collapse() {
	fmt.Println("\nFigure 5\n\n| Loss | Stray | Miss |\n|---|---|---|")
	oblique := func(points kind.Matrix) []float64 {
		flat := simd.New[float64](points.Rows, 2)
		simd.Mul(flat, points, simd.View(3, 2, []float64{1, 0, 0.4, 0.5, 0, 1}))
		return flat.Data
	}
	var panels []*plot.Plot
	for i, recipe := range []neural.Entropic{withMinimax(neural.Rows, neural.Rows.Steps, neural.Rows.Rate), neural.Rows} {
		name := []string{"minimax", "Sinkhorn"}[i]
		panel := figure.Panel(name)
		v := s.medians(func(seed int) []float64 {
			m := trial{trough, 2, 0, 0}.train(recipe, seed)
			if seed == 0 {
				figure.Dots(panel, oblique(trough.points(600)), blue)
				figure.Dots(panel, oblique(sample(m, 600)), orange)
			}
			return trough.gaps(m)
		})
		fmt.Printf("| %s | %.4f | %.4f |\n", name, v[0], v[1])
		panel.HideAxes()
		panels = append(panels, panel)
	}
	s.save("collapse", 2.8, 2.2, panels)
}
