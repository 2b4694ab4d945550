package gp

import (
	"math"

	"github.com/latentopt/latentopt/internal/simd"
)

func cholesky(a Matrix) error {
	for i := range a.Rows {
		row := a.Row(i)
		forward(a, row[:i])
		d := row[i] - simd.Dot(row[:i], row[:i])
		if !(d > 0) {
			return ErrSingular
		}
		row[i] = math.Sqrt(d)
	}
	return nil
}

// forward sets b = L⁻¹ b.
func forward(l Matrix, b []float64) {
	for i := range b {
		row := l.Row(i)
		b[i] = (b[i] - simd.Dot(row[:i], b[:i])) / row[i]
	}
}

// backward sets b = L⁻ᵀ b.
func backward(l Matrix, b []float64) {
	for i := len(b) - 1; i >= 0; i-- {
		b[i] /= l.At(i, i)
		simd.Axpy(b[:i], -b[i], l.Row(i)[:i])
	}
}

func forwardRows(l, x Matrix) {
	for i := range x.Rows {
		forward(l, x.Row(i))
	}
}

func inverse(dst, l Matrix) {
	clear(dst.Data)
	for i := range l.Rows {
		dst.Row(i)[i] = 1
		forward(l, dst.Row(i))
		backward(l, dst.Row(i))
	}
}
