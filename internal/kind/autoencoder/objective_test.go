package autoencoder

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

func TestGradientMatchesDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func(rows, cols int) kind.Matrix {
		m := simd.New[float64](rows, cols)
		for i := range m.Data {
			m.Data[i] = rng.NormFloat64()
		}
		return m
	}
	l := layouts{nn.Layout{Widths: []int{3, 4, 4, 2}, Activation: nn.ELU}, nn.Layout{Widths: []int{2, 4, 4, 3}, Activation: nn.ELU}}
	for _, anchors := range []kind.Matrix{{}, random(block+9, 2)} {
		o := &objective{layouts: l, rows: random(block+9, 3), anchors: anchors, decay: 0.01, threads: 1}
		params, grad := random(1, l.size()).Data, make([]float64, l.size())
		want := fd.Gradient(nil, func(x []float64) float64 { return o.evaluate(grad, x) }, params, &fd.Settings{Formula: fd.Central})
		o.evaluate(grad, params)
		for i := range grad {
			if math.Abs(grad[i]-want[i]) > 1e-6 {
				t.Fatalf("%d anchors, parameter %d: %v, want %v", anchors.Rows, i, grad[i], want[i])
			}
		}
	}
}
