package sinkhorn

import (
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/transport"
)

// MaxPoints is the size of the largest cloud. A call takes 16 bytes times the
// square of the size of its larger cloud, which is 4 GiB at this limit.
const MaxPoints = 1 << 14

// Cloud is a set of weighted points.
type Cloud struct {
	Points  []float64 // one point after another
	Width   int       // values of a point
	Weights []float64 // one for each point, not negative, in any unit; nil is equal weights
}

func (c Cloud) check(name string, gradient []float64) error {
	if c.Width < 1 || len(c.Points) == 0 {
		return fmt.Errorf("%s has no points: %d values in rows of %d", name, len(c.Points), c.Width)
	}
	n := len(c.Points) / c.Width
	switch {
	case len(c.Points)%c.Width != 0:
		return fmt.Errorf("row %d of %s has %d values, and the others have %d", n, name, len(c.Points)%c.Width, c.Width)
	case n > MaxPoints:
		return fmt.Errorf("%s has %d points, and the limit is %d: use a sample", name, n, MaxPoints)
	case gradient != nil && len(gradient) != len(c.Points):
		return fmt.Errorf("the gradient of %s has room for %d values, and needs %d", name, len(gradient), len(c.Points))
	case c.Weights != nil && len(c.Weights) != n:
		return fmt.Errorf("%s has %d weights for %d points", name, len(c.Weights), n)
	}
	if !(simd.Dot(c.Points, c.Points) < 1e199) { // quick, and true if any value is wrong
		if i := slices.IndexFunc(c.Points, func(v float64) bool { return !(math.Abs(v) <= 1e100) }); i >= 0 {
			return fmt.Errorf("row %d, column %d of %s (counting from 0) is %v, and must be within ±1e100", i/c.Width, i%c.Width, name, c.Points[i])
		}
	}
	if i := slices.IndexFunc(c.Weights, func(w float64) bool { return !(w >= 0) || math.IsInf(w, 1) }); i >= 0 {
		return fmt.Errorf("weight %d of %s (counting from 0) is %v", i, name, c.Weights[i])
	}
	if c.Weights != nil && slices.Max(c.Weights) == 0 {
		return fmt.Errorf("all weights of %s are 0", name)
	}
	return nil
}

// measure is a copy of the points of a cloud that have weight, with weights that sum to 1.
type measure struct {
	points   linalg.Points
	gradient linalg.Matrix // empty if it is not wanted
	weights  []float64
	rows     []int // in the cloud
}

// measure subtracts the centre from the points, or else their own mean, and returns that.
// Two measures that are moved alike keep their distances, and products of their points keep their digits.
func (c Cloud) measure(centre []float64, differentiate bool) (*measure, []float64) {
	all := simd.View(len(c.Points)/c.Width, c.Width, c.Points)
	weights := c.Weights
	if weights == nil {
		weights = slices.Repeat([]float64{1}, all.Rows)
	}
	m, heaviest := &measure{}, slices.Max(weights)
	for i, w := range weights {
		if w /= heaviest; w >= transport.LeastWeight*MaxPoints {
			m.rows, m.weights = append(m.rows, i), append(m.weights, w)
		}
	}
	simd.Affine(m.weights, 1/simd.Sum(m.weights), m.weights, 0)
	if centre == nil {
		centre = make([]float64, c.Width)
		for i, row := range m.rows {
			simd.Axpy(centre, m.weights[i], all.Row(row))
		}
	}
	points := simd.New[float64](len(m.rows), c.Width)
	for to, from := range m.rows {
		simd.Combine(points.Row(to), 1, all.Row(from), -1, centre, 0)
	}
	m.points = linalg.NewPoints(points)
	if differentiate {
		m.gradient = simd.New[float64](len(m.rows), c.Width)
	}
	return m, centre
}

// export writes the gradient in the cloud's own rows.
func (m *measure) export(dst []float64) {
	clear(dst)
	for i := range m.gradient.Rows {
		copy(dst[m.rows[i]*m.points.Cols:], m.gradient.Row(i))
	}
}
