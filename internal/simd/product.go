package simd

import "unsafe"

const (
	// BlockDepth is the length of the chains in which a product sums, whatever the shapes.
	BlockDepth = 256
	// So many rows of a stay in the second-level cache while the panels of b pass.
	blockRows = 120
	// A panel of b is worth copying to consecutive memory if so many rows use it.
	packRows = 48
	// One call of a single-row kernel covers at most so many columns.
	blockCols = 512
)

// Mul sets c = a b. c is not a transposed view and overlaps neither factor. Each
// row of c has the same bits whatever other rows are computed with it. For few
// rows, it is quickest if b is not transposed.
func Mul[T Float](c, a, b Matrix[T]) { multiply(&c, 1, &a, &b, false) }

// MulAdd sets c += alpha a b, under the rules of Mul.
func MulAdd[T Float](c Matrix[T], alpha T, a, b Matrix[T]) { multiply(&c, alpha, &a, &b, true) }

// MulVec sets y = a x, where y overlaps neither. It is quick whether or not a is transposed.
func MulVec[T Float](y []T, a Matrix[T], x []T) {
	if a.ColStride != 1 {
		Mul(View(1, a.Rows, y), View(1, a.Cols, x), a.T())
		return
	}
	x, i := x[:a.Cols], 0
	if k := kernelsOf[T](); k.dots != nil && a.Cols > 0 && a.Cols <= longest {
		a.check()
		args := block{aStride: a.RowStride * sizeOf[T](), b: first(x, a.Cols), depth: a.Cols}
		for a.Rows-i >= 4 {
			rows := 4 * min((a.Rows-i)/4, longest/a.Cols)
			args.a, args.c, args.count = a.address(i, 0), first(y[i:], rows), rows/4
			args.run(k.dots)
			i += rows
		}
	}
	for ; i < a.Rows; i++ {
		y[i] = Dot(a.Row(i), x)
	}
}

func multiply[T Float](c *Matrix[T], alpha T, a, b *Matrix[T], add bool) {
	if a.Rows != c.Rows || b.Cols != c.Cols || a.Cols != b.Rows || c.ColStride != 1 && c.Cols > 1 {
		panic("simd: the shapes of a product do not fit")
	}
	if c.Rows == 0 || c.Cols == 0 {
		return
	}
	if a.Cols == 0 {
		for i := 0; i < c.Rows && !add; i++ {
			clear(c.Row(i))
		}
		return
	}
	a.check()
	b.check()
	c.check()
	switch k := kernelsOf[T](); {
	case k.tiles == nil:
		multiplyPortable(c, alpha, a, b, add)
	case b.ColStride != 1 || c.Rows >= packRows && b.Rows > 16 && b.RowStride > 4*k.lanes:
		multiplyPacked(k, c, alpha, a, b, add)
	default:
		multiplyTiles(k, c, alpha, a, b, add, nil)
	}
}

// multiplyPacked holds the buffer for a panel of b. Go clears it, so a small
// product gets a small one.
//
//go:noinline
func multiplyPacked[T Float](k *kernels, c *Matrix[T], alpha T, a, b *Matrix[T], add bool) {
	const line, widest = 64, 128 // bytes of a cache line and of a panel's row
	var buffer []byte
	length := min(b.Rows, BlockDepth) * 2 * k.lanes
	if length*sizeOf[T]() <= 8<<10 {
		buffer = make([]byte, 8<<10+line)
	} else {
		buffer = make([]byte, BlockDepth*widest+line)
	}
	aligned := &buffer[-uintptr(unsafe.Pointer(&buffer[0]))%line]
	multiplyTiles(k, c, alpha, a, b, add, unsafe.Slice((*T)(unsafe.Pointer(aligned)), length))
}

// multiplyTiles passes each panel of b, two vectors wide, down a block of rows
// of a. If there is a buffer, the panel is first copied to it.
func multiplyTiles[T Float](k *kernels, c *Matrix[T], alpha T, a, b *Matrix[T], add bool, buffer []T) {
	size, width := sizeOf[T](), 2*k.lanes
	args := block{aStride: a.RowStride * size, aStep: a.ColStride * size, cStride: c.RowStride * size, alpha: float64(alpha)}
	for p := 0; p < a.Cols; p += BlockDepth {
		args.depth, args.add = min(BlockDepth, a.Cols-p), add || p > 0
		for i, rows := 0, 0; i < c.Rows; i += rows {
			if rows = c.Rows - i; rows > blockRows+blockRows/3 {
				rows = blockRows
			}
			for j, cols := 0, 0; j < c.Cols; j += cols {
				cols = min(width, c.Cols-j)
				args.a, args.b, args.c = a.address(i, p), b.address(p, j), c.address(i, j)
				args.bStride = b.RowStride * size
				switch left := min(c.Cols-j, blockCols); {
				case b.ColStride != 1:
					Copy(Matrix[T]{args.depth, cols, width, 1, buffer}, b.Slice(p, p+args.depth, j, j+cols))
					args.b, args.bStride = first(buffer, 0), width*size
				case buffer != nil && cols == width:
					k.pack(hide(&block{b: args.b, bStride: args.bStride, c: first(buffer, 0), depth: args.depth}))
					args.b, args.bStride = first(buffer, 0), width*size
				case rows == 1 && left >= 4*width:
					args.count = left / (4 * width)
					cols = args.count * 4 * width
					args.run(k.row8)
					continue
				case rows == 1 && left >= 2*width:
					args.count, cols = 1, 2*width
					args.run(k.row4)
					continue
				}
				k.panel(hide(&args), rows, cols)
			}
		}
	}
}

// panel covers rows by cols of c, at most two vectors wide, with the tallest tiles that fit.
func (k *kernels) panel(args *block, rows, cols int) {
	a, c, done := args.a, args.c, 0
	args.lanes = (cols-1)&(k.lanes-1) + 1
	for i := 0; done < rows; i++ {
		tile, left := &k.tiles[i], rows-done
		count := left / tile.rows
		if i == 0 && count > 0 && left%tile.rows == tile.rows/3 {
			count-- // 4 + 4 rows keep the multipliers busier than 6 + 2
		}
		if count == 0 {
			continue
		}
		args.a, args.c, args.count = unsafe.Add(a, done*args.aStride), unsafe.Add(c, done*args.cStride), count
		done += count * tile.rows
		switch {
		case cols == 2*k.lanes:
			tile.full(args)
		case cols > k.lanes:
			tile.wide(args)
		default:
			tile.small(args)
		}
	}
}
