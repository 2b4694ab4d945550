package linalg

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// lanczosBlock is the vectors that pass through a matrix together: enough to
// repay reading it. More would need more products in all.
const lanczosBlock = 16

// Leading returns the first k <= a.Rows of the pairs that Eigen would. For a small k
// its time grows as the square of the size.
func Leading(a Matrix, k, threads int) (values []float64, vectors Matrix, err error) {
	if a.Rows > max(smallEigen, 5*k) {
		return lanczos(a.Rows, k, threads, func(v Matrix) Matrix { return Product(v, a.T(), threads) })
	}
	return eigen(a.Clone(), k, threads)
}

// lanczos returns the k leading eigenpairs of the symmetric n by n matrix A, given the function v A.
func lanczos(n, k, threads int, apply func(v Matrix) Matrix) (values []float64, vectors Matrix, err error) {
	block := min(lanczosBlock, (k+5)&^3)
	values, vectors, err = krylov(n, k, block, threads, apply)
	// A block finds no more copies of an eigenvalue than it has vectors, so after that many some may be missing.
	for j := 0; err == nil && j+block < k; j++ {
		if allowed := tolerance(values, j); values[j]-values[j+block-1] <= 10*allowed && values[j]-values[k-1] > 1e3*allowed {
			return krylov(n, k, k, threads, apply)
		}
	}
	return values, vectors, err
}

// tolerance returns the length of A v - λ v at which pair j has converged.
func tolerance(values []float64, j int) float64 {
	return 1e-9*math.Abs(values[j]) + 1e-13*max(values[0], -values[len(values)-1])
}

// krylov is the block Lanczos method. It extends an orthonormal basis V by the part R of its last block's
// image that lies outside V. An eigenpair λ, y of V A Vᵀ gives the guess y V, whose residual is the last
// block of y times R. The basis is never cut back, so at worst it grows to span everything, and is exact.
func krylov(n, k, block, threads int, apply func(v Matrix) Matrix) (values []float64, vectors Matrix, err error) {
	basis, outside := Matrix{}, simd.New[float64](block, n) // extend makes the zeros random
	var projected []Matrix                                  // the lower triangle of V A Vᵀ, by blocks of rows
	for check := 2*k + block; ; {
		from, size := basis.Rows, min(basis.Rows+block, n)
		basis = simd.View(size, n, append(slices.Grow(basis.Data, (min(check, n)-from)*n), outside.Data...))
		extend(basis, from, threads)
		outside = apply(basis.Band(from, size))
		projected = append(projected, deflate(outside, basis, threads))
		unit, err := normalize(outside.Data)
		if err != nil {
			return nil, Matrix{}, err
		}
		if size < min(check, n) {
			continue
		}
		small := simd.New[float64](size, size)
		for _, rows := range projected {
			simd.Copy(small.Slice(rows.Cols-rows.Rows, rows.Cols, 0, rows.Cols), rows)
		}
		mirror(small, threads)
		values, mix, err := eigen(small, k, threads)
		if err != nil {
			return nil, Matrix{}, err
		}
		last := mix.Slice(0, k, from, size)
		weighted, converged := Product(last, Gram(outside, 1), 1), true
		for j := range k {
			converged = converged && unit*math.Sqrt(max(simd.Dot(weighted.Row(j), last.Row(j)), 0)) <= tolerance(values, j)
		}
		if converged || size == n {
			return values, Product(mix, basis, threads), nil
		}
		check = size + size/5
	}
}
