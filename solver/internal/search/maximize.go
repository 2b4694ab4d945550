package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/solver/internal/bfgs"
)

// climb maximizes an acquisition in a trust region, with a penalty on the limits.
type climb struct {
	acquisition
	region box
	radius float64
	units  []float64 // the excess over each limit that costs half a unit of score
}

func newClimb(a acquisition, centre []float64, radius float64) climb {
	c := climb{acquisition: a, region: around(centre, radius), radius: min(radius, 0.5)}
	if a.p.Charts > 1 {
		c.region.low[0], c.region.high[0] = 0, 1
	}
	if a.p.LimitCount == 0 {
		return c
	}
	_, slopes := wholeBox(a.p.Dim).linearize(a.p.limits, centre)
	for i := range slopes.Rows {
		slope := math.Sqrt(simd.Dot(slopes.Row(i), slopes.Row(i)))
		if !(slope > 0) {
			slope = 1
		}
		c.units = append(c.units, float64(0.02)*c.radius*slope)
	}
	return c
}

// candidates returns random points of the region: a quarter uniform, and the rest
// at distances of all sizes from the leaders, some of them in a few variables only.
func (c climb) candidates(leaders [][]float64, rng *rand.Rand) matrix {
	points := c.region.sample(256, rng)
	for i := points.Rows / 4; i < points.Rows; i++ {
		u, leader := points.Row(i), leaders[rng.IntN(1+rng.IntN(len(leaders)))]
		size, share := c.radius*math.Exp(-4*rng.Float64()), 1.0
		if i%3 == 0 {
			size, share = c.radius*rng.Float64(), 1.5/float64(len(u))
		}
		for j := range u {
			if u[j] = leader[j]; rng.Float64() < share {
				u[j] += size * rng.NormFloat64()
			}
		}
		c.region.clamp(u)
	}
	return points
}

func (c climb) edge(grad, u []float64) (cost float64) {
	w := float64(0.5)
	if c.p.Features == nil {
		w = float64(0)
	}
	for j, v := range u {
		t := 2*v - 1
		cost += w * t * t * t * t
		if grad != nil {
			grad[j] += 8 * w * t * t * t
		}
	}
	return cost
}

// order returns the rows of u, best first. A limit's penalty is eased by the given factor.
func (c climb) order(u matrix, ease float64) []int {
	warped, limits := c.predict(c.p.inputs(u)), c.p.limits(u)
	return ranked(u.Rows, func(i int) float64 {
		cost := -c.score(warped[i]) + c.edge(nil, u.Row(i))
		for k, v := range limits.Row(i) {
			cost += math.Pow(c.p.excess(k, v)/(ease*c.units[k]), 2) / 2
		}
		return cost
	})
}

// cost returns the penalty less the score, for points of b.
func (c climb) cost(b box) bfgs.Func {
	p := c.p
	return func(grad, u []float64) (cost float64) {
		if p.Features == nil && p.Charts < 2 {
			cost = -c.gradient(grad, u)
			simd.Affine(grad, -1, grad, 0)
		} else {
			x, slopes := b.linearize(p.inputs, u)
			byInput := make([]float64, len(x))
			cost = -c.gradient(byInput, x)
			clear(grad)
			for i, g := range byInput {
				simd.Axpy(grad, -g, slopes.Row(i))
			}
		}
		cost += c.edge(grad, u)
		if p.violation(p.limits(simd.View(1, p.Dim, u)).Data) != 0 {
			values, slopes := b.linearize(p.limits, u)
			for i, v := range values {
				excess := p.excess(i, v) / c.units[i]
				cost += excess * excess / 2
				simd.Axpy(grad, excess/c.units[i], slopes.Row(i))
			}
		}
		return cost
	}
}

// best returns the best new point that meets the limits, or nil if it finds none.
// It refines the best few candidates by gradient.
func (c climb) best(h History, leaders [][]float64, rng *rand.Rand) []float64 {
	p, points := c.p, c.candidates(leaders, rng)
	order := c.order(points, 10)
	climbs := 2
	finals := make([][]float64, climbs)
	parallel.For(p.Threads, climbs, func(_, k int) {
		u := slices.Clone(points.Row(order[k*k*k]))
		b := p.inChart(c.region, p.chart(u))
		b.clamp(u)
		curvature := slices.Repeat([]float64{float64(100) / (c.radius * c.radius)}, p.Dim)
		bfgs.Minimize(c.cost(b), u, bfgs.Settings{Low: b.low, High: b.high, Curvature: curvature, Tolerance: float64(0.002), Evaluations: 30})
		finals[k] = u
	})
	// A run beside a pending one would be wasted, however sure the surrogates are of the place.
	usable := func(u []float64) bool {
		return Project(p, u) && !h.holds(u) && !slices.ContainsFunc(h.Pending, func(v []float64) bool { return stride(u, v) < c.radius/25 })
	}
	if finals = slices.DeleteFunc(finals, func(u []float64) bool { return !usable(u) }); len(finals) > 0 {
		return finals[c.order(stack(finals, p.Dim), 1)[0]]
	}
	for _, i := range order[:len(order)/2] {
		if usable(points.Row(i)) {
			return slices.Clone(points.Row(i))
		}
	}
	return nil
}
