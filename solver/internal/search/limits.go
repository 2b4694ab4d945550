package search

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// LimitError says that no point was found that meets a limit, together with those before it.
type LimitError struct{ Index int }

func (e *LimitError) Error() string {
	return fmt.Sprintf("no point of the box meets limit %d", e.Index)
}

// Feasible returns a point that meets the limits, or a *LimitError.
func Feasible(p *Problem, rng *rand.Rand) ([]float64, error) {
	if u := p.findFeasible(rng); u != nil {
		return u, nil
	}
	for count := 1; count < p.LimitCount; count++ {
		if p.firstLimits(count).findFeasible(rng) == nil {
			return nil, &LimitError{count - 1}
		}
	}
	return nil, &LimitError{p.LimitCount - 1}
}

// firstLimits returns the problem with only its first limits.
func (p *Problem) firstLimits(count int) *Problem {
	return &Problem{Dim: p.Dim, LimitCount: count, Equalities: min(count, p.Equalities), Limits: func(dst, u []float64) {
		all := p.limits(simd.View(len(u)/p.Dim, p.Dim, u))
		for i := range all.Rows {
			copy(dst[i*count:][:count], all.Row(i))
		}
	}}
}

// findFeasible projects the most promising of many random points. It returns nil if all fail.
func (p *Problem) findFeasible(rng *rand.Rand) []float64 {
	points := wholeBox(p.Dim).sample(256, rng)
	values := p.limits(points)
	for _, i := range ranked(points.Rows, func(i int) float64 { return p.violation(values.Row(i)) })[:16] {
		if project(p, points.Row(i)) {
			return slices.Clone(points.Row(i))
		}
	}
	return nil
}

// ranked returns the numbers below n in the order of their keys, with NaN last.
func ranked(n int, key func(int) float64) []int {
	order, keys := make([]int, n), make([]float64, n)
	for i := range n {
		order[i], keys[i] = i, -key(i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(keys[b], keys[a]), a-b) })
	return order
}

// limits returns the limits' values at each row of u.
func (p *Problem) limits(u matrix) matrix {
	return batched(p.Limits, p.LimitCount, u)
}

// excess returns by how much a value breaks limit i, with its sign; 0 if it holds.
func (p *Problem) excess(i int, value float64) float64 {
	if value <= 0 && i >= p.Equalities || i < p.Equalities && math.Abs(value) <= EqualityTolerance {
		return 0
	}
	return value
}

// violation is 0 if and only if the values meet all the limits.
func (p *Problem) violation(values []float64) (sum float64) {
	for i, v := range values {
		sum += math.Abs(p.excess(i, v))
	}
	return sum
}

// project moves u to a near point of the box that meets the limits, and reports
// whether it found one. Each Gauss-Newton step is the shortest that meets the
// linearized limits, and is halved until it lessens their violation.
func project(p *Problem, u []float64) bool {
	if p.LimitCount == 0 {
		return true
	}
	box, next := wholeBox(p.Dim), make([]float64, p.Dim)
	for range 60 {
		values, slopes := box.linearize(p.limits, u)
		before := p.violation(values)
		if !(before > 0) {
			return before == 0
		}
		target := p.nearestOnPlanes(u, values, slopes)
		for t := 1.0; ; t /= 2 {
			if t < 1e-3 {
				return false
			}
			for j := range u {
				next[j] = min(max(u[j]+t*(target[j]-u[j]), 0), 1)
			}
			after := p.violation(p.limits(simd.View(1, p.Dim, next)).Data)
			if after < before {
				copy(u, next)
				if after == 0 {
					return true
				}
				break
			}
		}
	}
	return false
}

// nearestOnPlanes returns the point of the box nearest to u that meets the
// linearized limits, with a hair to spare, by Hildreth's ascent on their multipliers.
func (p *Problem) nearestOnPlanes(u, values []float64, slopes matrix) []float64 {
	free, x, multipliers := slices.Clone(u), slices.Clone(u), make([]float64, len(values))
	for sweep, moved := 0, true; sweep < 300 && moved; sweep++ {
		moved = false
		for i, value := range values {
			slope := slopes.Row(i)
			norm := simd.Dot(slope, slope)
			if !(norm > 0 && norm < math.Inf(1)) {
				continue
			}
			for j, s := range slope {
				value += s * (x[j] - u[j])
			}
			step := value / norm
			if i >= p.Equalities {
				step = max(step+1e-8/math.Sqrt(norm), -multipliers[i])
			}
			multipliers[i] += step
			simd.Axpy(free, -step, slope)
			for j, v := range free {
				x[j] = min(max(v, 0), 1)
			}
			moved = moved || step*step*norm > 1e-26
		}
	}
	return x
}
