package neural

import (
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/transport"
)

// divergence is the part of the Sinkhorn divergence that depends on the moving
// cloud a, OT(a, b) - OT(a, a) / 2, under the cost sqrt(|x - y|² + 1e-6). Its
// gradient holds each plan fixed and differentiates the cost alone.
type divergence[T simd.Float] struct {
	blur       T
	iterations int
	// apart forbids a point of a to be matched with itself. Batches lie sparse in
	// many dimensions, so otherwise nothing opposes the pull of b, and a shrinks.
	apart bool

	solver     transport.Solver[T]
	cost, plan simd.Matrix[T]
	norms      simd.Matrix[T]
}

// add adds weight times the gradient to da, and returns weight times the value if asked to measure.
func (d *divergence[T]) add(da, a, b simd.Matrix[T], weight T, measure bool) float64 {
	d.distances(a, b)
	d.solver.Plan(d.plan, d.cost, d.blur, d.iterations)
	value := d.value(measure)
	d.pull(da, a, b, weight)
	d.distances(a, a)
	if d.apart {
		for i := range a.Rows {
			d.cost.Row(i)[i] = 1e3
		}
		d.solver.Plan(d.plan, d.cost, d.blur, d.iterations)
	} else {
		d.solver.SelfPlan(d.plan, d.cost, d.blur, d.iterations/2)
	}
	value -= d.value(measure) / 2
	d.pull(da, a, a, -weight)
	return float64(weight) * value
}

func (d *divergence[T]) distances(a, b simd.Matrix[T]) {
	cost, norms := nn.Resize(&d.cost, a.Rows, b.Rows), nn.Resize(&d.norms, 1, b.Rows).Data
	nn.Resize(&d.plan, a.Rows, b.Rows)
	for j := range norms {
		norms[j] = simd.Dot(b.Row(j), b.Row(j)) + 1e-6
	}
	for i := range a.Rows {
		simd.Affine(cost.Row(i), 1, norms, simd.Dot(a.Row(i), a.Row(i)))
	}
	simd.MulAdd(cost, -2, a, b.T())
	simd.Sqrt(cost.Data, cost.Data, 1e-6)
}

// value returns the sum of plan (cost + blur ln(n m plan)), for a plan of n by m.
func (d *divergence[T]) value(measure bool) float64 {
	if !measure {
		return 0
	}
	logs := make([]T, len(d.plan.Data))
	simd.Affine(logs, T(len(logs)), d.plan.Data, 1e-30)
	simd.Log(logs, logs)
	return float64(simd.Dot(d.plan.Data, d.cost.Data) + d.blur*simd.Dot(d.plan.Data, logs))
}

// pull adds to row i of da the sum over j of weight plan[i,j] (a[i] - b[j]) / cost[i,j]. It overwrites the plan.
func (d *divergence[T]) pull(da, a, b simd.Matrix[T], weight T) {
	simd.Quot(d.plan.Data, d.plan.Data, d.cost.Data)
	simd.MulAdd(da, -weight, d.plan, b)
	for i := range a.Rows {
		simd.Axpy(da.Row(i), weight*simd.Sum(d.plan.Row(i)), a.Row(i))
	}
}
