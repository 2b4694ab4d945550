package sdk

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

func TestFeaturesAreUncorrelatedAndSpanAUnit(t *testing.T) {
	const n = 2000
	m, err := Load("", LoadSettings{})
	if err != nil {
		t.Fatal(err)
	}
	f, dim := m.features()
	rng, z, scores := rand.New(rand.NewPCG(7, 7)), make([]float64, n*m.LatentDim()), simd.New[float64](n, dim)
	for i := range z {
		z[i] = rng.Float64()
	}
	f(scores.Data, z)
	moments := simd.New[float64](dim, dim)
	simd.MulAdd(moments, 25.0/n, scores.T(), scores)
	for i := range m.LatentDim() / 2 {
		moments.Row(i)[i]--
		for j, v := range moments.Row(i) {
			if math.Abs(v) > 0.3 {
				t.Errorf("the moment %d, %d of five times the scores is %v off the identity", i, j, v)
			}
		}
	}
}

func TestScoresIgnoreUnitsAndFlatDirections(t *testing.T) {
	designs := simd.View(4, 3, []float64{-2, 0, 7, 2, 0, 7, 0, -1000, 7, 0, 1000, 7})
	mean, axes := scoreAxes(designs, []float64{1, 1000, 1}, 3)
	if axes.Cols != 2 || mean[2] != 7 {
		t.Fatalf("got %d axes about %v, want 2", axes.Cols, mean)
	}
	// The deviations are 2 √(2/3) and 1000 √(2/3), and the first column leads once the units are applied.
	want := 1 / (5 * math.Sqrt(2.0/3))
	if first, second := 2*axes.At(0, 0), 1000*axes.At(1, 1); math.Abs(first-want)+math.Abs(second-want) > 1e-12 {
		t.Errorf("scores %v and %v, want %v", first, second, want)
	}
}
