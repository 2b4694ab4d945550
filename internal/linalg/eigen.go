package linalg

import (
	"errors"
	"math"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/simd"
)

var errNotFinite = errors.New("the matrix holds values that are not finite")

// smallEigen is the size up to which a matrix and its eigenvectors stay in the cache, and blocking gains nothing.
const smallEigen = 128

// Eigen returns the eigenvalues of the symmetric a, greatest first, and its unit
// eigenvectors as rows. It leaves a as it is.
func Eigen(a Matrix) (values []float64, vectors Matrix, err error) {
	return eigen(a.Clone(), a.Rows, 1)
}

// eigen returns the first count of Eigen's pairs, and overwrites a, whose rows lie one after another.
func eigen(a Matrix, count, threads int) (values []float64, vectors Matrix, err error) {
	if a.Rows == 0 {
		return nil, Matrix{}, nil
	}
	size, err := normalize(a.Data)
	if err != nil {
		return nil, Matrix{}, err
	}
	diagonal, off := tridiagonalize(a, threads)
	if a.Rows <= smallEigen {
		values, vectors, err = diagonalize(diagonal, off, reflections(a), count)
	} else if values, vectors, err = divide(diagonal, off, count, threads); err == nil {
		reflect(vectors, a, threads)
		vectors = vectors.T().Clone()
	}
	simd.Affine(values, size, values, 0)
	return values, vectors, err
}

// normalize divides x by a power of two near its greatest magnitude, and returns
// that. Sums of squares then neither overflow nor vanish.
func normalize(x []float64) (size float64, err error) {
	_, exponent := math.Frexp(max(simd.Max(x), -simd.Min(x)))
	size = math.Ldexp(1, min(max(exponent, -1020), 1020))
	simd.Affine(x, 1/size, x, 0)
	if !finite.Is(simd.Sum(x)) {
		return 0, errNotFinite
	}
	return size, nil
}

// tridiagonalize makes a tridiagonal by Householder reflections H = I - 2 v vᵀ, and leaves the v of step k
// as its row k. A step changes the rest of a to H a H = a - v wᵀ - w vᵀ, with
// p = 2 a v and w = p - (v·p) v. While that rest is large, several such changes wait to be made as one product.
func tridiagonalize(a Matrix, threads int) (diagonal, off []float64) {
	const mostWaiting = 32
	n := a.Rows
	diagonal, off = make([]float64, n), make([]float64, n)
	vw, wv := simd.New[float64](mostWaiting, n), simd.New[float64](mostWaiting, n) // the changes are -vwᵀ wv
	shares, waiting := simd.New[float64](1, mostWaiting), 0
	for k := range n {
		simd.MulAdd(a.Slice(k, k+1, k, n), -1, vw.Slice(0, waiting, k, k+1).T(), wv.Slice(0, waiting, k, n))
		v, rest := a.Row(k)[k+1:], a.Slice(k+1, n, k+1, n)
		diagonal[k] = a.At(k, k)
		clear(a.Row(k)[:k+1])
		length := math.Sqrt(simd.Dot(v, v))
		if length < 1e-100 {
			clear(v)
			continue
		}
		off[k] = -math.Copysign(length, v[0])
		v[0] -= off[k]
		simd.Affine(v, 1/math.Sqrt(2*length*math.Abs(v[0])), v, 0)

		w := wv.Row(waiting)[k+1:]
		bands(threads, 16*len(v)*len(v), len(v), 64, func(from, to int) { simd.MulVec(w[from:to], rest.Band(from, to), v) })
		simd.MulVec(shares.Data, vw.Slice(0, waiting, k+1, n), v)
		simd.MulAdd(simd.View(1, len(w), w), -1, shares.Slice(0, 1, 0, waiting), wv.Slice(0, waiting, k+1, n))
		simd.Combine(w, 2, w, -2*simd.Dot(v, w), v, 0)
		copy(vw.Row(waiting)[k+1:], v)
		copy(vw.Row(waiting + 1)[k+1:], w)
		copy(wv.Row(waiting + 1)[k+1:], v)
		if waiting += 2; waiting == mostWaiting || len(v) <= smallEigen {
			mulAdd(rest, -1, vw.Slice(0, waiting, k+1, n).T(), wv.Slice(0, waiting, k+1, n), threads)
			waiting = 0
		}
	}
	return diagonal, off
}

// reflections returns the basis, as rows, in which tridiagonalize has left a matrix.
func reflections(a Matrix) Matrix {
	n := a.Rows
	basis := simd.New[float64](n, n)
	for k := n - 1; k >= 0; k-- {
		basis.Row(k)[k] = 1
		v := a.Row(k)[k+1:]
		for i := k + 1; i < n; i++ {
			row := basis.Row(i)[k+1:]
			simd.Axpy(row, -2*simd.Dot(row, v), v)
		}
	}
	return basis
}

// reflect multiplies y by the transpose of reflections(a), without forming that. With the v of several
// reflections as the rows of V, they take y to y - Vᵀ T⁻¹ V y, where T is V Vᵀ above its diagonal and 1/2 on it.
func reflect(y, a Matrix, threads int) {
	const group = 48
	n := a.Rows
	for from := (n - 1) / group * group; from >= 0; from -= group {
		v, rest := a.Slice(from, min(from+group, n), from, n), y.Band(from, n)
		t := Gram(v, 1)
		for i := range t.Rows {
			t.Row(i)[i] = 0.5
		}
		bands(threads, 4*group*len(rest.Data), y.Cols, 64, func(from, to int) {
			part, shares := rest.Slice(0, rest.Rows, from, to), simd.New[float64](v.Rows, to-from)
			simd.Mul(shares, v, part)
			substitute(t, shares, true)
			simd.MulAdd(part, -1, v.T(), shares)
		})
	}
}
