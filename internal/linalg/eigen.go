package linalg

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

var errNotFinite = errors.New("the matrix holds values that are not finite")

// Eigen returns the eigenvalues of the symmetric a, greatest first, and its unit
// eigenvectors as rows. It leaves a as it is.
func Eigen(a Matrix) (values []float64, vectors Matrix, err error) {
	n := a.Rows
	if n == 0 {
		return nil, Matrix{}, nil
	}
	work := a.Clone()
	size, err := normalize(work.Data)
	if err != nil {
		return nil, Matrix{}, err
	}
	diagonal, off, basis := tridiagonalize(work)
	if !diagonalize(diagonal, off, basis) {
		return nil, Matrix{}, errors.New("the eigenvalues did not converge")
	}
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(diagonal[j], diagonal[i]) })
	values = make([]float64, n)
	for to, from := range order {
		values[to] = size * diagonal[from]
		copy(work.Row(to), basis.Row(from))
	}
	return values, work, nil
}

// normalize divides x by a power of two near its greatest magnitude, and returns
// that. Sums of squares then neither overflow nor vanish.
func normalize(x []float64) (size float64, err error) {
	_, exponent := math.Frexp(max(simd.Max(x), -simd.Min(x)))
	size = math.Ldexp(1, min(max(exponent, -1020), 1020))
	simd.Affine(x, 1/size, x, 0)
	if sum := simd.Sum(x); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return 0, errNotFinite
	}
	return size, nil
}

// tridiagonalize finds the orthogonal basis (as rows) in which a is tridiagonal,
// and overwrites a. Step k applies the Householder reflection H = I - 2 v vᵀ to
// the rest of a: H a H = a - v wᵀ - w vᵀ, with p = 2 a v and w = p - (v·p) v.
func tridiagonalize(a Matrix) (diagonal, off []float64, basis Matrix) {
	n := a.Rows
	diagonal, off = make([]float64, n), make([]float64, n)
	buffer := make([]float64, 3*n)
	for k := range n {
		v, m := a.Row(k)[k+1:], n-k-1
		diagonal[k] = a.At(k, k)
		length := math.Sqrt(simd.Dot(v, v))
		if length < 1e-100 {
			clear(v)
			continue
		}
		off[k] = -math.Copysign(length, v[0])
		v[0] -= off[k]
		simd.Affine(v, 1/math.Sqrt(2*length*math.Abs(v[0])), v, 0)

		rest, vwv := a.Slice(k+1, n, k+1, n), simd.View(3, m, buffer)
		w := vwv.Row(1)
		simd.MulVec(w, rest, v)
		simd.Combine(w, 2, w, -2*simd.Dot(v, w), v, 0)
		copy(vwv.Row(0), v)
		copy(vwv.Row(2), v)
		simd.MulAdd(rest, -1, vwv.Band(0, 2).T(), vwv.Band(1, 3))
	}
	basis = simd.New[float64](n, n)
	for k := n - 1; k >= 0; k-- {
		basis.Row(k)[k] = 1
		v := a.Row(k)[k+1:]
		for i := k + 1; i < n; i++ {
			row := basis.Row(i)[k+1:]
			simd.Axpy(row, -2*simd.Dot(row, v), v)
		}
	}
	return diagonal, off, basis
}

// diagonalize runs implicit QR steps with Wilkinson's shift on the tridiagonal
// matrix with diagonal d and off-diagonal e, and turns the rows of basis with it.
// The matrix is of about unit size. It reports whether the steps converged.
func diagonalize(d, e []float64, basis Matrix) bool {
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
			return false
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
	return true
}
