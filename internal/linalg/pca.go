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

// PCA returns the k <= rows.Cols leading principal components. With X the centred rows, it takes
// the eigenpairs of the smaller of XᵀX and XXᵀ. It does not copy rows that are centred already.
func PCA(rows Matrix, k, threads int) (Components, error) {
	if rows.Rows == 0 || k < 1 || k > rows.Cols {
		return Components{}, fmt.Errorf("%d rows of %d columns do not have %d principal components", rows.Rows, rows.Cols, k)
	}
	mean, x, size, err := centre(rows, threads)
	if err != nil {
		return Components{}, err
	}
	wide, flat := x.Rows < x.Cols, x.T()
	if wide {
		flat = x
	}
	values, vectors, err := leadingOfGram(flat, min(k, x.Rows), threads)
	if err != nil {
		return Components{}, err
	}
	c := Components{mean, make([]float64, k), simd.New[float64](k, x.Cols)}
	if found := c.Axes.Band(0, vectors.Rows); wide {
		mulAdd(found, 1, vectors, x, threads)
	} else {
		simd.Copy(found, vectors)
	}
	for from := 0; from < k; from += lanczosBlock {
		extend(c.Axes.Band(0, min(from+lanczosBlock, k)), from, threads)
	}
	for j, value := range values {
		if value > 1e-15*values[0] {
			c.Variances[j] = value / float64(max(1, x.Rows-1)) * size * size
		}
	}
	for j := range k {
		if axis := c.Axes.Row(j); -simd.Min(axis) > simd.Max(axis) {
			simd.Affine(axis, -1, axis, 0)
		}
	}
	return c, nil
}

// centre writes the rows as mean + size x, where the squares of x neither overflow nor vanish.
// A mean m that is left in x adds only m mᵀ to the covariance, so a small one may stay.
func centre(rows Matrix, threads int) (mean []float64, x Matrix, size float64, err error) {
	share := 1 / float64(rows.Rows)
	moments := Sweep(rows, 2, threads, func(_ int, strip []float64, sums Matrix) {
		simd.Axpy(sums.Row(0), share, strip)
		simd.ProdAdd(sums.Row(1), share, strip, strip)
	})
	mean, square := moments.Row(0), simd.Sum(moments.Row(1))
	if square > 1e-50 && square < 1e50 && simd.Dot(mean, mean) < 1e-20*square {
		return mean, rows, 1, nil
	}
	x = simd.New[float64](rows.Rows, rows.Cols)
	Subtract(x, rows, mean, threads)
	size, err = normalize(x.Data)
	return mean, x, size, err
}

// leadingOfGram returns the leading eigenpairs of x xᵀ. Forming that takes about as long as passing x.Rows/8
// vectors through x and xᵀ. Quickly falling eigenvalues need fewer, so it is formed only once so many are spent.
func leadingOfGram(x Matrix, k, threads int) ([]float64, Matrix, error) {
	budget := x.Rows / 8
	if budget < 3*k+2*lanczosBlock {
		return Leading(Gram(x, threads), k, threads)
	}
	var gram Matrix
	return lanczos(x.Rows, k, threads, func(v Matrix) Matrix {
		if budget -= v.Rows; budget >= 0 {
			return Product(Product(v, x, threads), x.T(), threads)
		}
		if gram.Rows == 0 {
			gram = Gram(x, threads)
		}
		return Product(v, gram.T(), threads)
	})
}
