package linalg

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// diagonalize runs implicit QR steps with Wilkinson's shift on the tridiagonal
// matrix with diagonal d and off-diagonal e, and turns the rows of basis with it.
// The matrix is of about unit size. It returns the count greatest eigenvalues, and their rows.
func diagonalize(d, e []float64, basis Matrix, count int) (values []float64, vectors Matrix, err error) {
	negligible := func(i int) bool { return math.Abs(e[i]) <= 0x1p-53*(math.Abs(d[i])+math.Abs(d[i+1])+1e-3) }
	for last, steps := len(d)-1, 0; last > 0; steps++ {
		first := last
		for first > 0 && !negligible(first-1) {
			first--
		}
		if first == last {
			last, steps = last-1, 0
			continue
		}
		if steps > 100 {
			return nil, Matrix{}, errors.New("the eigenvalues did not converge")
		}
		half := (d[last-1] - d[last]) / 2
		shift := d[last] - e[last-1]*e[last-1]/(half+math.Copysign(math.Hypot(half, e[last-1]), half))
		x, bulge := d[first]-shift, e[first]
		for k := first; k < last; k++ { // each rotation moves the bulge one row down
			r := math.Sqrt(x*x + bulge*bulge)
			if r < 1e-100 {
				break
			}
			c, s := x/r, -bulge/r
			if k > first {
				e[k-1] = r
			}
			t := s*(d[k]-d[k+1]) + 2*c*e[k]
			d[k], d[k+1], e[k] = d[k]-s*t, d[k+1]+s*t, c*t-e[k]
			if k+1 < last {
				x, bulge = e[k], -s*e[k+1]
				e[k+1] *= c
			}
			simd.Rotate(basis.Row(k), basis.Row(k+1), c, s)
		}
	}
	values, vectors = make([]float64, count), simd.New[float64](count, len(d))
	for to, from := range descending(d)[:count] {
		values[to] = d[from]
		copy(vectors.Row(to), basis.Row(from))
	}
	return values, vectors, nil
}

// descending returns the indices of the values, greatest first.
func descending(values []float64) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(values[j], values[i]), i-j) })
	return order
}

// divide returns the count greatest eigenvalues of a tridiagonal matrix as for diagonalize, and their vectors
// as columns, by Cuppen's divide and conquer. The matrix is two halves plus |e| u uᵀ, where e is the element that
// joins them and u is 1 and the sign of e in its two rows. In the halves' eigenvectors, that is diagonal plus z zᵀ.
func divide(d, e []float64, count, threads int) (values []float64, vectors Matrix, err error) {
	n, h := len(d), len(d)/2
	if n <= 32 {
		basis := simd.New[float64](n, n)
		for i := range n {
			basis.Row(i)[i] = 1
		}
		values, vectors, err = diagonalize(d, e, basis, count)
		return values, vectors.T().Clone(), err
	}
	joint := math.Abs(e[h-1])
	d[h-1], d[h] = d[h-1]-joint, d[h]-joint
	var halves [2]Matrix
	var errs [2]error
	values = make([]float64, n)
	bands(threads, 200*n*n, n, n-h, func(from, to int) {
		from, to = n-to, n-from
		half := min(from, 1)
		var found []float64
		found, halves[half], errs[half] = divide(d[from:to], e[from:to], to-from, 1)
		copy(values[from:], found)
	})
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, Matrix{}, err
	}
	z := make([]float64, n)
	simd.Affine(z, math.Sqrt(joint), halves[0].Row(h-1), 0)
	simd.Affine(z[h:], math.Copysign(math.Sqrt(joint), e[h-1]), halves[1].Row(0), 0)
	values, mix := rankOne(values, z, count)
	vectors = simd.New[float64](n, count)
	mulAdd(vectors.Band(0, h), 1, halves[0], mix.Band(0, h), threads)
	mulAdd(vectors.Band(h, n), 1, halves[1], mix.Band(h, n), threads)
	return values, vectors, nil
}
