package gp

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

// sample returns f at random points, centred on the best of them.
func sample(n, dim int, seed uint64, f func(x []float64) float64) Data {
	rng := rand.New(rand.NewPCG(seed, 0))
	data := Data{X: simd.New[float64](n, dim)}
	for i := range data.X.Data {
		data.X.Data[i] = rng.Float64()
	}
	for i := range n {
		data.Y = append(data.Y, f(data.X.Row(i)))
	}
	data.Pivot = slices.Min(data.Y)
	data.Centre = data.X.Row(slices.Index(data.Y, data.Pivot))
	return data
}

func wavy(x []float64) float64 { return math.Exp(math.Sin(4*x[0]+2*x[1]) + x[len(x)-1]) }

func mustFit(t *testing.T, data Data) *Model {
	t.Helper()
	m, err := Fit(data, make([]float64, StateSize(data.X.Cols)), 100)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func predict(m *Model, x []float64) (mean, deviation float64) {
	out := make([]float64, 2)
	m.Predict(out[:1], out[1:], simd.View(1, len(x), x))
	return out[0], out[1]
}

func checkGradient(t *testing.T, name string, grad, x []float64, f func([]float64) float64) {
	t.Helper()
	const h = 1e-5
	for i := range x {
		up, down := slices.Clone(x), slices.Clone(x)
		up[i], down[i] = x[i]+h, x[i]-h
		if want := (f(up) - f(down)) / (2 * h); !(math.Abs(grad[i]-want) < 1e-4*(1+math.Abs(want))) {
			t.Errorf("%s, %d of %d: got %v, differences give %v", name, i, len(x), grad[i], want)
		}
	}
}

func TestLikelihoodGradient(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, dim := range []int{2, 5, 17} {
		data := sample(25, dim, 1, wavy)
		if dim == 5 {
			data.Pivot = 1.5 // as for a constraint, with outputs on both sides
		}
		l, state := newLikelihood(data), make([]float64, StateSize(dim))
		for i := range state {
			state[i] = rng.NormFloat64() / 2
		}
		grad := make([]float64, len(state))
		l.cost(grad, state)
		checkGradient(t, "cost", grad, state, func(s []float64) float64 { return l.cost(slices.Clone(s), s) })
	}
}

func TestPredictionGradient(t *testing.T) {
	m, x := mustFit(t, sample(15, 4, 2, wavy)), []float64{0.3, 0.9, 0.5, 0.2}
	byMean, byDeviation := make([]float64, 4), make([]float64, 4)
	mean, deviation := m.Gradient(byMean, byDeviation, x)
	if a, b := predict(m, x); math.Abs(a-mean)+math.Abs(b-deviation) > 1e-8 {
		t.Errorf("Gradient gives %v ± %v, and Predict %v ± %v", mean, deviation, a, b)
	}
	checkGradient(t, "mean", byMean, x, func(x []float64) float64 { v, _ := predict(m, x); return v })
	checkGradient(t, "deviation", byDeviation, x, func(x []float64) float64 { _, v := predict(m, x); return v })
}

func TestNewPointsFallWithinTheirUncertainty(t *testing.T) {
	m, test := mustFit(t, sample(60, 3, 3, wavy)), sample(200, 3, 4, wavy)
	within, squares := 0, 0.0
	for i, y := range test.Y {
		mean, deviation := predict(m, test.X.Row(i))
		miss := m.Warp.Invert(mean) - y
		squares += miss * miss
		if math.Abs(m.Warp.Apply(y)-mean) < 3*deviation {
			within++
		}
	}
	if rms := math.Sqrt(squares / 200); rms > 0.05 || within < 180 {
		t.Errorf("error %v, and %d of 200 within three deviations", rms, within)
	}
}

func TestNoiseIsInferred(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	m := mustFit(t, sample(120, 2, 5, func(x []float64) float64 { return math.Sin(5*x[0]) + x[1] + 0.1*rng.NormFloat64() }))
	if got := m.Warp.Invert(m.Warp.Apply(0.5)+math.Sqrt(m.Noise())) - 0.5; got < 0.07 || got > 0.14 {
		t.Errorf("noise %v, want about 0.1", got)
	}
}

func TestWarpIsIncreasingAndInverts(t *testing.T) {
	for _, power := range []float64{-1, -1e-9, 0, 0.5, 1, 2} {
		w, last := Warp{pivot: 3, scale: 2, power: power, reach: 10}, math.Inf(-1)
		for y := -60.0; y < 60; y += 0.5 {
			z := w.Apply(y)
			if back := w.Invert(z); z <= last || math.Abs(back-y) > 1e-9 {
				t.Fatalf("power %v: %v gives %v after %v, and comes back as %v", power, y, z, last, back)
			}
			last = z
		}
	}
}
