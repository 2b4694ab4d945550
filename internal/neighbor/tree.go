package neighbor

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	keyWidth   = 12   // principal directions that the tree divides along
	sampleSize = 48   // points that those are estimated from
	mostLeaves = 8192 // bounds the table of pairs of leaves
)

// tree is a k-d tree over the keys of a cloud: its points, centred, scaled into
// the unit ball, and projected on a few orthonormal directions.
type tree struct {
	Cloud
	centre   []float64
	scale    float64
	keys     simd.Matrix[float64]
	root     *node
	order    []int // the points, leaf by leaf
	leafSize int   // of every leaf but the last
	// A float32 product errs by at most slack (|x|² + |y|²): its terms add up to twice
	// that sum, and each passes one chain of roundings in its block and one across the blocks.
	slack float64
	// For each leaf, a column [x, 1, (1 - slack) |x|²] for each point, which makes distances lower bounds.
	panels []simd.Matrix[float32]
}

// node has a box round its keys, and either two halves or the number of a leaf.
type node struct {
	low, high   []float64
	left, right *node
	axis, leaf  int
}

// reaches reports whether the box is within a squared distance of the key.
func (n *node) reaches(key []float64, square float64) bool {
	low, high := n.low[:len(key)], n.high[:len(key)]
	for j, v := range key {
		gap := math.Abs(v-low[j]) + math.Abs(v-high[j]) - (high[j] - low[j]) // twice the gap, without a branch
		square -= gap * (gap/4 - 1e-14)
	}
	return square >= 0
}

func newTree(c Cloud, k, threads int) (*tree, error) {
	n, width := len(c.Rows), c.Matrix.Cols
	t := &tree{Cloud: c, order: make([]int, n), leafSize: 32}
	if width > 5 {
		t.leafSize = 96
	}
	t.slack = float64(min(width, simd.BlockDepth)+width/simd.BlockDepth+10) * 0x1p-23
	t.leafSize = (max(t.leafSize, k+1, n/mostLeaves) + 31) &^ 31
	for i := range t.order {
		t.order[i] = i
	}
	if err := t.project(threads); err != nil {
		return nil, err
	}
	t.root = t.divide(0, n, make([]float64, n))
	t.panels = make([]simd.Matrix[float32], (n+t.leafSize-1)/t.leafSize)
	parallel.Blocks(threads, len(t.panels), len(t.panels)/parallel.Threads(threads)+1, func(_, from, to int) {
		x, rows := make([]float64, width), simd.New[float32](t.leafSize, width+2)
		for leaf := from; leaf < to; leaf++ {
			t.panels[leaf] = t.panel(t.members(leaf), x, rows)
		}
	})
	return t, nil
}

func (t *tree) members(leaf int) []int {
	return t.order[leaf*t.leafSize : min(len(t.order), (leaf+1)*t.leafSize)]
}

// project sets the centre, the scale and the keys.
func (t *tree) project(threads int) error {
	n, width := len(t.Rows), t.Matrix.Cols
	sample := simd.New[float64](min(n, sampleSize), width)
	for i := range sample.Rows {
		copy(sample.Row(i), t.point(i*n/sample.Rows))
	}
	components, err := linalg.PCA(sample, min(width, keyWidth), 1)
	if err != nil {
		return err
	}
	axes := components.Axes.T().Clone()
	t.centre, t.keys = components.Mean, simd.New[float64](n, axes.Cols)
	const band = 24
	squares, centred := make([]float64, n), make([]simd.Matrix[float64], parallel.Threads(threads))
	parallel.Blocks(threads, n, band, func(worker, from, to int) {
		if centred[worker].Data == nil {
			centred[worker] = simd.New[float64](band, width)
		}
		for i := from; i < to; i++ {
			x := centred[worker].Row(i - from)
			simd.Combine(x, 1, t.point(i), -1, t.centre, 0)
			squares[i] = simd.Dot(x, x)
		}
		simd.Mul(t.keys.Band(from, to), centred[worker].Band(0, to-from), axes)
	})
	t.scale = 1 / math.Sqrt(simd.Max(squares)+1e-300)
	simd.Affine(t.keys.Data, t.scale, t.keys.Data, 0)
	return nil
}

// divide builds the node of order[from:to], splitting it along its widest side.
func (t *tree) divide(from, to int, values []float64) *node {
	points := t.order[from:to]
	if len(points) <= t.leafSize {
		low, high := t.box(points, 1)
		return &node{low: low, high: high, leaf: from / t.leafSize}
	}
	low, high := t.box(points, len(points)/32)
	n := &node{low: low, high: high}
	for j := range low {
		if high[j]-low[j] > high[n.axis]-low[n.axis] {
			n.axis = j
		}
	}
	for i, point := range points {
		values[i] = t.keys.At(point, n.axis)
	}
	half := (len(points) + t.leafSize - 1) / t.leafSize / 2 * t.leafSize
	partition(values, points, half)
	n.left, n.right = t.divide(from, from+half, values), t.divide(from+half, to, values)
	for j := range low {
		low[j], high[j] = min(n.left.low[j], n.right.low[j]), max(n.left.high[j], n.right.high[j])
	}
	return n
}

// box bounds the keys of every so many of the points.
func (t *tree) box(points []int, step int) (low, high []float64) {
	low, high = slices.Clone(t.keys.Row(points[0])), slices.Clone(t.keys.Row(points[0]))
	for i := step; i < len(points); i += step {
		for j, v := range t.keys.Row(points[i]) {
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	return low, high
}

// partition moves the count least values, with their points, to the front, by
// Hoare's selection. The pivot's place is scrambled, so that no order is slow.
func partition(values []float64, points []int, count int) {
	for low, high := 0, len(points)-1; low < high; {
		i, j := low, high
		pivot := values[low+int(uint32(low+high)*2654435761%uint32(high-low+1))]
		for i <= j {
			for values[i] < pivot {
				i++
			}
			for values[j] > pivot {
				j--
			}
			if i <= j {
				values[i], values[j], points[i], points[j] = values[j], values[i], points[j], points[i]
				i, j = i+1, j-1
			}
		}
		if j < count {
			low = i
		}
		if count < i {
			high = j
		}
	}
}

// panel returns the columns of some points, using x and rows as workspace.
func (t *tree) panel(points []int, x []float64, rows simd.Matrix[float32]) simd.Matrix[float32] {
	width := len(x)
	for i, point := range points {
		simd.Combine(x, 1, t.point(point), -1, t.centre, 0)
		row, scale := rows.Row(i), t.scale
		for j, v := range x {
			row[j] = float32(v * scale)
		}
		row[width], row[width+1] = 1, float32((1-t.slack)*simd.Dot(x, x)*t.scale*t.scale)
	}
	return rows.Band(0, len(points)).T().Clone()
}
