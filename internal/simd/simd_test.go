package simd

import (
	"math"
	"math/rand/v2"
	"testing"
)

// atEachLevel runs a test for both float types at each level that the processor has.
func atEachLevel(t *testing.T, single, double func(*testing.T)) {
	defer func(before level) { active = before }(active)
	for _, active = range supported() {
		t.Run(active.name+"/float32", single)
		t.Run(active.name+"/float64", double)
	}
}

func epsilon[T Float]() float64 {
	if sizeOf[T]() == 4 {
		return 0x1p-23
	}
	return 0x1p-52
}

func random[T Float](rng *rand.Rand, n int, low, high float64) []T {
	x := make([]T, n)
	for i := range x {
		x[i] = T(low + (high-low)*rng.Float64())
	}
	return x
}

// near is false for a NaN.
func near[T Float](got T, want, tolerance float64) bool {
	return math.Abs(float64(got)-want) <= tolerance
}

func TestNothingIsAllocated(t *testing.T) {
	atEachLevel(t, testNothingIsAllocated[float32], testNothingIsAllocated[float64])
}

func testNothingIsAllocated[T Float](t *testing.T) {
	a, c := New[T](13, 300), New[T](13, 13)
	allocations := testing.AllocsPerRun(2, func() {
		var x, y [13]T
		Mul(c, a, a.T())
		Mul(View(1, 13, y[:]), View(1, 13, x[:]), c)
		MulVec(y[:], c, x[:])
		Exp(y[:], 1, x[:], Dot(x[:], y[:]), 0)
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestWrongShapesPanic(t *testing.T) {
	atEachLevel(t, testWrongShapesPanic[float32], testWrongShapesPanic[float64])
}

func testWrongShapesPanic[T Float](t *testing.T) {
	square := New[T](9, 9)
	short := Matrix[T]{9, 9, 9, 1, make([]T, 80)}
	for name, call := range map[string]func(){
		"inner size":   func() { Mul(square, New[T](9, 8), square) },
		"transposed c": func() { Mul(square.T(), square, square) },
		"short data":   func() { Mul(square, square, short) },
		"short copy":   func() { Copy(square, short.T()) },
		"short result": func() { Axpy(make([]T, 8, 16), 1, make([]T, 9)) },
	} {
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("%s: no panic", name)
				}
			}()
			call()
		}()
	}
}
