package linalg

import "github.com/latentopt/latentopt/internal/simd"

// Points are rows with their squared lengths, for many blocks of distances.
type Points struct {
	Matrix
	squares []float64
}

// NewPoints measures the rows, which must not change afterwards.
func NewPoints(rows Matrix) Points {
	p := Points{rows, make([]float64, rows.Rows)}
	for i := range p.squares {
		p.squares[i] = simd.Dot(rows.Row(i), rows.Row(i))
	}
	return p
}

// Band returns the points [from, to).
func (a Points) Band(from, to int) Points { return Points{a.Matrix.Band(from, to), a.squares[from:to]} }

// SquaredDistances sets dst[i, j] = |a[i] - b[j]|², on the caller's thread. It uses
// |a|² + |b|² - 2 a·b, and sums directly where that would lose more than about a third
// of the digits, so equal rows give exactly 0. It is quickest if the rows are centred.
func (a Points) SquaredDistances(dst Matrix, b Points) {
	simd.Mul(dst, a.Matrix, b.T())
	for i, square := range a.squares {
		row, near := dst.Row(i), 1e-5*square
		simd.Combine(row, -2, row, 1, b.squares, square)
		for j := simd.Below(row, 0, near); j < len(row); j = simd.Below(row, j+1, near) {
			row[j] = simd.SquaredDistance(a.Row(i), b.Row(j))
		}
	}
}

// SquaredDistances is that of the Points of a and b.
func SquaredDistances(dst, a, b Matrix) {
	if a.Rows >= 4 {
		NewPoints(a).SquaredDistances(dst, NewPoints(b))
		return
	}
	for i := range a.Rows {
		for j := range b.Rows {
			dst.Row(i)[j] = simd.SquaredDistance(a.Row(i), b.Row(j))
		}
	}
}

// OwnDistances is SquaredDistances between the rows and themselves, in half the time and on several threads.
func OwnDistances(dst, rows Matrix, threads int) {
	p := NewPoints(rows)
	Symmetric(dst, 2*rows.Cols+16, threads, func(i0, i1, j0, j1 int) {
		p.Band(i0, i1).SquaredDistances(dst.Slice(i0, i1, j0, j1), p.Band(j0, j1))
	})
}
