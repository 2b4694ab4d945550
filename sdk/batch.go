package sdk

import (
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// An operation sets each row of out from those of the latent points z and of in, which may have no columns.
type operation func(m *Model, out, z, in kind.Matrix)

func decode(m *Model, x, z, _ kind.Matrix) { m.manifold.Decode(x, z) }

func differentiate(m *Model, jacobians, z, _ kind.Matrix) {
	derivatives := m.scratch.Get(m.manifold.Dims())
	for i := range z.Rows {
		m.manifold.Push(*derivatives, z.Row(i), m.identity)
		simd.Copy(simd.View(derivatives.Cols, z.Cols, jacobians.Row(i)), derivatives.T())
	}
	m.scratch.Put(derivatives)
}

func push(m *Model, dx, z, dz kind.Matrix) {
	for i := range z.Rows {
		m.manifold.Push(dx.Band(i, i+1), z.Row(i), dz.Band(i, i+1))
	}
}

func pull(m *Model, dz, z, dx kind.Matrix) {
	for i := range z.Rows {
		m.manifold.Pull(dz.Row(i), z.Row(i), dx.Row(i))
	}
}

// pointsInTask returns how many points are worth waking a thread for, if each gives so many designs' worth of numbers.
func (m *Model) pointsInTask(designs int) int {
	const numbers, leastSize = 192 * 384, 192 // a small design costs what its network does
	return max(1, numbers/(designs*max(m.Size(), leastSize)))
}

// apply runs an operation on checked arrays, in tasks of so many points.
func (m *Model) apply(op operation, task int, out, z, in []float64) {
	n := len(z) / m.info.LatentDim
	if n == 0 {
		return
	}
	results, points, inputs := simd.View(n, len(out)/n, out), simd.View(n, m.info.LatentDim, z), simd.View(n, len(in)/n, in)
	if n > task && parallel.Threads(m.threads) > 1 {
		m.applyOnThreads(op, task, results, points, inputs)
		return
	}
	for from := 0; from < n; from += task { // builds no closure, so allocates nothing
		to := min(n, from+task)
		op(m, results.Band(from, to), points.Band(from, to), inputs.Band(from, to))
	}
}

func (m *Model) applyOnThreads(op operation, task int, out, z, in kind.Matrix) {
	parallel.Blocks(m.threads, z.Rows, task, func(_, from, to int) {
		op(m, out.Band(from, to), z.Band(from, to), in.Band(from, to))
	})
}
