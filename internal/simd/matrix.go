package simd

import "unsafe"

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

// check panics unless Data holds every element of a matrix that is not empty.
func (m *Matrix[T]) check() {
	if m.Rows|m.Cols|m.RowStride|m.ColStride < 0 || (m.Rows-1)*m.RowStride+(m.Cols-1)*m.ColStride >= len(m.Data) {
		panic("simd: a matrix reaches beyond its data")
	}
}

func (m *Matrix[T]) address(i, j int) unsafe.Pointer {
	return unsafe.Pointer(&m.Data[i*m.RowStride+j*m.ColStride])
}

// Clone returns a copy whose rows lie one after another.
func (m Matrix[T]) Clone() Matrix[T] {
	clone := New[T](m.Rows, m.Cols)
	Copy(clone, m)
	return clone
}

// Copy sets dst = src. Either may be a transposed view; they do not overlap.
func Copy[T Float](dst, src Matrix[T]) {
	if dst.Rows != src.Rows || dst.Cols != src.Cols {
		panic("simd: the shapes of a copy do not fit")
	}
	if dst.Rows == 0 || dst.Cols == 0 {
		return
	}
	if dst.ColStride != 1 {
		dst, src = dst.T(), src.T()
	}
	size := sizeOf[T]()
	tall, wide := 16/size, 32/size // what the kernel writes at a time
	switch k := kernelsOf[T](); {
	case src.ColStride == 1:
		for i := range dst.Rows {
			copy(dst.Row(i), src.Row(i))
		}
	case k.transpose == nil || dst.Rows < tall || dst.Cols < wide || src.RowStride != 1:
		for j := range dst.Cols {
			for i := range dst.Rows {
				dst.Data[i*dst.RowStride+j] = src.At(i, j)
			}
		}
	default:
		dst.check()
		src.check()
		args := block{aStride: src.ColStride * size, cStride: dst.RowStride * size}
		// The last strips overlap their neighbours, so that no edge is left over.
		for i := 0; i < dst.Rows; i += args.count * tall {
			i = min(i, dst.Rows-tall)
			args.count = min(dst.Rows-i, BlockDepth) / tall
			for j := 0; j < dst.Cols; j += wide {
				j = min(j, dst.Cols-wide)
				args.a, args.c = src.address(i, j), dst.address(i, j)
				args.run(k.transpose)
			}
		}
	}
}
