package linalg

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/simd"
)

// Components are the leading principal components of a set of rows.
type Components struct {
	Mean      []float64
	Variances []float64 // greatest first, with the divisor rows - 1; 0 beyond the rank
	Axes      Matrix    // orthonormal rows, each with its largest element positive
}

// Mean returns the mean of the rows.
func Mean(rows Matrix) []float64 {
	mean := make([]float64, rows.Cols)
	for i := range rows.Rows {
		simd.Axpy(mean, 1/float64(rows.Rows), rows.Row(i))
	}
	return mean
}

// PCA returns the k <= rows.Cols leading principal components. With X the
// centred rows, it takes the eigenpairs of the smaller of XᵀX and XXᵀ, and does
// not form that if it is large.
func PCA(rows Matrix, k, threads int) (Components, error) {
	if rows.Rows == 0 || k < 1 || k > rows.Cols {
		return Components{}, fmt.Errorf("%d rows of %d columns do not have %d principal components", rows.Rows, rows.Cols, k)
	}
	c := Components{Mean(rows), make([]float64, k), simd.New[float64](k, rows.Cols)}
	centred := simd.New[float64](rows.Rows, rows.Cols)
	for i := range rows.Rows {
		simd.Combine(centred.Row(i), 1, rows.Row(i), -1, c.Mean, 0)
	}
	size, err := normalize(centred.Data)
	if err != nil {
		return Components{}, err
	}
	values, vectors, err := leadingOfSquare(centred, min(k, rows.Rows), threads)
	if err != nil {
		return Components{}, err
	}
	if vectors.Cols == rows.Cols {
		simd.Copy(c.Axes.Band(0, vectors.Rows), vectors)
	} else {
		simd.Mul(c.Axes.Band(0, vectors.Rows), vectors, centred)
	}
	Orthonormalize(c.Axes, 0)
	for j, value := range values {
		if value > 1e-15*values[0] {
			c.Variances[j] = value / float64(max(1, rows.Rows-1)) * size * size
		}
	}
	for j := range k {
		if axis := c.Axes.Row(j); -simd.Min(axis) > simd.Max(axis) {
			simd.Affine(axis, -1, axis, 0)
		}
	}
	return c, nil
}

// leadingOfSquare returns the leading eigenpairs of XᵀX, or of XXᵀ if X is wide.
func leadingOfSquare(x Matrix, k, threads int) ([]float64, Matrix, error) {
	switch {
	case min(x.Rows, x.Cols) > 1000+100*k:
		return davidson(x.Cols, k, func(dst, axes Matrix) {
			scores := simd.New[float64](axes.Rows, x.Rows)
			timesTransposed(scores, axes, x, threads)
			bands(threads, 2*axes.Rows*len(x.Data), x.Cols, 256, func(from, to int) {
				simd.Mul(dst.Slice(0, dst.Rows, from, to), scores, x.Slice(0, x.Rows, from, to))
			})
		})
	case x.Rows < x.Cols:
		return Leading(Gram(x, threads), k, threads)
	}
	return Leading(Gram(x.T(), threads), k, threads)
}
