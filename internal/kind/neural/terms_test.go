package neural

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
)

// sections returns airfoils of a family with three parameters.
func sections(n int) kind.Matrix {
	rng, rows := rand.New(rand.NewPCG(3, 4)), simd.New[float64](n, 2*kind.Points)
	for i := range n {
		camber, skew, thickness := 0.2*rng.Float64(), rng.Float64(), 0.1+0.15*rng.Float64()
		for j, s := range kind.Stations(kind.Points) {
			y := camber*s.X*(1-s.X)*(1+skew*s.X) + s.Side()*thickness*math.Sqrt(s.X)*(1-s.X)
			copy(rows.Row(i)[2*j:], []float64{s.X, y})
		}
	}
	return rows
}

// checkGradient compares a term's gradient with central differences of its
// value, along a random direction in each matrix of weights.
func checkGradient(t *testing.T, nets networks[float64], loss term[float64]) {
	t.Helper()
	value := func(grad networks[float64]) float64 { return loss.Add(grad, rand.New(rand.NewPCG(5, 6)), true) }
	grad, rng, moved := nets.zeros(), rand.New(rand.NewPCG(7, 8)), false
	value(grad)
	for b, block := range nets.blocks() {
		const h = 1e-6
		direction := make([]float64, len(block.Data))
		for i := range direction {
			direction[i] = rng.NormFloat64()
		}
		simd.Axpy(block.Data, h, direction)
		above := value(nets.zeros())
		simd.Axpy(block.Data, -2*h, direction)
		want := (above - value(nets.zeros())) / (2 * h)
		simd.Axpy(block.Data, h, direction)
		if got := simd.Dot(grad.blocks()[b].Data, direction); !(math.Abs(got-want) <= 1e-5*(1+math.Abs(want))) {
			t.Errorf("%T, matrix %d: the gradient gives %v, and differences give %v", loss, b, got, want)
		}
		moved = moved || want != 0
	}
	if !moved {
		t.Errorf("%T does not depend on the weights", loss)
	}
}

func TestSectionLossGradient(t *testing.T) {
	space, err := newSectionSpace(sections(40), 8, 6, 1)
	if err != nil {
		t.Fatal(err)
	}
	nets, terms := sectionLoss[float64](space, 3, 0.5, rand.New(rand.NewPCG(1, 2)))
	converged := divergence[float64]{blur: 0.5, iterations: 400, apart: true} // only then is a fixed plan's gradient exact
	for _, loss := range terms {
		switch loss := loss.(type) {
		case *matching[float64]:
			loss.batch, loss.divergence = 12, converged
		case *reconstruction[float64]:
			loss.batch, loss.ordered, loss.divergence = 12, 5, converged
		}
		checkGradient(t, nets, loss)
	}
}
