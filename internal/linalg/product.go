package linalg

import (
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// Product returns a b. Either may be a transposed view.
func Product(a, b Matrix, threads int) Matrix {
	c := simd.New[float64](a.Rows, b.Cols)
	mulAdd(c, 1, a, b, threads)
	return c
}

// mulAdd is simd.MulAdd on several threads, for factors of which one may be far larger than the cache.
func mulAdd(c Matrix, alpha float64, a, b Matrix, threads int) {
	const shallow = 16 // rows of b that the processor fetches ahead along at once
	operations := 2 * c.Rows * c.Cols * a.Cols
	if b.ColStride != 1 && b.Cols > a.Rows { // it is quicker to turn the smaller factor, and the result
		turned := c.T().Clone()
		mulAdd(turned, alpha, b.T(), a.T(), threads)
		simd.Copy(c, turned.T())
		return
	}
	if b.ColStride != 1 {
		b = b.Clone()
	}
	if c.Rows >= c.Cols {
		bands(threads, operations, c.Rows, 120, func(from, to int) { simd.MulAdd(c.Band(from, to), alpha, a.Band(from, to), b) })
		return
	}
	depth := b.Rows
	if c.Rows < 48 {
		depth = shallow
	}
	width := min(1024, (c.Cols/parallel.Threads(threads)+8)&^7) // no element's bits depend on it
	bands(threads, operations, c.Cols, width, func(from, to int) {
		for p := 0; p < b.Rows; p += depth {
			q := min(p+depth, b.Rows)
			simd.MulAdd(c.Slice(0, c.Rows, from, to), alpha, a.Slice(0, a.Rows, p, q), b.Slice(p, q, from, to))
		}
	})
}

// lowerBlocks calls do with blocks, of the rows [i0, i1) and columns [j0, j1), that cover the lower
// triangle of an n by n matrix, and a little of the upper. An element takes so many operations.
func lowerBlocks(n, operations, threads int, do func(i0, i1, j0, j1 int)) {
	height, step := 120, 24
	if n < 4*height {
		height = 48
	}
	if operations < 200 { // steps along the diagonal would save less than their calls cost
		step = height
	}
	bands(threads, n*n*operations/2, n, height, func(from, to int) {
		from, to = n-to, n-from // the longest rows first
		do(from, to, 0, min(from+step, to))
		for i := from + step; i < to; i += step {
			do(i, to, i, min(i+step, to))
		}
	})
}

// Symmetric has fill set blocks of dst, as lowerBlocks names them, and copies the rest from those.
func Symmetric(dst Matrix, operations, threads int, fill func(i0, i1, j0, j1 int)) {
	lowerBlocks(dst.Rows, operations, threads, fill)
	mirror(dst, threads)
}

// addLowerGram adds alpha a aᵀ to the lower triangle of c, and to some of the upper.
func addLowerGram(c Matrix, alpha float64, a Matrix, threads int) {
	lowerBlocks(c.Rows, 2*a.Cols, threads, func(i0, i1, j0, j1 int) {
		simd.MulAdd(c.Slice(i0, i1, j0, j1), alpha, a.Band(i0, i1), a.Band(j0, j1).T())
	})
}

// Gram returns a aᵀ, in half the time of a product. Here a may be a transposed view.
func Gram(a Matrix, threads int) (c Matrix) {
	if n := a.Rows; n <= 240 { // too few bands of rows to share out
		c = sumBands(a.T(), n, n, threads, func(sum Matrix, from, to int) { addLowerGram(sum, 1, a.Slice(0, n, from, to), 1) })
	} else {
		c = simd.New[float64](n, n)
		addLowerGram(c, 1, a, threads)
	}
	mirror(c, threads)
	return c
}

// mirror copies the lower triangle to the upper.
func mirror(a Matrix, threads int) {
	bands(threads, 8*a.Rows*a.Rows, a.Rows, 16, func(from, to int) {
		simd.Copy(a.Slice(from, to, to, a.Rows), a.Slice(to, a.Rows, from, to).T())
		for i := from; i < to; i++ {
			for j, v := range a.Row(i)[from:i] {
				a.Row(from + j)[i] = v
			}
		}
	})
}
