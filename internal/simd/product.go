package simd

// Mul sets c = a b on the caller's thread, without allocating. c is not a
// transposed view and overlaps neither factor. Each row of c has the same bits
// whatever other rows are computed with it.
func Mul[T Float](c, a, b Matrix[T]) {
	for i := range c.Rows {
		clear(c.Row(i))
	}
	MulAdd(c, 1, a, b)
}

// MulAdd sets c += alpha a b, under the rules of Mul.
func MulAdd[T Float](c Matrix[T], alpha T, a, b Matrix[T]) {
	for i := range c.Rows {
		row := c.Row(i)
		for k := range a.Cols {
			s := alpha * a.At(i, k)
			for j := range row {
				row[j] += s * b.At(k, j)
			}
		}
	}
}
