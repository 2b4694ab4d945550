package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// padded returns a random matrix with NaN in the gaps between its rows.
func padded[T Float](rng *rand.Rand, rows, cols int, transposed bool) Matrix[T] {
	if transposed {
		return padded[T](rng, cols, rows, false).T()
	}
	stride := cols + rng.IntN(4)
	m := Matrix[T]{rows, cols, stride, 1, slices.Repeat([]T{T(math.NaN())}, rows*stride)}
	for i := range rows {
		copy(m.Row(i), random[T](rng, cols, -1, 1))
	}
	return m
}

func countNaN[T Float](x []T) (count int) {
	for _, v := range x {
		if math.IsNaN(float64(v)) {
			count++
		}
	}
	return count
}

// productShapes reach each tile with each mask, and each blocking limit from both sides.
func productShapes() [][3]int {
	shapes := [][3]int{
		{0, 3, 3}, {3, 0, 3}, {3, 3, 0}, {1, 128, 386}, {1, 300, 1100}, {1, 7, 64},
		{50, 17, 70}, {49, 256, 33}, {5, 257, 17}, {3, 600, 9}, {161, 18, 67}, {241, 3, 5},
	}
	for cols := 1; cols <= 33; cols++ {
		shapes = append(shapes, [3]int{23, 1 + cols%9, cols}, [3]int{27, 3, cols}, [3]int{cols, 5, 40 - cols}, [3]int{1, 4, 7 * cols})
	}
	return shapes
}

func TestProduct(t *testing.T) { atEachLevel(t, testProduct[float32], testProduct[float64]) }

func testProduct[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range productShapes() {
		m, k, n := shape[0], shape[1], shape[2]
		for layout := range 4 {
			a, b := padded[T](rng, m, k, layout&1 != 0), padded[T](rng, k, n, layout&2 != 0)
			set, added := padded[T](rng, m, n, false), padded[T](rng, m, n, false)
			before := added.Clone()
			Mul(set, a, b)
			MulAdd(added, -0.5, a, b)
			tolerance := 2 * float64(k+1) * epsilon[T]()
			for i := range m {
				for j := range n {
					want := 0.0
					for p := range k {
						want += float64(a.At(i, p)) * float64(b.At(p, j))
					}
					if !near(set.At(i, j), want, tolerance) || !near(added.At(i, j), float64(before.At(i, j))-want/2, tolerance) {
						t.Fatalf("%v, layout %d: at %d, %d got %v and %v for the product %v", shape, layout, i, j, set.At(i, j), added.At(i, j), want)
					}
				}
			}
			if countNaN(set.Data) != len(set.Data)-m*n || countNaN(added.Data) != len(added.Data)-m*n {
				t.Fatalf("%v, layout %d: wrote between the rows", shape, layout)
			}
		}
	}
}

func TestRowAloneHasTheSameBits(t *testing.T) {
	atEachLevel(t, testRowAlone[float32], testRowAlone[float64])
}

func testRowAlone[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	const m, k, n = 51, 261, 203
	for _, transposed := range []bool{false, true} {
		a, b := padded[T](rng, m, k, false), padded[T](rng, k, n, transposed)
		batch, alone := New[T](m, n), New[T](1, n)
		Mul(batch, a, b)
		MulAdd(batch, 0.3, a, b)
		for _, i := range []int{0, 13, 47, 49, 50} {
			Mul(alone, a.Band(i, i+1), b)
			MulAdd(alone, 0.3, a.Band(i, i+1), b)
			if !slices.Equal(alone.Data, batch.Row(i)) {
				t.Errorf("transposed %v: row %d differs", transposed, i)
			}
		}
	}
}

func TestMulVec(t *testing.T) { atEachLevel(t, testMulVec[float32], testMulVec[float64]) }

func testMulVec[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	shapes := [][2]int{{9, longest/2 + 3}, {4, longest + 1}}
	for cols := range 70 {
		shapes = append(shapes, [2]int{4 + cols%11, cols})
	}
	for _, shape := range shapes {
		for _, transposed := range []bool{false, true} {
			a, x := padded[T](rng, shape[0], shape[1], transposed), random[T](rng, shape[1], -1, 1)
			y := random[T](rng, shape[0], -1, 1)
			MulVec(y, a, x)
			for i, got := range y {
				want := 0.0
				for j, v := range x {
					want += float64(a.At(i, j)) * float64(v)
				}
				if !near(got, want, float64(len(x))*epsilon[T]()) {
					t.Fatalf("%v, transposed %v: row %d is %v, want %v", shape, transposed, i, got, want)
				}
			}
		}
	}
}

func TestCopy(t *testing.T) { atEachLevel(t, testCopy[float32], testCopy[float64]) }

func testCopy[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for _, rows := range []int{0, 1, 2, 3, 4, 7, 9, 259} {
		for _, cols := range []int{1, 3, 4, 5, 8, 13, 16} {
			for layout := range 4 {
				dst, src := padded[T](rng, rows, cols, layout&1 != 0), padded[T](rng, rows, cols, layout&2 != 0)
				Copy(dst, src)
				for i := range rows * cols {
					if dst.At(i/cols, i%cols) != src.At(i/cols, i%cols) {
						t.Fatalf("%d x %d, layout %d: element %d differs", rows, cols, layout, i)
					}
				}
				if countNaN(dst.Data) != len(dst.Data)-rows*cols {
					t.Fatalf("%d x %d, layout %d: wrote between the rows", rows, cols, layout)
				}
			}
		}
	}
}

func TestSubstitute(t *testing.T) { atEachLevel(t, testSubstitute[float32], testSubstitute[float64]) }

func testSubstitute[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for cols := 1; cols < 40; cols++ {
		n := 1 + cols%SubstituteRows
		lower := New[T](n, n)
		for i := range n {
			copy(lower.Row(i), random[T](rng, i, -1, 1))
			lower.Row(i)[i] = T(3 + rng.Float64())
		}
		for upper, triangle := range []Matrix[T]{lower, lower.T()} {
			x, b := padded[T](rng, n, cols, false), padded[T](rng, n, cols, false)
			Mul(b, triangle, x)
			Substitute(triangle, b, upper == 1)
			for i, want := range x.Clone().Data {
				if got := b.At(i/cols, i%cols); !near(got, float64(want), 10*epsilon[T]()) {
					t.Fatalf("%d x %d, upper %d: element %d is %v, want %v", n, cols, upper, i, got, want)
				}
			}
			if countNaN(b.Data) != len(b.Data)-n*cols {
				t.Fatalf("%d x %d: wrote between the rows", n, cols)
			}
		}
	}
}
