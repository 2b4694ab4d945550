package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// initial returns the size of the initial design.
func (p *Problem) initial() int {
	if p.Initial != nil {
		return *p.Initial
	}
	return max(min(p.Dim+2, 10), 2*p.Charts)
}

// holds reports whether a point as good as u has been run, or is pending.
func (h History) holds(u []float64) bool {
	same := func(v []float64) bool { return math.Abs(u[0]-v[0]) < 1e-7 && stride(u, v) < 1e-7 }
	return slices.ContainsFunc(h.Points, same) || slices.ContainsFunc(h.Pending, same)
}

// nextStart returns the first start that has not been tried, moved to meet the limits, or nil.
func (p *Problem) nextStart(h History) []float64 {
	for _, start := range p.Starts {
		if u := slices.Clone(start); project(p, u) && !h.holds(u) {
			return u
		}
	}
	return nil
}

// designBox returns where point number n of the initial design lies: the first
// close to the middle of the box, the others in a moderate box about the middle
// or the first start. Corners are seldom good, and teach little. A design that
// outlasts its usual size widens to the whole box.
func (p *Problem) designBox(n int) box {
	centre, radius := slices.Repeat([]float64{0.5}, p.Dim), 0.3
	if len(p.Starts) > 0 {
		centre = p.Starts[0]
	} else if p.Features != nil {
		radius = 0.5 // a model's box is made to be sensible throughout
	}
	if n == 0 {
		radius = 0.05
	}
	b := around(centre, radius+0.05*float64(max(n-p.Dim/2-4, 0)))
	if p.Charts > 1 {
		b.low[0], b.high[0] = 0, 1
	}
	return p.inChart(b, n%max(p.Charts, 1))
}

// spreadOut returns a new point that meets the limits and, among random points of b, is far from the known ones.
func (p *Problem) spreadOut(h History, b box, rng *rand.Rand) ([]float64, error) {
	known := slices.Concat(h.Points, h.Pending)
	seen := p.inputs(stack(known[max(len(known)-500, 0):], p.Dim))
	for _, b := range []box{b, wholeBox(p.Dim)} {
		points := b.sample(8, rng)
		var met [][]float64
		for i := range points.Rows {
			if project(p, points.Row(i)) && !h.holds(points.Row(i)) {
				met = append(met, points.Row(i))
			}
		}
		if len(met) == 0 {
			continue
		}
		x := p.inputs(stack(met, p.Dim))
		return met[ranked(len(met), func(i int) float64 {
			nearest := math.Inf(1)
			for k := range seen.Rows {
				nearest = min(nearest, simd.SquaredDistance(seen.Row(k), x.Row(i)))
			}
			return -nearest
		})[0]], nil
	}
	for range 3 {
		u, err := Feasible(p, rng)
		if err != nil || !h.holds(u) {
			return u, err
		}
	}
	return nil, errExhausted
}
