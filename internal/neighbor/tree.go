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
	keys     simd.Matrix[float64] // in the order of order
	root     *node
	order    []int // the points, leaf by leaf
	leafSize int   // of every leaf but the last
	// A float32 product errs by at most slack (|x|² + |y|²): its terms add up to twice
	// that sum, and each passes one chain of roundings in its block and one across the blocks.
	slack   float64
	stretch float32 // 1, plus the share of itself that a bound may be too low by
	// For each leaf, a column [x, 1, (1 - slack) |x|²] for each point, which makes distances lower bounds.
	panels []simd.Matrix[float32]
}

// node has a box round its keys, the number of its first leaf, and two halves unless it is that leaf.
type node struct {
	low, high   []float64
	left, right *node
	axis, leaf  int
}

// reaches reports whether the box is within a squared distance of another, which may be one key.
func (n *node) reaches(from, to []float64, square float64) bool {
	low, high, to := n.low[:len(from)], n.high[:len(from)], to[:len(from)]
	for j, v := range from {
		below, above := low[j]-to[j], v-high[j]
		gap := (below + math.Abs(below)) + (above + math.Abs(above)) // twice the gap, without a branch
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
	t.stretch = float32(1 + 8*t.slack)
	t.leafSize = (max(t.leafSize, k+1, n/mostLeaves) + 31) &^ 31
	for i := range t.order {
		t.order[i] = i
	}
	if err := t.project(threads); err != nil {
		return nil, err
	}
	t.root = t.divide(0, n)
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
func (t *tree) divide(from, to int) *node {
	n, count := &node{leaf: from / t.leafSize}, to-from
	if count <= t.leafSize {
		n.low, n.high = t.box(from, to, 1)
		return n
	}
	low, high := t.box(from, to, count/32)
	for j := range low {
		if high[j]-low[j] > high[n.axis]-low[n.axis] {
			n.axis = j
		}
	}
	middle := from + (count+t.leafSize-1)/t.leafSize/2*t.leafSize
	t.partition(from, middle, to, n.axis)
	n.left, n.right = t.divide(from, middle), t.divide(middle, to)
	for j := range low {
		low[j], high[j] = min(n.left.low[j], n.right.low[j]), max(n.left.high[j], n.right.high[j])
	}
	n.low, n.high = low, high
	return n
}

// box bounds every so many of the keys [from, to).
func (t *tree) box(from, to, step int) (low, high []float64) {
	low, high = slices.Clone(t.keys.Row(from)), slices.Clone(t.keys.Row(from))
	for i := from + step; i < to; i += step {
		for j, v := range t.keys.Row(i) {
			low[j], high[j] = min(low[j], v), max(high[j], v)
		}
	}
	return low, high
}

// partition moves the keys of [from, to) that are least along an axis before middle, with their
// points, by Hoare's selection. The pivot's place is scrambled, so that no order is slow.
func (t *tree) partition(from, middle, to, axis int) {
	keys, width := t.keys.Data, t.keys.Cols
	for low, high := from, to-1; low < high; {
		i, j := low, high
		pivot := t.keys.At(low+int(uint32(low+high)*2654435761%uint32(high-low+1)), axis)
		for i <= j {
			for keys[i*width+axis] < pivot {
				i++
			}
			for keys[j*width+axis] > pivot {
				j--
			}
			if i <= j {
				a, b := keys[i*width:][:width], keys[j*width:][:width]
				for c := range a {
					a[c], b[c] = b[c], a[c]
				}
				t.order[i], t.order[j] = t.order[j], t.order[i]
				i, j = i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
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
