package linalg

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

func random(rows, cols int) Matrix {
	rng := rand.New(rand.NewPCG(uint64(rows), uint64(cols)))
	m := simd.New[float64](rows, cols)
	for i := range m.Data {
		m.Data[i] = rng.NormFloat64()
	}
	return m
}

func product(a, b Matrix) Matrix {
	c := simd.New[float64](a.Rows, b.Cols)
	simd.Mul(c, a, b)
	return c
}

func diagonal(values ...float64) Matrix {
	m := simd.New[float64](len(values), len(values))
	for i, v := range values {
		m.Row(i)[i] = v
	}
	return m
}

func identity(n int) Matrix { return diagonal(slices.Repeat([]float64{1}, n)...) }

func expect(t *testing.T, what string, got, want Matrix, tolerance float64) {
	t.Helper()
	for i := range want.Rows {
		for j := range want.Cols {
			if !(math.Abs(got.At(i, j)-want.At(i, j)) <= tolerance) {
				t.Fatalf("%s, %d x %d: element %d, %d is %v, want %v", what, want.Rows, want.Cols, i, j, got.At(i, j), want.At(i, j))
			}
		}
	}
}

func positive(n int) Matrix { return Gram(random(n, 2*n), 1) }

func TestCholeskyAndSolves(t *testing.T) {
	for _, n := range []int{1, 2, 8, 9, 16, 17, 33, 100, 211} {
		a := positive(n)
		l := a.Clone()
		for i := range n {
			simd.Fill(l.Row(i)[i+1:], math.NaN())
		}
		if err := Cholesky(l, 1); err != nil {
			t.Fatal(err)
		}
		expect(t, "L Lᵀ", product(l, l.T()), a, 1e-11)

		inverse := random(n, n)
		Inverse(inverse, l, 1)
		expect(t, "inverse", product(a, inverse), identity(n), 1e-11)
		for _, m := range []int{1, 5, 131} {
			x := random(n, m)
			b := product(a, x)
			Solve(l, b, 1)
			expect(t, "Solve", b, x, 1e-11)
			b = product(x.T(), l.T())
			SolveRows(l, b, 1)
			expect(t, "SolveRows", b, x.T(), 1e-11)
		}
		x := random(1, n)
		b := product(x, a)
		Forward(l, b.Data)
		Backward(l, b.Data)
		expect(t, "vector", b, x, 1e-11)
	}
}

func TestCholeskyRefuses(t *testing.T) {
	for _, bad := range []float64{-1, 0, math.NaN(), math.Inf(1)} {
		a := positive(40)
		a.Row(30)[30] = bad
		if err := Cholesky(a, 1); !errors.Is(err, ErrNotPositive) {
			t.Errorf("%v on the diagonal: %v", bad, err)
		}
	}
}

func TestThreadsDoNotChangeBits(t *testing.T) {
	var results [2]Matrix
	for i := range results {
		l := Gram(random(340, 400), i+1)
		if err := Cholesky(l, i+1); err != nil {
			t.Fatal(err)
		}
		results[i] = simd.New[float64](340, 340)
		Inverse(results[i], l, i+1)
	}
	expect(t, "inverse", results[0], results[1], 0)
}

// withSpectrum returns a symmetric matrix with the eigenvalues f(0) >= f(1) >= ...
func withSpectrum(n int, f func(i float64) float64) (Matrix, []float64) {
	values, basis := make([]float64, n), random(n, n)
	for i := range values {
		values[i] = f(float64(i))
	}
	Orthonormalize(basis, 0)
	a := product(basis.T(), product(diagonal(values...), basis))
	mirror(a)
	return a, values
}

func TestEigenpairs(t *testing.T) {
	for name, spectrum := range map[string]func(float64) float64{
		"decaying":   func(i float64) float64 { return math.Exp(-i) },
		"indefinite": func(i float64) float64 { return 0.1 - i/100 },
		"repeated":   func(i float64) float64 { return 1 / (1 + math.Floor(i/4)) },
		"rank two":   func(i float64) float64 { return max(0, 2-i) },
		"identity":   func(float64) float64 { return 1 },
		"zero":       func(float64) float64 { return 0 },
		"huge":       func(i float64) float64 { return 1e200 / (1 + i) },
		"tiny":       func(i float64) float64 { return 1e-200 / (1 + i) },
	} {
		for _, size := range [][2]int{{1, 1}, {2, 2}, {3, 3}, {61, 61}, {140, 6}} {
			a, want := withSpectrum(size[0], spectrum)
			values, vectors, err := Leading(a, size[1], 1)
			if err != nil {
				t.Fatal(name, err)
			}
			expect(t, name+" values", simd.View(1, size[1], values), simd.View(1, size[1], want), 1e-12*want[0])
			expect(t, name+" vectors", product(vectors, a), product(diagonal(values...), vectors), 1e-9*want[0])
			expect(t, name+" basis", Gram(vectors, 1), identity(size[1]), 1e-12)
		}
	}
	for _, n := range []int{5, 140} {
		a := positive(n)
		a.Row(3)[3] = math.NaN()
		if _, _, err := Leading(a, 2, 1); err == nil {
			t.Errorf("size %d: no error for NaN", n)
		}
	}
}

// The rows are the mean plus and minus 3 and 2 times two axes, over and over.
func TestPCA(t *testing.T) {
	shapes := [][2]int{{40, 7}, {4, 300}, {8, 8}, {200, 150}}
	if !testing.Short() {
		shapes = append(shapes, [2]int{1604, 1601})
	}
	for _, shape := range shapes {
		n, width := shape[0], shape[1]
		rows, mean, axes := simd.New[float64](n, width), random(1, width), random(2, width)
		Orthonormalize(axes, 0)
		for i := range n {
			simd.Combine(rows.Row(i), 1, mean.Data, []float64{3, 2, -3, -2}[i%4], axes.Row(i%2), 0)
		}
		c, err := PCA(rows, 6, 0)
		if err != nil {
			t.Fatal(err)
		}
		share := float64(n) / 2 / float64(n-1)
		expect(t, "mean", simd.View(1, width, c.Mean), mean, 1e-12)
		expect(t, "variances", diagonal(c.Variances...), diagonal(9*share, 4*share, 0, 0, 0, 0), 1e-12)
		expect(t, "basis", Gram(c.Axes, 1), identity(6), 1e-12)
		cosines := product(c.Axes.Band(0, 2), axes.T())
		expect(t, "axes", product(cosines, cosines), identity(2), 1e-12)
	}
}

func TestSquaredDistancesKeepTheirDigits(t *testing.T) {
	for _, offset := range []float64{0, 1e7} {
		b := random(520, 9)
		simd.Affine(b.Data, 1, b.Data, offset)
		for _, rows := range []int{1, 7} {
			a, got := b.Band(513, 513+rows), simd.New[float64](rows, 520)
			SquaredDistances(got, a, b)
			for i, d := range got.Data {
				if want := simd.SquaredDistance(a.Row(i/520), b.Row(i%520)); !(math.Abs(d-want) <= 1e-10*want) {
					t.Fatalf("offset %v: got %v, want %v", offset, d, want)
				}
			}
		}
	}
}

func TestOrthonormalizeReplacesDependentRows(t *testing.T) {
	a := simd.View(3, 3, []float32{1, 2, 3, 0.1, 0.2, 0.3, 0, 0, 0})
	Orthonormalize(a, 0)
	for i := range 9 {
		if got := simd.Dot(a.Row(i/3), a.Row(i%3)); !(math.Abs(float64(got)-identity(3).Data[i]) < 1e-6) {
			t.Errorf("rows %d and %d have the product %v", i/3, i%3, got)
		}
	}
}
