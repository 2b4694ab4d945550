package simd

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// lengths reach each loop and each mask of a stream kernel, and a second call of it.
func lengths() []int {
	all := []int{127, 128, 129, longest + 21}
	for n := range 83 {
		all = append(all, n)
	}
	return all
}

// elementwise is a kernel on up to four slices, of which the last is only read.
type elementwise[T Float] struct {
	low, high float64 // range of the inputs
	scale     float64 // size of the terms, where they may cancel
	run       func(s [4][]T)
}

func elementwiseKernels[T Float]() map[string]elementwise[T] {
	return map[string]elementwise[T]{
		"Axpy":        {-1, 1, 1, func(s [4][]T) { Axpy(s[0], 0.3, s[3]) }},
		"Affine":      {-1, 1, 1, func(s [4][]T) { Affine(s[0], 0.3, s[3], -0.7) }},
		"Combine":     {-1, 1, 1, func(s [4][]T) { Combine(s[0], 0.3, s[3], -0.7, s[2], 0.2) }},
		"Prod":        {-1, 1, 0, func(s [4][]T) { Prod(s[0], s[3], s[2]) }},
		"ProdAdd":     {-1, 1, 1, func(s [4][]T) { ProdAdd(s[0], 0.3, s[3], s[2]) }},
		"AddSign":     {-1e-9, 1e-9, 1, func(s [4][]T) { AddSign(s[0], 0.3, s[3], s[2]); AddSign(s[0], 1, s[1], s[1]) }},
		"AddDistance": {-1, 1, 1, func(s [4][]T) { AddDistance(s[0], s[3], 0.3) }},
		"Quot":        {0.1, 9, 0, func(s [4][]T) { Quot(s[0], s[3], s[2]) }},
		"Lesser":      {-1, 1, 0, func(s [4][]T) { Lesser(s[0], s[3], s[2]) }},
		"Rotate":      {-1, 1, 1, func(s [4][]T) { copy(s[0], s[3]); Rotate(s[0], s[1], 0.6, 0.8) }},
		"Sqrt":        {-1, 9, 0, func(s [4][]T) { Sqrt(s[0], s[3], 0.5) }},
		"Exp":         {-42, 42, 0, func(s [4][]T) { Exp(s[0], -2, s[3], 0, -80) }},
		"ExpShift":    {-1, 1, 0, func(s [4][]T) { Exp(s[0], 0.3, s[3], 0.5, -80) }},
		"Log":         {1e-9, 3, 0, func(s [4][]T) { Log(s[0], s[3]) }},
		"LogLarge":    {1, 1e30, 0, func(s [4][]T) { Log(s[0], s[3]) }},
		"ELU":         {-50, 50, 4, func(s [4][]T) { ELU(s[0], s[1], s[3]) }},
		"SiLU":        {-50, 50, 4, func(s [4][]T) { SiLU(s[0], s[1], s[3]) }},
		"Softplus":    {-50, 50, 0, func(s [4][]T) { Softplus(s[0], s[1], s[3]) }},
		"Adam":        {0.1, 1, 1, func(s [4][]T) { Adam(s[0], s[1], s[2], s[3], 0.1, 0.9, 0.99, 0.01) }},
		"Matern52":    {-1, 400, 0.1, func(s [4][]T) { Matern52(s[0], s[1], s[3]) }},
	}
}

// on runs the kernel on a copy of the elements [from, to), and returns the whole copy.
func (e elementwise[T]) on(inputs [4][]T, from, to int) (all [4][]T) {
	var part [4][]T
	for i, x := range inputs {
		all[i] = slices.Clone(x)
		part[i] = all[i][from:to]
	}
	e.run(part)
	return all
}

func (e elementwise[T]) inputs(rng *rand.Rand, n int) (all [4][]T) {
	for i := range all {
		all[i] = random[T](rng, n, e.low, e.high)
	}
	return all
}

func TestElementwiseEqualsTwin(t *testing.T) {
	atEachLevel(t, testElementwiseEqualsTwin[float32], testElementwiseEqualsTwin[float64])
}

func testElementwiseEqualsTwin[T Float](t *testing.T) {
	tested := active
	for name, e := range elementwiseKernels[T]() {
		rng := rand.New(rand.NewPCG(1, 2))
		for _, n := range lengths() {
			if n > longest && name != "Adam" { // all kernels are cut alike, and this one uses every slice
				continue
			}
			inputs := e.inputs(rng, n+20)
			active = portable
			want := e.on(inputs, 1, 1+n)
			active = tested
			for s, got := range e.on(inputs, 1, 1+n) {
				for i, v := range got {
					w := float64(want[s][i])
					if !near(v, w, 4*epsilon[T]()*(math.Abs(w)+e.scale)) {
						t.Fatalf("%s of %d: slice %d, element %d is %v, want %v", name, n, s, i-1, v, w)
					}
				}
			}
		}
	}
}

func TestElementwisePromises(t *testing.T) {
	atEachLevel(t, testElementwisePromises[float32], testElementwisePromises[float64])
}

func testElementwisePromises[T Float](t *testing.T) {
	const n = 101
	for name, e := range elementwiseKernels[T]() {
		inputs := e.inputs(rand.New(rand.NewPCG(3, 4)), n)
		copy(inputs[0], inputs[3])
		whole := e.on(inputs, 0, n)[0]
		for i := range n {
			if e.on(inputs, i, i+1)[0][i] != whole[i] {
				t.Errorf("%s: element %d has other bits alone", name, i)
			}
		}
		inputs[3][7] = T(math.NaN())
		if got := e.on(inputs, 0, n)[0]; countNaN(got) != 1 || countNaN(got[7:8]) != 1 {
			t.Errorf("%s: a NaN was lost or spread", name)
		}
		inputs[3] = inputs[0]
		if e.run(inputs); !slices.Equal(inputs[0], whole) {
			t.Errorf("%s: differs in place", name)
		}
	}
}

func TestSlopes(t *testing.T) {
	x := []float64{0.01, 0.4, 1.5, 7}
	for name, f := range map[string]func(y, slope, x []float64){"SiLU": SiLU[float64], "ELU": ELU[float64], "Softplus": Softplus[float64], "Matern52": Matern52[float64]} {
		const h = 1e-6
		up, down, slope := make([]float64, 4), make([]float64, 4), make([]float64, 4)
		Affine(up, 1, x, h)
		Affine(down, 1, x, -h)
		f(up, slope, up)
		f(down, slope, down)
		f(make([]float64, 4), slope, x)
		for i, got := range slope {
			if want := (up[i] - down[i]) / (2 * h); !near(got, want, 1e-8) {
				t.Errorf("%s at %v: slope %v, want %v", name, x[i], got, want)
			}
		}
	}
}

func TestExpBeyondItsRange(t *testing.T) {
	atEachLevel(t, testExpRange[float32], testExpRange[float64])
}

func testExpRange[T Float](t *testing.T) {
	inf := T(math.Inf(1))
	y := []T{-inf, -1e30, -800, 0, 800, 1e30, inf}
	if Exp(y, 1, y, 0, -inf); !slices.Equal(y, []T{0, 0, 0, 1, inf, inf, inf}) {
		t.Error(y)
	}
}

func TestReductions(t *testing.T) { atEachLevel(t, testReductions[float32], testReductions[float64]) }

func testReductions[T Float](t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for _, n := range lengths() {
		x, y := random[T](rng, n+20, 1, 2)[1:n+1], random[T](rng, n+20, -3, -1)[2:n+2]
		var dot, sum, squared, manhattan float64
		for i := range x {
			u, v := float64(x[i]), float64(y[i])
			dot, sum, squared, manhattan = dot+u*v, sum+u, squared+(u-v)*(u-v), manhattan+u-v
		}
		got := []T{Dot(x, y), Sum(x), SquaredDistance(x, y), Manhattan(y, x)}
		for i, want := range []float64{dot, sum, squared, manhattan} {
			if !near(got[i], want, (2+math.Sqrt(float64(n)))*epsilon[T]()*math.Abs(want)) {
				t.Fatalf("sum %d of %d elements is %v, want %v", i, n, got[i], want)
			}
		}
		if n > 0 && (Min(x) != slices.Min(x) || Max(y) != slices.Max(y)) {
			t.Fatalf("extremes of %d elements: %v and %v", n, Min(x), Max(y))
		}
	}
}

func TestBelow(t *testing.T) { atEachLevel(t, testBelow[float32], testBelow[float64]) }

func testBelow[T Float](t *testing.T) {
	for n := 2; n < 40; n++ {
		for want := 2; want <= n; want++ {
			x := slices.Repeat([]T{5}, n+1)
			x[0], x[1], x[want], x[n] = 1, T(math.NaN()), 4, 1
			if got := Below(x[:n], 1, 5); got != want {
				t.Fatalf("%d elements: got %d, want %d", n, got, want)
			}
		}
	}
}

// A kernel's argument is on the stack, which may grow, and so move, at any call on the way there.
func TestKernelsSurviveAMovingStack(t *testing.T) {
	x := []float64{1, 2, 3}
	var below func(depth int) float64
	below = func(depth int) float64 {
		if depth > 0 {
			return below(depth - 1)
		}
		return Dot(x, x) + SquaredDistance(x[1:], x)
	}
	for depth := range 600 {
		result := make(chan float64)
		go func() { result <- below(depth) }()
		if got := <-result; got != 16 {
			t.Fatalf("at depth %d: got %v, want 16", depth, got)
		}
	}
}
