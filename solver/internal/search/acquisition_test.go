package search

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLogarithmsOfTheNormal(t *testing.T) {
	for _, level := range []float64{-300, -20.01, -19.99, -5, 0, 3, 12} {
		// Both integrals over x = level - s, with the density at the level taken out.
		chance, gain, h := 0.0, 0.0, 1e-3/max(1, -level)
		for s := h / 2; s < 30000*h; s += h {
			density := h * math.Exp(level*s-s*s/2)
			chance, gain = chance+density, gain+s*density
		}
		if got, want := logCDF(level), logPDF(level)+math.Log(chance); math.Abs(got-want) > 1e-5 {
			t.Errorf("logCDF(%v) = %v, want %v", level, got, want)
		}
		if got, want := (normal{1, 2}).logImprovement(1+2*level), logPDF(level)+math.Log(2*gain); math.Abs(got-want) > 1e-5 {
			t.Errorf("logImprovement at %v = %v, want %v", level, got, want)
		}
	}
}

func hypervolume(points [][2]float64, reference [2]float64) (area float64) {
	points = slices.Clone(points)
	slices.SortFunc(points, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	for _, p := range points {
		if p[0] < reference[0] && p[1] < reference[1] {
			area, reference[1] = area+(reference[0]-p[0])*(reference[1]-p[1]), p[1]
		}
	}
	return area
}

func TestClosedFormsAgainstSampling(t *testing.T) {
	const n = 100_000
	rng := rand.New(rand.NewPCG(1, 1))
	a, b := normal{0.5, 0.3}, normal{0.4, 0.2}
	front, reference := [][2]float64{{0.1, 0.9}, {0.4, 0.5}, {0.8, 0.2}}, [2]float64{1, 1.2}
	gain, first, second := -hypervolume(front, reference), 0.0, 0.0
	for range n {
		x, y := a.mean+a.deviation*rng.NormFloat64(), b.mean+b.deviation*rng.NormFloat64()
		gain += hypervolume(append(front, [2]float64{x, y}), reference) / n
		first, second = first+max(x, y)/n, second+max(x, y)*max(x, y)/n
	}
	if got := math.Exp(logHypervolumeImprovement(a, b, front, reference)); math.Abs(got/gain-1) > 0.02 {
		t.Errorf("hypervolume improvement %v, sampled %v", got, gain)
	}
	if got, want := greater(a, b), math.Sqrt(second-first*first); math.Abs(got.mean-first)+math.Abs(got.deviation-want) > 0.003 {
		t.Errorf("the greater is %v, sampled %v ± %v", got, first, want)
	}
}

// The whole chain: features, a ratio, a constraint, failures and a broken limit.
func TestClimbGradient(t *testing.T) {
	p := &Problem{
		Gain: Gains["logei"],
		Dim:  2, Outputs: 3, Objectives: []Goal{{Terms: []Term{{-1, 0, 0, 1}}}}, Constraints: []Goal{output(2)},
		FeatureDim: 3, Features: each(2, func(u []float64) []float64 { return []float64{u[0], u[1] * u[1], math.Sin(u[0] + u[1])} }),
		LimitCount: 1, Limits: each(2, func(u []float64) []float64 { return []float64{u[0]*u[1] - 0.2} }),
	}
	var h History
	points := wholeBox(2).sample(9, rand.New(rand.NewPCG(2, 2)))
	for i := range points.Rows {
		u := points.Row(i)
		h.Points, h.Outputs = append(h.Points, u), append(h.Outputs, []float64{math.Sin(9 * u[0]), 2 + math.Cos(7*u[1]), math.Sin(8*u[0]*u[1]) - 0.8})
	}
	h.Outputs[3] = nil
	s := newStanding(p, h)
	e, _, err := fit(p, h, s, s.order[0], 100, nil)
	if err != nil {
		t.Fatal(err)
	}
	cost := newClimb(newAcquisition(e, h, s), h.Points[s.order[0]], 1).cost(wholeBox(2), []float64{0.1, 0, 0.2, 0})
	for _, u := range [][]float64{{0.2, 0.3}, {0.45, 0.46}} {
		grad := make([]float64, 2)
		cost(grad, u)
		for j := range u {
			up, down := slices.Clone(u), slices.Clone(u)
			up[j], down[j] = u[j]+1e-5, u[j]-1e-5
			if want := (cost(make([]float64, 2), up) - cost(make([]float64, 2), down)) / 2e-5; !(math.Abs(grad[j]-want) < 1e-3*(1+math.Abs(want))) {
				t.Errorf("at %v, variable %d: got %v, differences give %v", u, j, grad[j], want)
			}
		}
	}
}
