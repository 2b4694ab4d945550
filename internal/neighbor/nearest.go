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
	"slices"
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

func (c *Cloud) point(i int) []float64 {
	return c.Matrix.Data[c.Rows[i]*c.Matrix.RowStride:][:c.Matrix.Cols]
}

// Nearest returns for each point its k < len(c.Rows) nearest others, nearest
// first, and of equally near ones the earlier. It calls progress on the caller's
// goroutine with the count of points that are done.
func Nearest(ctx context.Context, c Cloud, k, threads int, progress func(done int)) ([][]Neighbor, error) {
	t, err := newTree(c, k, threads)
	if err != nil {
		return nil, err
	}
	leaves := len(t.panels)
	s := &search{t, make([][]shortlist, leaves), make([]sync.Mutex, leaves), make([]atomic.Uint32, leaves*leaves/32+1)}
	queries := make([]query, parallel.Threads(threads))
	eachLeaf := func(do func(worker int, q *query, leaf int)) {
		parallel.For(threads, leaves, func(worker, leaf int) {
			if ctx.Err() == nil {
				do(worker, &queries[worker], leaf)
			}
		})
	}
	// Its own leaf gives each point a first radius, before any other leaf is offered to it.
	eachLeaf(func(_ int, q *query, leaf int) {
		s.open(leaf, k)
		q.start(s, leaf)
		q.visit(leaf, q.everyone)
	})
	var done atomic.Int64
	eachLeaf(func(worker int, q *query, leaf int) {
		q.start(s, leaf)
		q.surround(t.root)
		if count := done.Add(int64(len(q.everyone))); worker == 0 {
			progress(int(count))
		}
	})
	nearest := make([][]Neighbor, len(c.Rows))
	eachLeaf(func(_ int, _ *query, leaf int) {
		for _, list := range s.lists[leaf] {
			list.settle(t)
			nearest[list.point] = list.measured
		}
	})
	return nearest, ctx.Err()
}

// search is what the threads share.
type search struct {
	*tree
	lists   [][]shortlist // by leaf
	locks   []sync.Mutex  // for the lists of each leaf
	claimed []atomic.Uint32
}

// open makes the empty shortlists of a leaf. The bound for x and y is at most
// 2 slack (|x|² + |y|²) too low, and |y|² <= 2 |x|² + 2 |x - y|².
func (s *search) open(leaf, k int) {
	points, panel := s.members(leaf), s.panels[leaf]
	ranked, measured := slices.Repeat([]uint64{unranked}, len(points)*(k+spare)), make([]Neighbor, len(points)*k)
	s.lists[leaf] = make([]shortlist, len(points))
	for i, point := range points {
		margin := float32(6*s.slack)*panel.At(panel.Rows-1, i) + underflow
		s.lists[leaf][i] = shortlist{ranked[i*(k+spare):][:k+spare], measured[i*k:][:k], point, margin}
	}
}

// claim reports whether the points of one leaf are yet to be offered to those of
// another, which the caller must then do.
func (s *search) claim(offered, to int) bool {
	pair := to*len(s.panels) + offered
	bit := uint32(1) << (pair % 32)
	return s.claimed[pair/32].Or(bit)&bit == 0
}

// query is one thread's search for the points of one leaf, which it numbers from 0.
type query struct {
	*search
	leaf                     int
	own                      *node
	everyone                 []int
	radii                    []float32 // may be out of date, and so too large
	ownKeys                  simd.Matrix[float64]
	rows, some, tile, turned simd.Matrix[float32]
	stack                    [64][]int // the points still searching, at each depth of the tree
}

// start turns the leaf's columns [x, 1, |x|²] into rows [-2x, |x|², 1], whose
// product with a column is a squared distance.
func (q *query) start(s *search, leaf int) {
	width, size := s.Matrix.Cols, s.leafSize
	if q.search == nil {
		q.search, q.radii = s, make([]float32, size)
		q.rows, q.some = simd.New[float32](size, width+2), simd.New[float32](size, width+2)
		q.tile, q.turned = simd.New[float32](size, size), simd.New[float32](size, size)
	}
	q.leaf, q.everyone, q.ownKeys = leaf, q.everyone[:0], s.keys.Band(leaf*size, s.keys.Rows)
	rows := q.rows.Band(0, len(s.lists[leaf]))
	simd.Copy(rows, s.panels[leaf].T())
	simd.Affine(rows.Data, -2, rows.Data, 0)
	s.locks[leaf].Lock()
	defer s.locks[leaf].Unlock()
	for i := range s.lists[leaf] {
		list, row := &s.lists[leaf][i], rows.Row(i)
		row[width], row[width+1] = -row[width+1]/2, 1
		q.radii[i], q.everyone = list.radius(s.tree), append(q.everyone, i)
	}
}

// surround visits the other leaves under n, which holds the query's own, from the inside out.
func (q *query) surround(n *node) {
	if n.left == nil {
		q.own = n
		return
	}
	near, far := n.left, n.right
	if q.leaf >= far.leaf {
		near, far = far, near
	}
	q.surround(near)
	if far.reaches(q.own.low, q.own.high, float64(simd.Max(q.radii[:len(q.everyone)]))) {
		q.descend(far, q.everyone, 0)
	}
}

// descend visits the leaves under n that may hold a neighbour of a searching point, nearer side first.
func (q *query) descend(n *node, searching []int, depth int) {
	within := q.stack[depth][:0]
	for _, i := range searching {
		if key := q.ownKeys.Row(i); n.reaches(key, key, float64(q.radii[i])) {
			within = append(within, i)
		}
	}
	switch q.stack[depth] = within; {
	case len(within) == 0:
	case n.left == nil:
		q.visit(n.leaf, within)
	default:
		near, far := n.left, n.right
		if q.ownKeys.At(within[0], n.axis) > near.high[n.axis] {
			near, far = far, near
		}
		q.descend(near, within, depth+1)
		q.descend(far, within, depth+1)
	}
}

// visit offers the points of a leaf to the searching ones. If those are most of
// their own leaf, one product of the whole leaves serves both.
func (q *query) visit(other int, searching []int) {
	if !q.claim(other, q.leaf) {
		return
	}
	if 4*len(searching) < 3*len(q.everyone) || !q.claim(q.leaf, other) {
		q.compare(other, searching)
		return
	}
	tile := q.compare(other, q.everyone)
	turned := q.turned.Slice(0, tile.Cols, 0, tile.Rows)
	simd.Copy(turned, tile.T())
	q.locks[other].Lock()
	defer q.locks[other].Unlock()
	candidates := q.members(q.leaf)
	for j := range q.lists[other] {
		q.lists[other][j].offer(q.tree, candidates, turned.Row(j))
	}
}

// compare does the searching points' side of a visit, and returns the bounds on their distances.
func (q *query) compare(other int, searching []int) simd.Matrix[float32] {
	rows := q.rows
	if len(searching) < len(q.everyone) {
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
		list := &q.lists[q.leaf][i]
		list.offer(q.tree, candidates, tile.Row(row))
		q.radii[i] = list.radius(q.tree)
	}
	return tile
}
