package nn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

func random(rng *rand.Rand, rows, cols int) simd.Matrix[float64] {
	m := simd.New[float64](rows, cols)
	for i := range m.Data {
		m.Data[i] = rng.NormFloat64()
	}
	return m
}

func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	for _, l := range []Layout{{[]int{3, 7, 5, 4}, SiLU}, {[]int{3, 8, 4}, ELU}, {[]int{3, 4}, SiLU}} {
		rng := rand.New(rand.NewPCG(1, 1))
		net, grad := View(l, random(rng, 1, l.Size()).Data), View(l, make([]float64, l.Size()))
		in, weights, out, dIn := random(rng, 2, 3), random(rng, 2, 4), random(rng, 2, 4), random(rng, 2, 3)
		var p Pass[float64]
		loss := func() float64 {
			p.Forward(net, out, in)
			return simd.Dot(out.Data, weights.Data)
		}
		loss()
		p.Backward(grad, dIn, weights)
		for _, pair := range [][2][]float64{{net.Params, grad.Params}, {in.Data, dIn.Data}} {
			for i, v := range pair[0] {
				pair[0][i] = v + 1e-6
				above := loss()
				pair[0][i] = v - 1e-6
				want := (above - loss()) / 2e-6
				if pair[0][i] = v; math.Abs(pair[1][i]-want) > 1e-6 {
					t.Errorf("%v: derivative %d is %v, want %v", l, i, pair[1][i], want)
				}
			}
		}

		directions := random(rng, 2, 3)
		p.Forward(net, out.Band(0, 1), in.Band(0, 1))
		p.Tangent(out, directions)
		for i := range 2 {
			if got, want := simd.Dot(out.Row(i), weights.Row(0)), simd.Dot(directions.Row(i), dIn.Row(0)); math.Abs(got-want) > 1e-10 {
				t.Errorf("%v: the tangent gives %v and the gradient %v", l, got, want)
			}
		}
	}
}

func TestStoreAndRestore(t *testing.T) {
	l, set := Layout{[]int{3, 5, 2}, ELU}, tensor.Set{}
	net := View(l, random(rand.New(rand.NewPCG(1, 1)), 1, l.Size()).Data)
	Store(set, "n.", net)
	if got, err := Restore(set, "n.", l); err != nil || !cmp.Equal(got.Params, net.Params) {
		t.Error("the network changed:", err)
	}
	for _, bad := range []Layout{{}, {[]int{3, 6, 2}, ELU}, {[]int{-1, 5, 2}, ELU}, {l.Widths, "tanh"}} {
		if _, err := Restore(set, "n.", bad); err == nil {
			t.Errorf("%v was restored", bad)
		}
	}
}
