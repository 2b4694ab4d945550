package linalg

import "github.com/latentopt/latentopt/internal/simd"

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
	bands(threads, operations, c.Cols, 1024, func(from, to int) {
		for p := 0; p < b.Rows; p += depth {
			q := min(p+depth, b.Rows)
			simd.MulAdd(c.Slice(0, c.Rows, from, to), alpha, a.Slice(0, a.Rows, p, q), b.Slice(p, q, from, to))
		}
	})
}

// lowerBands calls do with bands of the rows of a symmetric matrix, each of whose
// elements takes so many operations. The columns before to hold a band's share of the lower triangle.
func lowerBands(n, operations, threads int, do func(from, to int)) {
	size := 120
	if n < 4*size {
		size = 48
	}
	bands(threads, n*n*operations/2, n, size, func(from, to int) { do(n-to, n-from) }) // the longest rows first
}

// addLowerGram adds alpha a aᵀ to the lower triangle of c, and to some of the upper.
func addLowerGram(c Matrix, alpha float64, a Matrix, threads int) {
	lowerBands(c.Rows, 2*a.Cols, threads, func(from, to int) {
		simd.MulAdd(c.Slice(from, to, 0, to), alpha, a.Band(from, to), a.Band(0, to).T())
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
