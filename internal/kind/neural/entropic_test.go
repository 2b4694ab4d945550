package neural

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

func TestBezierLossGradient(t *testing.T) {
	e := Entropic{Blur: 0.5, Dependency: 0.7, batch: 9, iterations: 300, stratified: 1} // only a converged plan gives the exact gradient
	_, nets, terms, err := bezierLoss[float64](e, testJob(sections(30)))
	if err != nil {
		t.Fatal(err)
	}
	checkGradient(t, nets, terms[0])
}

func TestClearanceGradient(t *testing.T) {
	const h = 1e-7
	c, xy, rng := clearance[float64]{centre: sections(1).Data, chord: 1}, sections(1).Data, rand.New(rand.NewPCG(1, 2))
	grad, unused := make([]float64, len(xy)), make([]float64, len(xy))
	if sum := c.faults(grad, xy, 1); sum != 0 {
		t.Fatalf("a sound section has faults of %v", sum)
	}
	for i := range xy { // far enough to cross and to turn back
		xy[i] += []float64{0.003, 0.02}[i%2] * rng.NormFloat64()
	}
	if sum := c.faults(grad, xy, 1); sum < 0.1 {
		t.Fatalf("a ragged section has faults of %v", sum)
	}
	for i, was := range xy {
		xy[i] = was + h
		above := c.faults(unused, xy, 1)
		xy[i] = was - h
		want := (above - c.faults(unused, xy, 1)) / (2 * h)
		if xy[i] = was; !(math.Abs(grad[i]-want) <= 1e-5*(1+math.Abs(want))) {
			t.Fatalf("number %d: the gradient is %v, and differences give %v", i, grad[i], want)
		}
	}
}

func TestTrainingThatDivergesIsAnError(t *testing.T) {
	e := Rows
	e.Steps, e.Rate = 20, 1e30
	for _, train := range []func(context.Context, kind.Job) (kind.Map, error){e.TrainRows, e.TrainBezier} {
		if m, err := train(t.Context(), testJob(sections(10))); m != nil || err == nil || !strings.Contains(err.Error(), "diverged") {
			t.Errorf("got the model %T and the error %v", m, err)
		}
	}
}

func TestRestoreBezierRefusesWhatDoesNotFit(t *testing.T) {
	job := testJob(sections(10))
	job.Steps = 1
	m, err := Bezier.TrainBezier(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		points, columns int
		sound           bool
	}{{193, 64, true}, {3, 64, false}, {1e9, 64, false}, {193, 63, false}, {193, 2, false}, {193, 0, false}, {193, 86, false}} {
		set := tensor.Set{}
		params := strings.Replace(string(m.Store(set, "").Params), `"points":193`, fmt.Sprint(`"points":`, c.points), 1)
		set["frame"] = tensor.Of(make([]float64, 2*c.columns), 2, c.columns)
		if _, err := RestoreBezier([]byte(params), nil, set, ""); (err == nil) != c.sound {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func testJob(rows kind.Matrix) kind.Job {
	return kind.Job{Rows: rows, LatentDim: 4, CodeDim: 2, Threads: 1, Progress: func(int, int) {}, Record: func(float64) {}}
}

// Three control points with weights 1, 1/√2, 1 draw a quarter of a circle, whatever the parameters.
func TestCurveLayerDrawsACircle(t *testing.T) {
	const points = 30
	input := func(weight float64) float64 { return math.Log(math.Expm1(weight - leastWeight)) }
	frame := simd.View(2, 6, []float64{1, 1, 0, 0, 1, 0, 1, 1, 1, 1, 1, 2})
	raw := simd.View(1, 11, []float64{0, 0, 0, 0, 0, 0.5, input(1), input(math.Sqrt(0.5)), input(1), rand.New(rand.NewPCG(1, 1)).Float64(), -2})
	x := simd.New[float64](1, 2*points)
	newCurveLayer[float64](frame, 2, points).Forward(x, raw)
	before := -1.0
	for j := range points {
		radius, angle := math.Hypot(x.Data[2*j], x.Data[2*j+1]), math.Atan2(x.Data[2*j+1], x.Data[2*j])
		if math.Abs(radius-1) > 1e-12 || angle <= before || j == 0 && angle > 1e-12 {
			t.Fatalf("point %d has the radius %v and the angle %v", j, radius, angle)
		}
		before = angle
	}
	if math.Abs(before-math.Pi/2) > 1e-12 {
		t.Errorf("the arc ends at the angle %v", before)
	}
}

func TestNarrowingKeepsTheOutputs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for outputs, want := range map[int]int{5: 5, 30: 6 + 1 + 3} {
		net := newNetworks[float64](nn.Layout{Widths: []int{3, 6, 6, outputs}, Activation: nn.SiLU})[0]
		uniform(net.Params, rng)
		narrow, basis := narrowed(net)
		in, whole, part := simd.New[float64](4, 3), simd.New[float64](4, outputs), simd.New[float64](4, want)
		uniform(in.Data, rng)
		new(nn.Pass[float64]).Forward(net, whole, in)
		new(nn.Pass[float64]).Forward(narrow, part, in)
		if simd.MulAdd(whole, -1, part, basis); simd.Dot(whole.Data, whole.Data) > 1e-22 {
			t.Errorf("%d outputs differ by %v", outputs, whole.Data)
		}
	}
}
