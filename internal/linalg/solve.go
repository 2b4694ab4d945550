package linalg

import "github.com/latentopt/latentopt/internal/simd"

// The solves take a Cholesky factor L, and read only its lower triangle.

// strip is the rows of L that a vector solve handles in scalar code.
const strip = 8

// Forward sets b = L⁻¹ b. If b is shorter than L, the leading part of L is used.
func Forward(l Matrix, b []float64) {
	var known [strip]float64
	for from := 0; from < len(b); from += strip {
		to := min(from+strip, len(b))
		if from > 0 {
			simd.MulVec(known[:], l.Slice(from, to, 0, from), b)
		}
		for i := from; i < to; i++ {
			row := l.Row(i)
			b[i] = (b[i] - known[i-from] - shortDot(row[from:i], b[from:])) * (1 / row[i])
		}
	}
}

// Backward sets b = L⁻ᵀ b. If b is shorter than L, the leading part of L is used.
func Backward(l Matrix, b []float64) {
	for from := (len(b) - 1) &^ (strip - 1); from >= 0; from -= strip {
		to := min(from+strip, len(b))
		for i := to - 1; i >= from; i-- {
			row := l.Row(i)
			x := b[i] * (1 / row[i])
			b[i] = x
			for j, v := range row[from:i] {
				b[from+j] -= x * v
			}
		}
		simd.MulAdd(simd.View(1, from, b), -1, simd.View(1, to-from, b[from:]), l.Slice(from, to, 0, from))
	}
}

// Solve sets b = (L Lᵀ)⁻¹ b. Each column of b is a right-hand side.
func Solve(l, b Matrix, threads int) {
	bands(threads, 2*l.Rows*l.Rows*b.Cols, b.Cols, 128, func(from, to int) {
		solve(l, b.Slice(0, b.Rows, from, to))
	})
}

func solve(l, b Matrix) {
	substitute(l, b, false)
	substitute(l.T(), b, true)
}

// substitute sets b = t⁻¹ b for a lower or upper triangle t. It solves one half,
// takes its share out of the other with a product, and solves that.
func substitute(t, b Matrix, upper bool) {
	n := t.Rows
	if n <= simd.SubstituteRows {
		simd.Substitute(t, b, upper)
		return
	}
	i0, i1, j0, j1 := 0, split(n), split(n), n
	if upper {
		i0, i1, j0, j1 = j0, j1, i0, i1
	}
	substitute(t.Slice(i0, i1, i0, i1), b.Band(i0, i1), upper)
	simd.MulAdd(b.Band(j0, j1), -1, t.Slice(j0, j1, i0, i1), b.Band(i0, i1))
	substitute(t.Slice(j0, j1, j0, j1), b.Band(j0, j1), upper)
}

// The size of the piece of x that solveRows transposes on its stack.
const pieceRows, pieceCols = 96, 32

// SolveRows sets x = x L⁻ᵀ, which is Forward on each row of x.
func SolveRows(l, x Matrix, threads int) {
	if x.Rows < 4 {
		for i := range x.Rows {
			Forward(l, x.Row(i))
		}
		return
	}
	if l.Rows <= pieceCols && x.Rows <= pieceCols { // Go clears the buffer, which a small solve would feel
		var buffer [pieceCols * pieceCols]float64
		solveRows(l, x, buffer[:])
		return
	}
	bands(threads, l.Rows*l.Rows*x.Rows, x.Rows, pieceRows, func(from, to int) {
		var buffer [pieceRows * pieceCols]float64
		solveRows(l, x.Band(from, to), buffer[:])
	})
}

func solveRows(l, x Matrix, buffer []float64) {
	n := l.Rows
	if n <= pieceCols {
		columns := simd.View(n, x.Rows, buffer)
		simd.Copy(columns, x.T())
		substitute(l, columns, false)
		simd.Copy(x, columns.T())
		return
	}
	h := split(n)
	left, right := x.Slice(0, x.Rows, 0, h), x.Slice(0, x.Rows, h, n)
	solveRows(l.Slice(0, h, 0, h), left, buffer)
	simd.MulAdd(right, -1, left, l.Slice(h, n, 0, h).T())
	solveRows(l.Slice(h, n, h, n), right, buffer)
}

// Inverse sets both triangles of dst, which is not l, to (L Lᵀ)⁻¹. The part of
// the inverse from row and column j on needs only that part of L.
func Inverse(dst, l Matrix, threads int) {
	n, size := l.Rows, 32
	if n > 200 {
		size = 64
	}
	bands(threads, n*n*n, n, size, func(from, to int) {
		columns := dst.Slice(from, n, from, to)
		for i := range columns.Rows {
			clear(columns.Row(i))
		}
		for j := range columns.Cols {
			columns.Row(j)[j] = 1
		}
		solve(l.Slice(from, n, from, n), columns)
	})
	mirror(dst, threads)
}
