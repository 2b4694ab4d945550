package neural

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
)

func TestBezierLossGradient(t *testing.T) {
	e := Bezier
	e.Width, e.Batch, e.Iter, e.Blur, e.Gain = 8, 9, 300, 0.5, 1 // only a converged plan gives the exact gradient
	_, nets, terms, err := bezierLoss[float64](e, kind.Job{Rows: sections(30), LatentDim: 4, CodeDim: 2})
	if err != nil {
		t.Fatal(err)
	}
	checkGradient(t, nets, terms[0])
}

// Three control points with weights 1, 1/√2, 1 draw a quarter of a circle, whatever the parameters.
func TestCurveLayerDrawsACircle(t *testing.T) {
	const points = 30
	input := func(weight float64) float64 { return math.Log(math.Expm1(weight - leastWeight)) }
	frame := simd.View(2, 6, []float64{1, 1, 0, 0, 1, 0, 1, 1, 1, 1, 1, 2})
	raw := simd.View(1, 11, []float64{0, 0, 0, 0, 0, 0.5, input(1), input(math.Sqrt(0.5)), input(1), rand.New(rand.NewPCG(1, 1)).Float64(), -2})
	x := simd.New[float64](1, 2*points)
	newCurveLayer[float64](frame, 2, points).forward(x, raw)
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
