package sinkhorn

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/internal/simd"
)

var costs = []string{"squared", "l2", "l1"}

func random(seed uint64, n, width int) Cloud {
	rng, c := rand.New(rand.NewPCG(seed, 0)), Cloud{Points: make([]float64, n*width), Width: width}
	for i := range c.Points {
		c.Points[i] = rng.Float64()
	}
	return c
}

func weighted(seed uint64, n, width int) Cloud {
	c := random(seed, n, width)
	c.Weights = random(seed+100, n, 1).Points
	return c
}

func line(points ...float64) Cloud { return Cloud{Points: points, Width: 1} }

func value(t *testing.T, x, y Cloud, s Settings) float64 {
	t.Helper()
	r, err := Divergence(t.Context(), x, y, s)
	if err != nil || !r.Converged {
		t.Fatalf("%+v: %+v, %v", s, r, err)
	}
	return r.Value
}

func expect(t *testing.T, what any, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%+v: got %.12g, want %.12g", what, got, want)
	}
}

func TestMovedCloudAtAnyRegularization(t *testing.T) {
	x, y := weighted(1, 80, 3), weighted(1, 80, 3)
	simd.Affine(y.Points, 1, y.Points, 2)
	for _, epsilon := range []float64{1e300, 1e9, 1e3, 1, 0.1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-12, 1e-300} {
		s := Settings{Regularization: epsilon}
		expect(t, s, value(t, line(0, 1), line(10, 11), s), 100, 1e-5)
		expect(t, s, value(t, x, y, s), 12, 1e-6)
	}
}

// On a line, exact transport matches the points in their order.
func TestSmallRegularizationGivesExactTransport(t *testing.T) {
	x, y := random(1, 90, 1), random(2, 30, 1)
	from, to := slices.Sorted(slices.Values(x.Points)), slices.Sorted(slices.Values(y.Points))
	for cost, power := range map[string]float64{"squared": 2, "l2": 1, "l1": 1} {
		want := 0.0
		for i, v := range from {
			want += math.Pow(math.Abs(v-to[i/3]), power) / 90
		}
		expect(t, cost, value(t, x, y, Settings{Cost: cost, Regularization: 1e-9}), want, 1e-8)
	}
}

// From one point there is one plan. Within two points at cost c, OT = -ε ln((1 + exp(-c/ε)) / 2).
func TestClosedForm(t *testing.T) {
	x, y := Cloud{Points: []float64{0, 0}, Width: 2}, Cloud{Points: []float64{3, 4, -3, -4}, Width: 2}
	for cost, c := range map[string][2]float64{"squared": {25, 100}, "l2": {5, 10}, "l1": {7, 14}} {
		want := c[0] + 15*math.Log((1+math.Exp(-c[1]/30))/2)
		expect(t, cost, value(t, x, y, Settings{Cost: cost, Regularization: 30}), want, 1e-12)
	}
}

func TestWeightsCountAsCopies(t *testing.T) {
	x, y := line(0, 1, 1e9, 3), random(1, 5, 1)
	x.Weights = []float64{2e300, 1e300, 0, 1e300}
	expect(t, "weights", value(t, x, y, Settings{}), value(t, line(0, 0, 1, 3), y, Settings{}), 1e-10)
}

func TestEqualClouds(t *testing.T) {
	x, shape := random(1, 40, 6), random(2, 1, 6).Points
	turned := Cloud{Points: slices.Concat(x.Points[60:], x.Points[:60]), Width: 6}
	same := func(n int) Cloud { return Cloud{Points: slices.Repeat(shape, n), Width: 6} }
	for _, cost := range costs {
		for _, pair := range [][2]Cloud{{x, x}, {x, turned}, {same(32), same(32)}, {same(32), same(5)}} {
			dx := slices.Clone(pair[0].Points)
			r, err := Gradient(t.Context(), dx, nil, pair[0], pair[1], Settings{Cost: cost})
			if err != nil || !r.Converged || !(r.Value < 1e-10) || !(simd.Dot(dx, dx) < 1e-12) {
				t.Errorf("%s: %+v, %v, squared gradient %v", cost, r, err, simd.Dot(dx, dx))
			}
		}
	}
}

// So far apart and so little moved, each point goes to its own copy.
func TestNoisyCopy(t *testing.T) {
	x, y := random(1, 50, 160), random(2, 50, 160)
	simd.Combine(y.Points, 1, x.Points, 1e-3, y.Points, -5e-4)
	want := simd.SquaredDistance(x.Points, y.Points) / 50
	expect(t, "x to y", value(t, x, y, Settings{}), want, 1e-12)
	expect(t, "y to x", value(t, y, x, Settings{}), want, 1e-12)
	expect(t, "l1", value(t, x, y, Settings{Cost: "l1"}), simd.Manhattan(x.Points, y.Points)/50, 1e-12)
	for _, cost := range costs {
		s := Settings{Cost: cost, Regularization: 5}
		there, back := value(t, x, y, s), value(t, y, x, s)
		if expect(t, s, there, back, 1e-10); there <= 0 {
			t.Errorf("%s: %v", cost, there)
		}
	}
}

// checkGradient compares with central differences of f, which reads the points.
func checkGradient(t *testing.T, what any, gradient, points []float64, f func() float64) {
	t.Helper()
	const h = 1e-6
	for i := 0; i < len(points); i += 4 {
		points[i] += h
		up := f()
		points[i] -= 2 * h
		down := f()
		points[i] += h
		expect(t, what, gradient[i], (up-down)/(2*h), 1e-7)
	}
}

func TestGradient(t *testing.T) {
	x, y := weighted(1, 11, 3), weighted(2, 7, 3)
	x.Weights[4] = 0
	for _, cost := range costs {
		s := Settings{Cost: cost, Tolerance: 1e-11}
		dx, dy := make([]float64, 33), make([]float64, 21)
		if _, err := Gradient(t.Context(), dx, dy, x, y, s); err != nil {
			t.Fatal(err)
		}
		checkGradient(t, s, dx, x.Points, func() float64 { return value(t, x, y, s) })
		checkGradient(t, s, dy, y.Points, func() float64 { return value(t, x, y, s) })
	}
}

func TestDependency(t *testing.T) {
	measure := func(dx []float64, x, codes Cloud) float64 {
		r, err := Dependency(t.Context(), dx, x, codes, Settings{Tolerance: 1e-11})
		if err != nil || !r.Converged {
			t.Fatal(r, err)
		}
		return r.Value
	}
	codes := random(1, 200, 1)
	if tied, free := measure(nil, codes, codes), measure(nil, random(2, 200, 1), codes); tied < 10*free {
		t.Errorf("%v if dependent, %v if not", tied, free)
	}
	x, codes, dx := random(3, 9, 3), random(4, 9, 2), make([]float64, 27)
	measure(dx, x, codes)
	checkGradient(t, "dependency", dx, x.Points, func() float64 { return measure(nil, x, codes) })
	if _, err := Dependency(t.Context(), nil, x, random(4, 8, 2), Settings{}); err == nil {
		t.Error("no error for unpaired rows")
	}
}

func TestTooFewIterations(t *testing.T) {
	for _, limit := range []int{1, 2, 5, 30} {
		r, err := Divergence(t.Context(), random(1, 50, 2), random(2, 60, 2), Settings{Regularization: 1e-4, Iterations: limit})
		if err != nil || r.Converged || !(r.Misplaced > 1e-6) || math.IsNaN(r.Value) || r.Iterations > 3*limit+1 {
			t.Errorf("%d iterations: %+v, %v", limit, r, err)
		}
	}
}

func TestThreadsDoNotChangeBits(t *testing.T) {
	x, y := random(1, 300, 2), random(2, 450, 2)
	expect(t, "threads", value(t, x, y, Settings{Threads: 1}), value(t, x, y, Settings{Threads: 2}), 0)
}

func TestRefusals(t *testing.T) {
	for want, x := range map[string]Cloud{
		"x has no points":         {},
		"row 1 of x has 1 values": {Points: []float64{1, 2, 3}, Width: 2},
		"row 1, column 0 of x":    line(1, math.NaN()),
		"those of y have 1":       random(1, 3, 2),
		"1 weights for 2 points":  {[]float64{1, 2}, 1, []float64{1}},
		"weight 1 of x":           {[]float64{1, 2}, 1, []float64{1, -1}},
		"all weights of x are 0":  {[]float64{1, 2}, 1, []float64{0, 0}},
		"the limit is":            random(1, MaxPoints+1, 1),
	} {
		if _, err := Divergence(t.Context(), x, line(0), Settings{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Divergence(t.Context(), line(1), line(0), Settings{Regularization: -1}); err == nil {
		t.Error("no error for a negative regularization")
	}
	if _, err := Gradient(t.Context(), make([]float64, 2), nil, line(1), line(0), Settings{}); err == nil {
		t.Error("no error for a gradient of the wrong length")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Divergence(ctx, line(1), line(0), Settings{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}
