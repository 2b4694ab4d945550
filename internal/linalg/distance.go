package linalg

import "github.com/latentopt/latentopt/internal/simd"

// SquaredDistances sets dst[i, j] = |a[i] - b[j]|² for the rows of a and b, on
// the caller's thread and without allocating. It uses |a|² + |b|² - 2 a·b, and
// sums directly where that would lose more than about a third of the digits, so
// equal rows give exactly 0. It is quickest if the rows are centred.
func SquaredDistances[T simd.Float](dst, a, b simd.Matrix[T]) {
	if a.Rows < 4 {
		for i := range a.Rows {
			for j := range b.Rows {
				dst.Row(i)[j] = simd.SquaredDistance(a.Row(i), b.Row(j))
			}
		}
		return
	}
	simd.Mul(dst, a, b.T())
	var buffer [512]T
	for from := 0; from < b.Rows; from += len(buffer) {
		to := min(from+len(buffer), b.Rows)
		for j := from; j < to; j++ {
			buffer[j-from] = simd.Dot(b.Row(j), b.Row(j))
		}
		for i := range a.Rows {
			toDistances(dst.Row(i)[from:to], a.Row(i), simd.Dot(a.Row(i), a.Row(i)), b.Band(from, to), buffer[:])
		}
	}
}

// OwnDistances is SquaredDistances between the rows of a and themselves, in half the time and on several threads.
func OwnDistances(dst, a Matrix, threads int) {
	squares := make([]float64, a.Rows)
	for i := range squares {
		squares[i] = simd.Dot(a.Row(i), a.Row(i))
	}
	lowerBands(a.Rows, 2*a.Cols+16, threads, func(from, to int) {
		simd.Mul(dst.Slice(from, to, 0, to), a.Band(from, to), a.Band(0, to).T())
		for i := from; i < to; i++ {
			toDistances(dst.Row(i)[:i], a.Row(i), squares[i], a, squares)
			dst.Row(i)[i] = 0
		}
	})
	mirror(dst, threads)
}

// toDistances turns the products of x with the rows of b into squared distances, given the squares of both.
func toDistances[T simd.Float](products, x []T, square T, b simd.Matrix[T], squares []T) {
	simd.Combine(products, -2, products, 1, squares, square)
	near := byType[T](2e-3, 1e-5) * square
	for j := simd.Below(products, 0, near); j < len(products); j = simd.Below(products, j+1, near) {
		products[j] = simd.SquaredDistance(x, b.Row(j))
	}
}

// byType chooses a threshold by the float type.
func byType[T simd.Float](single, double T) T {
	if _, is := any(single).(float32); is {
		return single
	}
	return double
}
