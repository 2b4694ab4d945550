// Package linalg holds the dense factorizations, built on the kernels of package
// simd: Cholesky and its solves, symmetric eigenpairs, principal components and
// matrices of distances.
//
// Matrices are not transposed views. A threads argument is as for package
// parallel, and no result depends on it.
package linalg

import (
	"errors"
	"math"

	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// Matrix is a matrix of float64.
type Matrix = simd.Matrix[float64]

// ErrNotPositive is the error of a matrix that has no Cholesky factor.
var ErrNotPositive = errors.New("the matrix is not positive definite")

// Cholesky overwrites the symmetric a, of which it reads the lower triangle, with
// the lower triangular L for which a = L Lᵀ.
func Cholesky(a Matrix, threads int) error {
	n := a.Rows
	if n <= 16 {
		return smallCholesky(a)
	}
	h := split(n)
	top, side, rest := a.Slice(0, h, 0, h), a.Slice(h, n, 0, h), a.Slice(h, n, h, n)
	if err := Cholesky(top, threads); err != nil {
		return err
	}
	SolveRows(top, side, threads)
	addLowerGram(rest, -1, side, threads)
	for i := range h {
		clear(a.Row(i)[h:])
	}
	return Cholesky(rest, threads)
}

func smallCholesky(a Matrix) error {
	for j := range a.Rows {
		pivot := a.Row(j)
		d := pivot[j] - shortDot(pivot[:j], pivot)
		if !(d > 0) || math.IsInf(d, 1) {
			return ErrNotPositive
		}
		pivot[j] = math.Sqrt(d)
		clear(pivot[j+1:])
		inverse := 1 / pivot[j]
		for i := j + 1; i < a.Rows; i++ {
			row := a.Row(i)
			row[j] = (row[j] - shortDot(pivot[:j], row)) * inverse
		}
	}
	return nil
}

// shortDot is for vectors so short that a kernel call would cost more.
func shortDot(x, y []float64) (sum float64) {
	y = y[:len(x)]
	for i, v := range x {
		sum += v * y[i]
	}
	return sum
}

// split cuts n > 8 near its middle, at a whole number of vectors.
func split(n int) int { return (n/2 + 7) &^ 7 }

// bands is parallel.Blocks, on one thread if the operations are too few to repay more.
func bands(threads, operations, n, size int, do func(from, to int)) {
	if operations < 1<<21 {
		threads = 1
	}
	parallel.Blocks(threads, n, size, func(_, from, to int) { do(from, to) })
}

// addLowerGram adds alpha a aᵀ to the lower triangle of c, and to some of the upper.
func addLowerGram(c Matrix, alpha float64, a Matrix, threads int) {
	n, size := c.Rows, 120
	if n < 4*size {
		size = 48
	}
	bands(threads, n*n*a.Cols, n, size, func(from, to int) {
		from, to = n-to, n-from // the longest rows first
		simd.MulAdd(c.Slice(from, to, 0, to), alpha, a.Band(from, to), a.Band(0, to).T())
	})
}

// Gram returns a aᵀ, in half the time of a product. Here a may be a transposed view.
func Gram(a Matrix, threads int) Matrix {
	c := simd.New[float64](a.Rows, a.Rows)
	addLowerGram(c, 1, a, threads)
	mirror(c)
	return c
}

// mirror copies the lower triangle to the upper.
func mirror(a Matrix) {
	const size = 16
	for from := 0; from < a.Rows; from += size {
		to := min(from+size, a.Rows)
		simd.Copy(a.Slice(from, to, to, a.Rows), a.Slice(to, a.Rows, from, to).T())
		for i := from; i < to; i++ {
			for j, v := range a.Row(i)[from:i] {
				a.Row(from + j)[i] = v
			}
		}
	}
}
