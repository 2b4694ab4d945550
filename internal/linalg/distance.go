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
	closeness := byType[T](2e-3, 1e-5)
	simd.Mul(dst, a, b.T())
	var buffer [512]T
	for from := 0; from < b.Rows; from += len(buffer) {
		squares := buffer[:min(len(buffer), b.Rows-from)]
		for j := range squares {
			squares[j] = simd.Dot(b.Row(from+j), b.Row(from+j))
		}
		for i := range a.Rows {
			x, row := a.Row(i), dst.Row(i)[from:from+len(squares)]
			square := simd.Dot(x, x)
			simd.Combine(row, -2, row, 1, squares, square)
			for j := simd.Below(row, 0, closeness*square); j < len(row); j = simd.Below(row, j+1, closeness*square) {
				row[j] = simd.SquaredDistance(x, b.Row(from+j))
			}
		}
	}
}

// byType chooses a threshold by the float type.
func byType[T simd.Float](single, double T) T {
	if _, is := any(single).(float32); is {
		return single
	}
	return double
}
