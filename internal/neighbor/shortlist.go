package neighbor

import (
	"math"

	"github.com/latentopt/latentopt/internal/simd"
)

// Neighbor is a point, by its place in the cloud's Rows, and its squared distance.
type Neighbor struct {
	Square float64
	Point  int
}

func (a Neighbor) before(b Neighbor) bool {
	return a.Square < b.Square || a.Square == b.Square && a.Point < b.Point
}

// spare is the places that a shortlist has beyond k.
const spare = 4

// shortlist holds the best candidates for one point's k neighbours, in order.
// Most are pushed out again, so they are ranked by their lower bounds, in the
// tree's unit, and measured only at the end. If the bounds are too rough to rule
// out the last of them, the list is settled early and from then on holds k
// measured ones.
type shortlist struct {
	entries []Neighbor
	point   int
	margin  float64 // that a bound may be too low by, besides a small share of itself
	settled bool
}

// radius returns a squared distance, in the tree's unit, beyond which no neighbour lies.
func (l *shortlist) radius(t *tree) float64 {
	const underflow = 1e-26
	if l.settled {
		return l.entries[len(l.entries)-1].Square*t.scale*t.scale*(1+1e-6) + underflow
	}
	return (l.entries[len(l.entries)-1-spare].Square+l.margin)*(1+8*t.slack) + underflow
}

// offer takes in the candidates whose lower bounds are within the radius.
func (l *shortlist) offer(t *tree, candidates []int, bounds []float32) {
	limit := float32(l.radius(t))
	for j := 0; j < len(bounds); j++ {
		if bounds[j] >= limit {
			if j = simd.Below(bounds, j, limit); j == len(bounds) {
				return
			}
		}
		next := Neighbor{float64(bounds[j]), candidates[j]}
		if next.Point == l.point {
			continue
		}
		if !l.settled && l.entries[len(l.entries)-1].Square < float64(limit) {
			l.settle(t)
		}
		if l.settled {
			next.Square = simd.SquaredDistance(t.point(l.point), t.point(next.Point))
		}
		insert(l.entries, next)
		limit = float32(l.radius(t))
	}
}

// settle measures the candidates that may be neighbours, and keeps the k nearest.
func (l *shortlist) settle(t *tree) {
	if l.settled {
		return
	}
	x, limit := t.point(l.point), l.radius(t)
	for i, e := range l.entries {
		if e.Square > limit {
			break
		}
		l.entries[i].Square = math.Inf(1)
		insert(l.entries[:i+1], Neighbor{simd.SquaredDistance(x, t.point(e.Point)), e.Point})
	}
	l.entries, l.settled = l.entries[:len(l.entries)-spare], true
}

// insert puts a neighbour in its place and drops the last, which may be itself.
func insert(list []Neighbor, next Neighbor) {
	i := len(list) - 1
	if !next.before(list[i]) {
		return
	}
	for ; i > 0 && next.before(list[i-1]); i-- {
		list[i] = list[i-1]
	}
	list[i] = next
}
