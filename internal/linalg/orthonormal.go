package linalg

import (
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/simd"
)

// Orthonormalize makes the rows of a orthonormal, as those before from already
// are, by Gram-Schmidt done twice. A row that depends on the earlier ones is
// replaced by a random one, as is one that is not finite. a has no more rows
// than columns.
func Orthonormalize[T simd.Float](a simd.Matrix[T], from int) {
	rng := rand.New(rand.NewPCG(uint64(from), 0))
	shares, dependent := make([]T, a.Rows), T(1e-24)
	if _, single := any(dependent).(float32); single {
		dependent = 1e-12
	}
	for i := from; i < a.Rows; {
		row, earlier := a.Row(i), a.Band(0, i)
		before := simd.Dot(row, row)
		for range 2 {
			simd.MulVec(shares, earlier, row)
			simd.MulAdd(a.Band(i, i+1), -1, simd.View(1, i, shares), earlier)
		}
		if after := simd.Dot(row, row); after > dependent*before {
			simd.Affine(row, T(1/math.Sqrt(float64(after))), row, 0)
			i++
			continue
		}
		for j := range row {
			row[j] = T(rng.NormFloat64())
		}
	}
}

// extend is Orthonormalize by matrix products, for rows from which those before from are nearly absent.
func extend(a Matrix, from, threads int) {
	earlier, fresh := a.Band(0, from), a.Band(from, a.Rows)
	if Orthonormalize(fresh, 0); from == 0 {
		return
	}
	if shares := deflate(fresh, earlier, threads); simd.Dot(shares.Data, shares.Data) > 1e-16 {
		Orthonormalize(a, from)
	}
}

// deflate takes from the rows of x their shares along the orthonormal rows of basis, and returns those.
func deflate(x, basis Matrix, threads int) (shares Matrix) {
	shares = Product(x, basis.T(), threads)
	mulAdd(x, -1, shares, basis, threads)
	return shares
}
