// Package neighbor finds the exact nearest neighbours of every row of a matrix,
// and the rows that repeat others.
//
// Three filters of rising cost keep most pairs from being measured: boxes round
// the leaves of a tree in the leading principal directions, then a float32
// matrix product that bounds each distance from below, then the sum in float64.
// Each filter only drops pairs that are provably too far, so the result is that
// of comparing all pairs, whatever the threads. Memory grows linearly.
package neighbor

import (
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// Cloud is some rows of a matrix. Their values are finite, and the squares of
// their differences are within the range of float64.
type Cloud struct {
	Matrix simd.Matrix[float64]
	Rows   []int
}

func (c Cloud) point(i int) []float64 { return c.Matrix.Row(c.Rows[i]) }

// Neighbor is a point, by its place in the cloud's Rows, and its squared distance.
type Neighbor struct {
	Square float64
	Point  int
}

func (a Neighbor) before(b Neighbor) bool {
	return a.Square < b.Square || a.Square == b.Square && a.Point < b.Point
}

// Nearest returns for each point its k < len(c.Rows) nearest others, nearest
// first, and of equally near ones the earlier. It calls progress on the caller's
// goroutine with the count of points that are done.
func Nearest(ctx context.Context, c Cloud, k, threads int, progress func(done int)) ([][]Neighbor, error) {
	t, err := newTree(c, k, threads)
	if err != nil {
		return nil, err
	}
	n, leaves := len(c.Rows), len(t.panels)
	s := &search{t, make([][]Neighbor, n), make([]sync.Mutex, leaves), make([]atomic.Uint32, leaves*leaves/32+1)}
	all := make([]Neighbor, n*k)
	for i := range all {
		all[i].Square = math.Inf(1)
	}
	for place, point := range t.order {
		s.lists[point] = all[place*k:][:k:k]
	}
	queries := make([]query, parallel.Threads(threads))
	// Its own leaf gives each point a first radius, before any other leaf is offered to it.
	parallel.For(threads, leaves, func(worker, leaf int) {
		if q := &queries[worker]; ctx.Err() == nil {
			q.start(s, leaf)
			q.compare(leaf, q.everyone)
		}
	})
	var done atomic.Int64
	parallel.For(threads, leaves, func(worker, leaf int) {
		if q := &queries[worker]; ctx.Err() == nil {
			q.start(s, leaf)
			q.descend(t.root, q.everyone, 0)
			if count := done.Add(int64(len(q.everyone))); worker == 0 {
				progress(int(count))
			}
		}
	})
	return s.lists, ctx.Err()
}

// search is what the threads share.
type search struct {
	*tree
	lists    [][]Neighbor
	locks    []sync.Mutex    // for the lists of each leaf
	compared []atomic.Uint32 // a bit for each pair of leaves that has served both
}

// radius returns the squared distance of the point's last neighbour so far, in
// the tree's unit, and a little more to cover rounding.
func (s *search) radius(point int) float64 {
	list := s.lists[point]
	return list[len(list)-1].Square*s.scale*s.scale*(1+1e-6) + 1e-26
}

// offer measures the candidates whose lower bounds are within the point's radius.
func (s *search) offer(point int, candidates []int, bounds []float32) {
	list, x, limit := s.lists[point], s.point(point), float32(s.radius(point))
	for j := simd.Below(bounds, 0, limit); j < len(bounds); j = simd.Below(bounds, j+1, limit) {
		if other := candidates[j]; other != point {
			insert(list, Neighbor{simd.SquaredDistance(x, s.point(other)), other})
			limit = float32(s.radius(point))
		}
	}
}

// insert puts a neighbour in its place in the list, unless it is too far or is there already.
func insert(list []Neighbor, next Neighbor) {
	i := len(list)
	for i > 0 && next.before(list[i-1]) {
		i--
	}
	if i < len(list) && (i == 0 || list[i-1] != next) {
		copy(list[i+1:], list[i:])
		list[i] = next
	}
}

// query is one thread's search for the points of one leaf, which it numbers from 0.
type query struct {
	*search
	leaf                     int
	points, everyone         []int
	radii                    []float64 // may be out of date, and so too large
	rows, some, tile, turned simd.Matrix[float32]
	stack                    [64][]int // the points still searching, at each depth of the tree
}

// start turns the leaf's columns [x, 1, |x|²] into rows [-2x, |x|², 1], whose
// product with a column is a squared distance.
func (q *query) start(s *search, leaf int) {
	width, size := s.Matrix.Cols, s.leafSize
	if q.search == nil {
		q.search, q.radii = s, make([]float64, size)
		q.rows, q.some = simd.New[float32](size, width+2), simd.New[float32](size, width+2)
		q.tile, q.turned = simd.New[float32](size, size), simd.New[float32](size, size)
	}
	q.leaf, q.points, q.everyone = leaf, s.members(leaf), q.everyone[:0]
	simd.Copy(q.rows.Band(0, len(q.points)), s.panels[leaf].T())
	s.locks[leaf].Lock()
	defer s.locks[leaf].Unlock()
	for i, point := range q.points {
		row := q.rows.Row(i)
		simd.Affine(row[:width], -2, row[:width], 0)
		row[width], row[width+1] = row[width+1], 1
		q.radii[i], q.everyone = s.radius(point), append(q.everyone, i)
	}
}

// descend visits the leaves under n that may hold a neighbour of a searching point, nearer side first.
func (q *query) descend(n *node, searching []int, depth int) {
	within := q.stack[depth][:0]
	for _, i := range searching {
		if n.reaches(q.keys.Row(q.points[i]), q.radii[i]) {
			within = append(within, i)
		}
	}
	switch q.stack[depth] = within; {
	case len(within) == 0:
	case n.left != nil:
		near, far := n.left, n.right
		if q.keys.At(q.points[within[0]], n.axis) > near.high[n.axis] {
			near, far = far, near
		}
		q.descend(near, within, depth+1)
		q.descend(far, within, depth+1)
	case n.leaf != q.leaf:
		q.visit(n.leaf, within)
	}
}

// visit compares the searching points with another leaf. If they are most of
// their own, one product of the whole leaves serves both.
func (q *query) visit(other int, searching []int) {
	pair := min(q.leaf, other)*len(q.panels) + max(q.leaf, other)
	word, bit := &q.compared[pair/32], uint32(1)<<(pair%32)
	if word.Load()&bit != 0 {
		return
	}
	if 4*len(searching) < 3*len(q.points) {
		q.compare(other, searching)
		return
	}
	word.Or(bit)
	tile := q.compare(other, q.everyone)
	turned := q.turned.Slice(0, tile.Cols, 0, tile.Rows)
	simd.Copy(turned, tile.T())
	q.locks[other].Lock()
	defer q.locks[other].Unlock()
	for j, point := range q.members(other) {
		q.offer(point, q.points, turned.Row(j))
	}
}

// compare offers the points of a leaf to the searching ones, and returns the bounds on their distances.
func (q *query) compare(other int, searching []int) simd.Matrix[float32] {
	rows := q.rows
	if len(searching) < len(q.points) {
		rows = q.some
		for to, from := range searching {
			copy(rows.Row(to), q.rows.Row(from))
		}
	}
	candidates := q.members(other)
	tile := q.tile.Slice(0, len(searching), 0, len(candidates))
	simd.Mul(tile, rows.Band(0, len(searching)), q.panels[other])
	q.locks[q.leaf].Lock()
	defer q.locks[q.leaf].Unlock()
	for row, i := range searching {
		q.offer(q.points[i], candidates, tile.Row(row))
		q.radii[i] = q.radius(q.points[i])
	}
	return tile
}
