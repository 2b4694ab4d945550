package cloud

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/latentopt/latentopt/internal/simd"
)

func plane(n int, point func(i int) (x, y float64)) Matrix {
	rows := simd.New[float64](n, 2)
	for i := range n {
		rows.Row(i)[0], rows.Row(i)[1] = point(i)
	}
	return rows
}

func TestPieces(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	u, noise := rng.Float64, func() float64 { return 1e-3 * rng.NormFloat64() }
	for name, c := range map[string]struct {
		want  int
		point func(i int) (x, y float64)
	}{
		"a curve":             {1, func(int) (x, y float64) { s := u(); return s, s * s }},
		"a square":            {1, func(int) (x, y float64) { return u(), u() }},
		"clumps on one curve": {1, func(i int) (x, y float64) { s := float64(i%6) / 5; return s + noise(), s*s*s*s + noise() }},
		"loose clumps":        {1, func(i int) (x, y float64) { return float64(i%8) + 100*noise(), 100 * noise() }},
		"far segments":        {5, func(i int) (x, y float64) { return u(), float64(i % 5 * 4) }},
		"two clumps":          {2, func(i int) (x, y float64) { return float64(i%2) + noise(), noise() }},
		"unequal gaps":        {4, func(i int) (x, y float64) { return u(), []float64{0, 0.5, 3, 4}[i%4] }},
		"two rows of clumps":  {2, func(i int) (x, y float64) { return float64(i%12)/11 + noise(), float64(i/12%2)/2 + noise() }},
		"strays in the gap": {2, func(i int) (x, y float64) {
			if i < 6 {
				return 0.5, float64(i+1) / 7
			}
			return u(), float64(i % 2)
		}},
	} {
		if got := slices.Max(Pieces(plane(360, c.point), 0)) + 1; got != c.want {
			t.Errorf("%s: %d pieces, want %d", name, got, c.want)
		}
	}
	if got := slices.Max(Pieces(plane(100, func(int) (x, y float64) { return u(), 0 }), 3)) + 1; got != 3 {
		t.Errorf("asked for 3 pieces, got %d", got)
	}
}

func TestUnrollMeasuresAlongASpiral(t *testing.T) {
	arcs := make([]float64, 120)
	unrolled, err := Unroll(plane(120, func(i int) (x, y float64) {
		angle := float64(i) / 12
		radius := math.Exp(0.15 * angle)
		arcs[i] = radius * math.Hypot(1, 1/0.15)
		return radius * math.Cos(angle), radius * math.Sin(angle)
	}), 1)
	if err != nil {
		t.Fatal(err)
	}
	if _, slope := stat.LinearRegression(arcs, unrolled.Data, nil, false); math.Abs(math.Abs(slope)-1) > 0.01 {
		t.Errorf("the coordinate changes by %v for a unit of arc", slope)
	}
}

func TestEmbeddingALinearKernelKeepsDistances(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	rows, kernel := plane(30, func(int) (x, y float64) { return 3 + rng.Float64(), rng.Float64() }), simd.New[float64](30, 30)
	simd.Mul(kernel, rows, rows.T())
	e, err := Embed(kernel.Slice(0, 20, 0, 20).Clone(), 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	placed := e.Place(kernel.Slice(20, 30, 0, 20).Clone())
	for i := range 10 {
		got, want := simd.SquaredDistance(placed.Row(i), e.Scores.Row(i)), simd.SquaredDistance(rows.Row(20+i), rows.Row(i))
		if math.Abs(got-want) > 1e-9 {
			t.Errorf("pair %d: %v, want %v", i, got, want)
		}
	}
}

func TestFoldsKeepRunsWhole(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	runs := make([]int, 80)
	rows := plane(80, func(i int) (x, y float64) { runs[i] = 100 - i%8; return float64(i % 8), 3 * rng.Float64() })
	folds := Folds(rows, runs, 4)
	if !slices.Equal(folds[8:], folds[:72]) || slices.Max(folds) != 3 {
		t.Errorf("folds: %v", folds)
	}
}
