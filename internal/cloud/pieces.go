package cloud

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// MaxPieces is the most pieces that a cloud is split into.
const MaxPieces = 16

const (
	leastShare = 0.05 // of the rows; a smaller cluster is strays, and no piece
	handful    = 5    // rows; fewer are strays, however close together
	clearGap   = 2.2  // a cut is this many times longer than every link that is kept
	wideGap    = 1.4  // or this many, if it is over half the cloud's radius, which chance seldom makes it
)

// Pieces returns the piece of each row, counted from 0, or -1 for a stray that
// belongs to none. It makes the given count of pieces if the rows allow, and
// with a count of 0 chooses.
//
// The method is single linkage, with each distance raised to the two rows' own
// distances to their fourth neighbours, so that strays build no bridge. The
// links between clusters of some size are ranked, and the cut is at the last
// clear step in their lengths.
func Pieces(rows Matrix, count int) []int {
	d := distances(rows)
	reach := reaches(d, min(handful-1, rows.Rows/10))
	for i := range d.Rows {
		for j, length := range d.Row(i) {
			d.Row(i)[j] = max(length, reach[i], reach[j])
		}
	}
	tree := spanningTree(d)
	least := max(3, int(leastShare*float64(rows.Rows)))
	var links []int        // the edges that join two clusters of some size, the longest first
	var spacings []float64 // the lengths of those that join any clusters, down to a handful of rows
	all := newForest(rows.Rows)
	for i, e := range tree {
		smaller := all.join(e)
		if smaller >= least {
			links = append(links, i)
		}
		if smaller >= min(least, handful) {
			spacings = append(spacings, e.length)
		}
	}
	slices.Reverse(links)
	if count > 0 {
		if cuts := min(count-1, len(links)); cuts > 0 {
			return label(tree[:links[cuts-1]], rows.Rows, least)
		}
		return make([]int, rows.Rows)
	}
	_, radius := Mean(rows)
	for cuts := min(MaxPieces-1, len(links)); cuts > 0; cuts-- {
		gap, kept := tree[links[cuts-1]].length, tree[len(tree)/2].length
		if cuts < len(links) {
			kept = max(kept, tree[links[cuts]].length)
		}
		if third := len(spacings) - cuts - 3; third >= 0 { // two outlying clumps do not set the spacing
			kept = max(kept, spacings[third])
		}
		if gap <= clearGap*kept && (gap <= wideGap*kept || gap <= radius/2) {
			continue
		}
		pieces := label(tree[:links[cuts-1]], rows.Rows, least)
		if extended(cuts+1, smallest(rows, pieces), gap, kept, tree[len(tree)/2].length) {
			return pieces
		}
	}
	return make([]int, rows.Rows)
}

// extended tells pieces from the row of clumps that runs at a few conditions leave on one piece. It takes
// their count, the least one's size, the gap between them, and the longest and the typical link within them.
// Two or three need only be large beside the gap or very far apart; more must be larger, or clearly spread out.
func extended(count int, size, gap, longest, typical float64) bool {
	if count <= 3 {
		return size > 0.15*gap || gap > 10*longest
	}
	return size > 0.45*gap || size > 6*typical && size > 0.01*gap
}

// label numbers the clusters of at least least rows that the edges make.
func label(edges []edge, n, least int) []int {
	f := newForest(n)
	for _, e := range edges {
		f.join(e)
	}
	var roots []int
	pieces := make([]int, n)
	for i := range pieces {
		root := f.root(i)
		if f.size[root] >= least && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
		pieces[i] = slices.Index(roots, root)
	}
	return pieces
}

// smallest returns the least, over the pieces, of the median distance of a piece's rows from their mean.
func smallest(rows Matrix, pieces []int) float64 {
	size := math.Inf(1)
	for piece := range slices.Max(pieces) + 1 {
		var values, squares []float64
		for i, p := range pieces {
			if p == piece {
				values = append(values, rows.Row(i)...)
			}
		}
		mean, _ := Mean(simd.View(len(values)/rows.Cols, rows.Cols, values))
		for row := range slices.Chunk(values, rows.Cols) {
			squares = append(squares, simd.SquaredDistance(row, mean))
		}
		size = min(size, math.Sqrt(Median(squares)))
	}
	return size
}

// Median returns the middle value, or the upper of the middle two.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// forest is a union-find of clusters.
type forest struct{ parent, size []int }

func newForest(n int) forest {
	f := forest{make([]int, n), make([]int, n)}
	for i := range n {
		f.parent[i], f.size[i] = i, 1
	}
	return f
}

func (f forest) root(i int) int {
	for f.parent[i] != i {
		i = f.parent[i]
	}
	return i
}

// join merges the clusters at an edge's ends, and returns the size of the smaller.
func (f forest) join(e edge) int {
	small, large := f.root(e.a), f.root(e.b)
	if f.size[small] > f.size[large] {
		small, large = large, small
	}
	f.parent[small] = large
	f.size[large] += f.size[small]
	return f.size[small]
}
