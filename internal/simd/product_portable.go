package simd

// multiplyPortable is the product in Go. Like the assembly, it sums each element
// in order, in chains of BlockDepth terms.
func multiplyPortable[T Float](c *Matrix[T], alpha T, a, b *Matrix[T], add bool) {
	for p := 0; p < a.Cols; p += BlockDepth {
		end := min(p+BlockDepth, a.Cols)
		if c.Rows == 1 && b.ColStride == 1 {
			portableRow(c.Row(0), alpha, a.Slice(0, 1, p, end), b.Band(p, end), add || p > 0)
			continue
		}
		for i := 0; i < c.Rows; i += blockRows {
			last := min(i+blockRows, c.Rows)
			portableBlock(c.Band(i, last), alpha, a.Slice(i, last, p, end), b.Band(p, end), add || p > 0)
		}
	}
}

// portableRow adds rows of b, four at a time, to a stretch of running sums.
func portableRow[T Float](c []T, alpha T, a, b Matrix[T], add bool) {
	for j := 0; j < len(c); j += 128 {
		var buffer [128]T
		sums := buffer[:min(len(buffer), len(c)-j)]
		row := func(p int) []T { return b.Data[p*b.RowStride+j:][:len(sums)] }
		p := 0
		for ; p+4 <= b.Rows; p += 4 {
			a0, a1, a2, a3 := a.At(0, p), a.At(0, p+1), a.At(0, p+2), a.At(0, p+3)
			b0, b1, b2, b3 := row(p), row(p+1), row(p+2), row(p+3)
			for l, sum := range sums {
				sum += a0 * b0[l]
				sum += a1 * b1[l]
				sum += a2 * b2[l]
				sums[l] = sum + a3*b3[l]
			}
		}
		for ; p < b.Rows; p++ {
			scale := a.At(0, p)
			for l, v := range row(p) {
				sums[l] += scale * v
			}
		}
		finish(c[j:j+len(sums)], alpha, sums, add)
	}
}

// portableBlock copies four columns of b at a time, and passes them down pairs of rows.
func portableBlock[T Float](c Matrix[T], alpha T, a, b Matrix[T], add bool) {
	var buffer [BlockDepth][4]T
	panel := buffer[:b.Rows]
	for j := 0; j < c.Cols; j += 4 {
		cols := min(4, c.Cols-j)
		for l := range cols {
			for p := range panel {
				panel[p][l] = b.At(p, j+l)
			}
		}
		for i := 0; i < c.Rows; i += 2 {
			second := min(i+1, c.Rows-1)
			upper, lower := portableTile(a.Data[i*a.RowStride:], (second-i)*a.RowStride, a.ColStride, panel)
			finish(c.Row(i)[j:j+cols], alpha, upper[:], add)
			if second > i {
				finish(c.Row(second)[j:j+cols], alpha, lower[:], add)
			}
		}
	}
}

func portableTile[T Float](a []T, stride, step int, panel [][4]T) (upper, lower [4]T) {
	var u0, u1, u2, u3, l0, l1, l2, l3 T
	at := 0
	for p := range panel {
		b := &panel[p]
		x := a[at]
		u0 += x * b[0]
		u1 += x * b[1]
		u2 += x * b[2]
		u3 += x * b[3]
		x = a[at+stride]
		l0 += x * b[0]
		l1 += x * b[1]
		l2 += x * b[2]
		l3 += x * b[3]
		at += step
	}
	return [4]T{u0, u1, u2, u3}, [4]T{l0, l1, l2, l3}
}

func finish[T Float](c []T, alpha T, sums []T, add bool) {
	if !add {
		copy(c, sums)
		return
	}
	for j := range c {
		c[j] += alpha * sums[j]
	}
}
