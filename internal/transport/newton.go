package transport

import (
	"context"
	"math"

	"github.com/latentopt/latentopt/internal/simd"
	"gonum.org/v1/gonum/floats"
)

// newton takes damped Newton steps on the dual. Its gradient is b - c, with c the
// column sums of the plan P, and its negated Hessian is the graph Laplacian
//
//	H = diag(c) - Pᵀ diag(1/a) P.
//
// Conjugate gradients solve (H + λ diag(b)) x = b - c. One of their iterations
// costs as much as one of Sinkhorn's, and they need about the square root as many.
type newton struct {
	*dual
	caution                       float64 // λ over the misplaced mass
	ratio, inner                  []float64
	diagonal, x, r, z, p, hp, old []float64
}

func newNewton(d *dual) *newton {
	rows, cols := simd.New[float64](2, len(d.A)), simd.New[float64](7, len(d.B))
	return &newton{d, 0.25, rows.Row(0), rows.Row(1), cols.Row(0), cols.Row(1), cols.Row(2), cols.Row(3), cols.Row(4), cols.Row(5), cols.Row(6)}
}

// advance shortens the Newton step until it raises the dual, and leaves all measured.
func (n *newton) advance(ctx context.Context) {
	n.direction(ctx, n.caution*n.misplaced+1e-14)
	copy(n.old, n.step)
	gain := n.gain()
	length := min(1, largestStep/4/magnitude(n.x))
	for tries := 0; !n.spent(); tries, length = tries+1, length/3 {
		if tries == 4 || !(length > 0) {
			copy(n.step, n.old)
			n.measure()
			break
		}
		simd.Combine(n.step, 1, n.old, length, n.x, 0)
		if n.measure(); n.gain() >= gain-1e-15*(1+math.Abs(gain)) {
			break
		}
	}
	if length == 1 {
		n.caution = max(n.caution/2, 1e-3)
	} else {
		n.caution = min(n.caution*4, 1e6)
	}
}

// direction sets x, to a tenth of the first residual, with the diagonal as preconditioner.
func (n *newton) direction(ctx context.Context, damping float64) {
	simd.Quot(n.ratio, n.u, n.kv) // u² / a
	n.sweep(n.z, func(from, to int, sum []float64) {
		for i := from; i < to; i++ {
			simd.ProdAdd(sum, n.ratio[i], n.kernel.Row(i), n.kernel.Row(i))
		}
	})
	for j, v := range n.v {
		n.diagonal[j] = max(0, n.c[j]-v*v*n.z[j]) + damping*n.B[j]
	}
	clear(n.x)
	clear(n.p)
	simd.Combine(n.r, 1, n.B, -1, n.c, 0)
	goal, previous := max(0.1*n.misplaced, 0.3*n.Tolerance), 1.0
	for range 200 {
		if floats.Norm(n.r, 1) <= goal || n.passes+1 >= n.Iterations || ctx.Err() != nil {
			return
		}
		simd.Quot(n.z, n.r, n.diagonal)
		current := simd.Dot(n.r, n.z)
		simd.Combine(n.p, 1, n.z, current/previous, n.p, 0)
		n.multiply(damping)
		curvature := simd.Dot(n.p, n.hp)
		if !(curvature > 0) {
			return
		}
		simd.Axpy(n.x, current/curvature, n.p)
		simd.Axpy(n.r, -current/curvature, n.hp)
		previous = current
	}
}

// multiply sets hp = (H + damping diag(b)) p.
func (n *newton) multiply(damping float64) {
	simd.Prod(n.z, n.v, n.p)
	n.through(n.hp, n.inner, n.z, func(from, to int) []float64 {
		band := n.inner[from:to]
		simd.Prod(band, band, n.ratio[from:to])
		return band
	})
	for j, p := range n.p {
		n.hp[j] = (n.c[j]+damping*n.B[j])*p - n.v[j]*n.hp[j]
	}
}
