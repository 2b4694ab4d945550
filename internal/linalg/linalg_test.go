package linalg

import (
	"cmp"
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
		if err := Cholesky(a, 1); !errors.Is(err, errNotPositive) {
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
		_, results[i], _ = Leading(results[i], 340, i+1)
	}
	expect(t, "eigenvectors of the inverse", results[0], results[1], 0)
}

// withSpectrum returns a symmetric matrix with the eigenvalues f(0) >= f(1) >= ...
func withSpectrum(n int, f func(i float64) float64) (Matrix, []float64) {
	values, basis := make([]float64, n), random(n, n)
	for i := range values {
		values[i] = f(float64(i))
	}
	Orthonormalize(basis, 0)
	a := product(basis.T(), product(diagonal(values...), basis))
	mirror(a, 1)
	return a, values
}

func TestEigenpairs(t *testing.T) {
	for name, spectrum := range map[string]func(float64) float64{
		"decaying":   func(i float64) float64 { return math.Exp(-i) },
		"indefinite": func(i float64) float64 { return 0.1 - i/100 },
		"repeated":   func(i float64) float64 { return 1 / (1 + math.Floor(i/4)) },
		"clustered":  func(i float64) float64 { return 1/(1+math.Floor(i/30)) - 1e-14*i },
		"many equal": func(i float64) float64 { return max(0, 3-math.Floor(i/25)) },
		"rank two":   func(i float64) float64 { return max(0, 2-i) },
		"identity":   func(float64) float64 { return 1 },
		"zero":       func(float64) float64 { return 0 },
		"huge":       func(i float64) float64 { return 1e200 / (1 + i) },
		"tiny":       func(i float64) float64 { return 1e-200 / (1 + i) },
	} {
		for _, size := range [][2]int{{1, 1}, {2, 2}, {3, 3}, {61, 61}, {140, 6}, {163, 163}, {201, 70}, {210, 40}} {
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

// Tridiagonal matrices reach the division as they are. Wilkinson's, and copies of it that are barely joined, have
// eigenvalues that agree to rounding; the second difference has halves with equal ones.
func TestEigenOfHardTridiagonals(t *testing.T) {
	const n = 147
	for name, element := range map[string]func(i int) (d, e float64){
		"Wilkinson":         func(i int) (d, e float64) { return math.Abs(float64(i - n/2)), 1 },
		"glued":             func(i int) (d, e float64) { return math.Abs(float64(i%21 - 10)), max(1e-9, float64(min(1, 20-i%21))) },
		"second difference": func(int) (d, e float64) { return 2, -1 },
		"graded":            func(i int) (d, e float64) { return math.Pow(0.5, float64(i)), math.Pow(0.5, float64(i+1)) },
		"nearly diagonal":   func(i int) (d, e float64) { return float64(i % 7), 1e-8 },
		"hollow":            func(i int) (d, e float64) { return 0, math.Sqrt(float64((i + 1) * (n - 1 - i))) },
	} {
		a := simd.New[float64](n, n)
		for i := range n {
			d, e := element(i)
			if a.Row(i)[i] = d; i+1 < n {
				a.Row(i + 1)[i], a.Row(i)[i+1] = e, e
			}
		}
		values, vectors, err := Eigen(a)
		if err != nil || !slices.IsSortedFunc(values, func(a, b float64) int { return cmp.Compare(b, a) }) {
			t.Fatal(name, values, err)
		}
		expect(t, name+" vectors", product(vectors, a), product(diagonal(values...), vectors), 1e-14*values[0])
		expect(t, name+" basis", Gram(vectors, 1), identity(n), 1e-14)
	}
}

// The rows are the mean plus and minus 3 and 2 times two axes, over and over.
func TestPCA(t *testing.T) {
	for _, shape := range [][2]int{{40, 7}, {4, 300}, {8, 8}, {200, 150}, {404, 401}, {404, 420}, {9000, 31}} {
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

// Noise is too slow to converge for the products with the rows, so their Gram matrix takes over.
func TestPCAOfNoise(t *testing.T) {
	for _, offset := range []float64{0, 1e3} {
		rows := random(420, 700)
		Subtract(rows, rows, Mean(rows), 1)
		covariance := Gram(rows.T(), 1)
		want, _, _ := Leading(Gram(rows, 1), 420, 1)
		simd.Affine(rows.Data, 1, rows.Data, offset)
		before := rows.Clone()
		c, err := PCA(rows, 3, 1)
		if err != nil {
			t.Fatal(err)
		}
		simd.Affine(c.Variances, 419, c.Variances, 0)
		expect(t, "variances", diagonal(c.Variances...), diagonal(want[:3]...), 1e-12*want[0])
		expect(t, "axes", product(c.Axes, covariance), product(diagonal(want[:3]...), c.Axes), 1e-9*want[0])
		again, _ := PCA(rows, 3, 2)
		expect(t, "on two threads", again.Axes, c.Axes, 0)
		expect(t, "rows", rows, before, 0)
	}
}

func TestSweepOfAView(t *testing.T) {
	for _, rows := range []Matrix{random(9001, 31), random(50, 9).Slice(3, 50, 2, 7), random(70, 4001)} {
		want, ones := simd.New[float64](1, rows.Cols), slices.Repeat([]float64{1 / float64(rows.Rows)}, rows.Rows)
		simd.MulVec(want.Data, rows.T(), ones)
		expect(t, "mean", simd.View(1, rows.Cols, Mean(rows)), want, 1e-14)
		less := simd.New[float64](rows.Rows, rows.Cols)
		Subtract(less, rows, want.Data, 2)
		for i := range rows.Rows {
			simd.Axpy(less.Row(i), 1, want.Data)
		}
		expect(t, "difference", less, rows, 1e-15)
	}
}

func TestSquaredDistancesKeepTheirDigits(t *testing.T) {
	for _, offset := range []float64{0, 1e7} {
		b := random(520, 9)
		simd.Affine(b.Data, 1, b.Data, offset)
		for _, rows := range []int{1, 7, 520} {
			a, got := b.Band(520-rows, 520), simd.New[float64](rows, 520)
			if rows == b.Rows {
				OwnDistances(got, b, 2)
			} else {
				SquaredDistances(got, a, b)
			}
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
