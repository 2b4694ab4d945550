package simd

// SubstituteRows is the size of the largest triangle that Substitute takes.
const SubstituteRows = 8

// Substitute sets b = t⁻¹ b, reading the lower or the upper triangle of t. b is
// not a transposed view.
func Substitute[T Float](t, b Matrix[T], upper bool) {
	n := t.Rows
	if n != b.Rows || b.ColStride != 1 {
		panic("simd: the shapes of a substitution do not fit")
	}
	// An upper triangle is a lower one with its rows and columns in reverse.
	start, step := 0, 1
	if upper {
		start, step = n-1, -1
	}
	var buffer [SubstituteRows * (SubstituteRows + 1) / 2]T
	triangle := buffer[:]
	for i := range n {
		at := (start+i*step)*t.RowStride + start*t.ColStride
		for j := range i {
			triangle[j] = t.Data[at]
			at += step * t.ColStride
		}
		triangle[i], triangle = 1/t.Data[at], triangle[i+1:]
	}
	if kernel := kernelsOf[T]().substitute; kernel != nil && n > 0 && b.Cols > 0 && b.Cols <= longest {
		b.check()
		kernel(hide(&block{a: first(buffer[:], 0), c: b.address(start, 0), cStride: step * b.RowStride * sizeOf[T](), count: n, depth: b.Cols}))
		return
	}
	triangle = buffer[:]
	for i := range n {
		row := b.Row(start + i*step)
		for j, factor := range triangle[:i] {
			Axpy(row, -factor, b.Row(start+j*step))
		}
		Affine(row, triangle[i], row, 0)
		triangle = triangle[i+1:]
	}
}
