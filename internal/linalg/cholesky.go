package linalg

import (
	"errors"
	"math"
)

var errNotPositive = errors.New("the matrix is not positive definite")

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
			return errNotPositive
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
