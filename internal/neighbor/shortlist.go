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
	// Each holds the bits of a bound above those of its point, so that they sort as numbers
	// and without branches. There are k + spare of them, and none once the list is settled.
	ranked   []uint64
	measured []Neighbor
	point    int
	margin   float32 // that a bound may be too low by, besides a small share of itself
}

// unranked is the entry of an infinite bound.
const unranked = 0x7f800000 << 32

func bound(entry uint64) float32 { return math.Float32frombits(uint32(entry >> 32)) }

// underflow is above the squares that float32 loses.
const underflow = 1e-26

// radius returns a squared distance, in the tree's unit, beyond which no neighbour lies.
func (l *shortlist) radius(t *tree) float32 {
	if l.ranked == nil {
		return float32(l.measured[len(l.measured)-1].Square*t.scale*t.scale*(1+1e-6) + underflow)
	}
	return (bound(l.ranked[len(l.measured)-1]) + l.margin) * t.stretch
}

// offer takes in the candidates whose lower bounds are within the radius.
func (l *shortlist) offer(t *tree, candidates []int, bounds []float32) {
	limit := l.radius(t)
	for j := 0; j < len(bounds); j++ {
		if bounds[j] >= limit { // which is lowered only here, since a branch that is hard to foresee costs more than a rank
			limit = l.radius(t)
			if j = simd.Below(bounds, j, limit); j == len(bounds) {
				return
			}
		}
		switch point := candidates[j]; {
		case point == l.point:
		case l.ranked == nil:
			l.measure(t, point)
			limit = l.radius(t)
		default:
			dropped := rank(l.ranked, uint64(max(int32(math.Float32bits(bounds[j])), 0))<<32|uint64(point))
			if bound(dropped) < l.radius(t) {
				l.settle(t)
				l.measure(t, int(uint32(dropped)))
			}
		}
	}
}

// rank puts an entry in its place, and drops and returns the last, which may be itself.
// Inlined, it would be compiled to branches.
//
//go:noinline
func rank(list []uint64, entry uint64) (dropped uint64) {
	for i, e := range list {
		list[i], entry = min(e, entry), max(e, entry)
	}
	return entry
}

// settle measures the candidates that may be neighbours, and keeps the k nearest.
func (l *shortlist) settle(t *tree) {
	ranked, all, limit := l.ranked, l.measured, l.radius(t)
	for i, e := range ranked {
		if bound(e) > limit {
			break
		}
		l.measured = all[:min(i+1, len(all))]
		if i < len(all) {
			all[i].Square = math.Inf(1)
		}
		l.measure(t, int(uint32(e)))
	}
	l.ranked, l.measured = nil, all
}

// measure puts a point in its place and drops the last, which may be itself.
func (l *shortlist) measure(t *tree, point int) {
	next, list := Neighbor{simd.SquaredDistance(t.point(l.point), t.point(point)), point}, l.measured
	i := len(list) - 1
	if !next.before(list[i]) {
		return
	}
	for ; i > 0 && next.before(list[i-1]); i-- {
		list[i] = list[i-1]
	}
	list[i] = next
}
