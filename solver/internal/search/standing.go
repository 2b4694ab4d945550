package search

import (
	"cmp"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// standing ranks the runs of a history.
type standing struct {
	objectives [][2]float64
	violation  []float64 // 0 for a feasible run, +Inf for a failed one
	order      []int     // the runs that did not fail, best first
	front      []int     // the feasible runs that none dominates, by their first objective
}

func newStanding(p *Problem, h History) standing {
	n := len(h.Points)
	s := standing{objectives: make([][2]float64, n), violation: make([]float64, n)}
	limits := p.limits(stack(h.Points, p.Dim))
	for i, y := range h.Outputs {
		s.violation[i] = math.Inf(1)
		if y == nil {
			continue
		}
		for k, g := range p.Objectives {
			s.objectives[i][k] = g.Value(y)
		}
		if sum := s.objectives[i][0] + s.objectives[i][1]; !math.IsNaN(sum - sum) {
			s.violation[i], s.order = p.violation(limits.Row(i)), append(s.order, i)
		}
	}
	for _, g := range p.Constraints {
		s.addViolations(g, h)
	}
	slices.SortStableFunc(s.order, s.compare)
	for _, i := range s.order {
		if s.violation[i] == 0 && (s.front == nil || s.objectives[i][1] < s.objectives[s.front[len(s.front)-1]][1]) {
			s.front = append(s.front, i)
		}
	}
	return s
}

// addViolations adds each run's excess over a constraint, in units of the constraint's median size.
func (s standing) addViolations(g Goal, h History) {
	sizes := make([]float64, len(s.order))
	for k, i := range s.order {
		sizes[k] = math.Abs(g.Value(h.Outputs[i]))
	}
	slices.Sort(sizes)
	for _, i := range s.order {
		if v := g.Value(h.Outputs[i]); !(v <= 0) {
			s.violation[i] += cmp.Or(math.Log1p(v/cmp.Or(sizes[len(sizes)/2], 1)), 1)
		}
	}
}

// compare puts the lesser violation first, and then the lesser objectives.
func (s standing) compare(i, j int) int {
	return cmp.Or(cmp.Compare(-s.violation[j], -s.violation[i]), slices.Compare(s.objectives[i][:], s.objectives[j][:]))
}

// radius returns the half-width of the trust region, by going through the history.
// A run that improves on the best widens it to 1.5 times its step, and any other narrows
// it. Once it is tiny, the search has stalled, and starts again from the whole box.
func (s standing) radius(p *Problem, h History) float64 {
	radius, best := 0.4, slices.Min(s.order)
	narrow := math.Exp2(-1 / float64(p.Dim+2))
	for i := best + 1; i < len(h.Points); i++ {
		order, step := s.compare(i, best), stride(h.Points[i], h.Points[best])
		if order < 0 {
			best = i
		}
		switch {
		case i < p.initial():
		case order == 0:
			radius *= 2
		case order < 0 && step > 1e-3:
			radius = max(radius, 1.5*step)
		default:
			radius *= narrow
		}
		if radius = min(radius, 1); radius < 0.01 {
			radius = 1
		}
	}
	return radius
}

// nearest returns at most count of the runs, in an order of which any first part
// serves as a sample: two of every three are the next nearest to the centre, and
// the third is spread over the whole history.
func nearest(runs []int, h History, centre []float64, count int) []int {
	near := ranked(len(runs), func(k int) float64 { return simd.SquaredDistance(h.Points[runs[k]], centre) })
	taken, chosen := make([]bool, len(runs)), make([]int, 0, count)
	for turn := 0; len(chosen) < min(count, len(runs)); turn++ {
		_, fraction := math.Modf(float64(turn/3) * math.Phi)
		k := int(fraction * float64(len(runs)))
		if turn%3 < 2 {
			k, near = near[0], near[1:]
		}
		if !taken[k] {
			taken[k], chosen = true, append(chosen, runs[k])
		}
	}
	return chosen
}
