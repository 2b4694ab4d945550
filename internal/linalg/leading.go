package linalg

import (
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/simd"
)

// Leading returns the first k <= a.Rows of the pairs that Eigen would, in time
// that grows as the square of the size.
func Leading(a Matrix, k, threads int) (values []float64, vectors Matrix, err error) {
	if a.Rows > max(128, 12*k) {
		return davidson(a.Rows, k, func(dst, x Matrix) { timesTransposed(dst, x, a, threads) })
	}
	if values, vectors, err = Eigen(a); err != nil {
		return nil, Matrix{}, err
	}
	return values[:k], vectors.Band(0, k), nil
}

// timesTransposed sets dst = x aᵀ for an x of few rows, reading a once and in order.
func timesTransposed(dst, x, a Matrix, threads int) {
	columns, product := x.T().Clone(), simd.New[float64](a.Rows, x.Rows)
	bands(threads, 2*x.Rows*a.Rows*a.Cols, a.Rows, 48, func(from, to int) {
		simd.Mul(product.Band(from, to), a.Band(from, to), columns)
	})
	simd.Copy(dst, product.T())
}

// davidson finds the k leading eigenpairs of a symmetric operator on rows of
// length n, which is several times k. It keeps an orthonormal basis V, takes the
// eigenpairs of V A Vᵀ for its guesses, and extends V by their residuals: block
// Lanczos with thick restarts. Where the eigenvalues are so crowded that the
// rounds run out, the guesses span a space that is as good as the true one.
func davidson(n, k int, apply func(dst, x Matrix)) (values []float64, vectors Matrix, err error) {
	const rounds = 200
	block := k + 2
	keep, capacity := 2*block, max(48, 5*block)
	basis, image := simd.New[float64](capacity, n), simd.New[float64](capacity, n)
	guesses, residuals := simd.New[float64](keep, n), simd.New[float64](keep, n)
	size, added := 0, block
	for round := 0; ; round++ {
		Orthonormalize(basis.Band(0, size+added), size)
		apply(image.Band(size, size+added), basis.Band(size, size+added))
		size += added
		projected := simd.New[float64](size, size)
		simd.Mul(projected, basis.Band(0, size), image.Band(0, size).T())
		mirror(projected)
		var mix Matrix
		if values, mix, err = Eigen(projected); err != nil {
			return nil, Matrix{}, err
		}
		count := block
		if size+block > capacity {
			count = keep
		}
		simd.Mul(guesses.Band(0, count), mix.Band(0, count), basis.Band(0, size))
		simd.Mul(residuals.Band(0, count), mix.Band(0, count), image.Band(0, size))
		norm := max(values[0], -values[size-1], 1e-300)
		if count == keep {
			size = keep
			copy(basis.Data, guesses.Data)
			copy(image.Data, residuals.Data)
		}
		added = 0
		converged := true
		for j := range block {
			r := basis.Row(size + added)
			simd.Combine(r, 1/norm, residuals.Row(j), -values[j]/norm, guesses.Row(j), 0)
			if math.Sqrt(simd.Dot(r, r)) > 1e-9*math.Abs(values[j])/norm+1e-13 {
				added++
				converged = converged && j >= k
			}
		}
		if converged || round == rounds {
			return values[:k], guesses.Band(0, k), nil
		}
	}
}

// Orthonormalize makes the rows of a orthonormal, as those before from already
// are, by Gram-Schmidt done twice. A row that depends on the earlier ones is
// replaced by a random one, as is one that is not finite. a has no more rows
// than columns.
func Orthonormalize[T simd.Float](a simd.Matrix[T], from int) {
	rng := rand.New(rand.NewPCG(uint64(from), 0))
	shares := make([]T, a.Rows)
	for i := from; i < a.Rows; {
		row, earlier := a.Row(i), a.Band(0, i)
		before := simd.Dot(row, row)
		for range 2 {
			simd.MulVec(shares, earlier, row)
			simd.MulAdd(a.Band(i, i+1), -1, simd.View(1, i, shares), earlier)
		}
		if after := simd.Dot(row, row); after > byType[T](1e-12, 1e-24)*before {
			simd.Affine(row, T(1/math.Sqrt(float64(after))), row, 0)
			i++
			continue
		}
		for j := range row {
			row[j] = T(rng.NormFloat64())
		}
	}
}
