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
		c.units = append(c.units, 0.02*c.radius*slope)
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

// edge returns the cost Σ (2u - 1)⁴ / 2 and adds its gradient to grad, unless that is nil. Uncertainty
// alone draws a search into the corners; this holds it back, and yields to a real gain on a face.
func (c climb) edge(grad, u []float64) (cost float64) {
	for j, v := range u {
		if j == 0 && c.p.Charts > 1 {
			continue // no chart is preferred
		}
		t := 2*v - 1
		cost += t * t * t * t / 2
		if grad != nil {
			grad[j] += 4 * t * t * t
		}
	}
	return cost
}

// order returns the rows of u, best first, and how far each surrogate's
// means lie from those at the last row. A limit's penalty is eased by the given factor.
func (c climb) order(u matrix, ease float64) (order []int, spreads []float64) {
	warped, limits := c.predict(c.p.inputs(u)), c.p.limits(u)
	spreads = make([]float64, len(c.surrogates))
	for _, row := range warped {
		for j, w := range row {
			spreads[j] += math.Abs(w.mean-warped[u.Rows-1][j].mean) / float64(u.Rows)
		}
	}
	return ranked(u.Rows, func(i int) float64 {
		cost := -c.score(warped[i]) + c.edge(nil, u.Row(i))
		for k, v := range limits.Row(i) {
			cost += square(c.p.excess(k, v)/(ease*c.units[k])) / 2
		}
		return cost
	}), spreads
}

// cost returns the penalty less the score, for points of b.
func (c climb) cost(b box, blur []float64) bfgs.Func {
	p := c.p
	return func(grad, u []float64) (cost float64) {
		if p.Features == nil && p.Charts < 2 {
			cost = -c.gradient(grad, u, blur)
			simd.Affine(grad, -1, grad, 0)
		} else {
			x, slopes := b.linearize(p.inputs, u)
			byInput := make([]float64, len(x))
			cost = -c.gradient(byInput, x, blur)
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

// refine climbs from u by gradient. Well-known constraints and worst cases make walls
// that a climb cannot slide along, so there it starts with blurred surrogates, and sharpens them.
func (c climb) refine(u, spreads []float64) []float64 {
	p := c.p
	b := p.inChart(c.region, p.chart(u))
	b.clamp(u)
	set := bfgs.Settings{
		Low: b.low, High: b.high, Curvature: slices.Repeat([]float64{100 / (c.radius * c.radius)}, p.Dim),
		Tolerance: 0.002, Evaluations: 30,
	}
	blurs, blur := []float64{0}, make([]float64, len(spreads))
	if len(p.Constraints) > 0 || p.Objectives[0].Worst {
		blurs, set.Tolerance = []float64{1e-2, 3e-4, 0}, 1e-4
	}
	for _, share := range blurs {
		simd.Affine(blur, share, spreads, 0)
		bfgs.Minimize(c.cost(b, blur), u, set)
	}
	return u
}

// best returns the best new point that meets the limits, or nil if it finds none.
// It refines the best few candidates by gradient.
func (c climb) best(h History, leaders [][]float64, rng *rand.Rand) []float64 {
	p, points := c.p, c.candidates(leaders, rng)
	order, spreads := c.order(points, 10)
	climbs := 1 + len(p.Objectives)
	finals := make([][]float64, climbs)
	parallel.For(p.Threads, climbs, func(_, k int) {
		finals[k] = c.refine(slices.Clone(points.Row(order[k*k*k])), spreads)
	})
	// A run beside a pending one would be wasted, however sure the surrogates are of the place.
	usable := func(u []float64) bool {
		return project(p, u) && !h.holds(u) && !slices.ContainsFunc(h.Pending, func(v []float64) bool { return stride(u, v) < c.radius/25 })
	}
	if finals = slices.DeleteFunc(finals, func(u []float64) bool { return !usable(u) }); len(finals) > 0 {
		order, _ = c.order(stack(finals, p.Dim), 1)
		return finals[order[0]]
	}
	for _, i := range order[:len(order)/2] {
		if usable(points.Row(i)) {
			return slices.Clone(points.Row(i))
		}
	}
	return nil
}
