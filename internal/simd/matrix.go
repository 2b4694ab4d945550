// Package simd holds the dense kernels of the hot paths.
package simd

// Float is the element type of a kernel.
type Float interface{ float32 | float64 }

// Matrix is a view of Data with element (i, j) at i*RowStride + j*ColStride.
// One of the strides is 1.
type Matrix[T Float] struct {
	Rows, Cols           int
	RowStride, ColStride int
	Data                 []T
}

// View returns data as a matrix whose rows lie one after another.
func View[T Float](rows, cols int, data []T) Matrix[T] {
	return Matrix[T]{rows, cols, cols, 1, data[:rows*cols]}
}

// New returns a matrix of zeros.
func New[T Float](rows, cols int) Matrix[T] { return View(rows, cols, make([]T, rows*cols)) }

// T returns the transposed view.
func (m Matrix[T]) T() Matrix[T] { return Matrix[T]{m.Cols, m.Rows, m.ColStride, m.RowStride, m.Data} }

// At returns element (i, j).
func (m Matrix[T]) At(i, j int) T { return m.Data[i*m.RowStride+j*m.ColStride] }

// Row returns row i of a view that is not transposed.
func (m Matrix[T]) Row(i int) []T { return m.Data[i*m.RowStride:][:m.Cols] }

// Slice returns the view of rows [i0, i1) and columns [j0, j1).
func (m Matrix[T]) Slice(i0, i1, j0, j1 int) Matrix[T] {
	view := Matrix[T]{i1 - i0, j1 - j0, m.RowStride, m.ColStride, nil}
	if i1 > i0 && j1 > j0 {
		view.Data = m.Data[i0*m.RowStride+j0*m.ColStride : (i1-1)*m.RowStride+(j1-1)*m.ColStride+1]
	}
	return view
}

// Band returns the view of rows [from, to).
func (m Matrix[T]) Band(from, to int) Matrix[T] { return m.Slice(from, to, 0, m.Cols) }
