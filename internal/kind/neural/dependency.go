package neural

import (
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// dependency rewards the Sinkhorn dependency measure: the divergence
//
//	OT(p, q) - OT(p, p) / 2 - OT(q, q) / 2
//
// between the pairs p of each generated design with its own code, and the pairs
// q with the next design's code. The cost of a pair is the distance between the
// designs plus codeCost times that between the codes.
type dependency[T simd.Float] struct {
	codeDim          int
	weight, codeCost T
	designs          *divergence[T] // has just measured the batch, so its cost holds the distances within it
	pairs            divergence[T]

	codes, between, sum simd.Matrix[T]
}

func (d *dependency[T]) add(b Batch[T]) (value float64) {
	n, pairs := b.Z.Rows, &d.pairs
	codes := nn.Resize(&d.codes, n+1, d.codeDim)
	for i := range n + 1 {
		simd.Affine(codes.Row(i), d.codeCost, b.Z.Row(i % n)[:d.codeDim], -d.codeCost/2)
		d.designs.cost.Row(i % n)[i%n] = 1e-3 // the least distance: here a design may match itself
	}
	pairs.distances(codes, codes)
	d.between, pairs.cost = pairs.cost, d.between
	cost, plan, sum := nn.Resize(&pairs.cost, n, n), nn.Resize(&pairs.plan, n, n), nn.Resize(&d.sum, n, n)
	clear(sum.Data)
	for _, shift := range [][2]int{{0, 1}, {0, 0}, {1, 1}} {
		for i := range n {
			simd.Combine(cost.Row(i), 1, d.designs.cost.Row(i), 1, d.between.Row(i + shift[0])[shift[1]:][:n], 0)
		}
		share := T(1)
		if shift[0] == shift[1] {
			share = -0.5
			pairs.solver.SelfPlan(plan, cost, pairs.blur, pairs.iterations/2)
		} else {
			pairs.solver.Plan(plan, cost, pairs.blur, pairs.iterations)
		}
		value += float64(share) * pairs.value(b.Measure)
		simd.Axpy(sum.Data, share, plan.Data)
	}
	// Each distance pulls on the designs at both its ends.
	simd.Copy(d.designs.plan, sum.T())
	simd.Axpy(d.designs.plan.Data, 1, sum.Data)
	d.designs.pull(b.DFake, b.Fake, b.Fake, -d.weight)
	return -float64(d.weight) * value
}
