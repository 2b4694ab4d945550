package sinkhorn

import (
	"context"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// band is the rows of a task.
const band = 120

// setCosts fills the matrix of costs. Of a measure with itself, it computes half.
func setCosts(ctx context.Context, cost linalg.Matrix, a, b *measure, s Settings) error {
	fill := func(i0, i1, j0, j1 int) {
		if ctx.Err() != nil {
			return
		}
		part, x, y := cost.Slice(i0, i1, j0, j1), a.points.Band(i0, i1), b.points.Band(j0, j1)
		if s.Cost == "l1" {
			cityBlock(part, x.Matrix, y.Matrix)
		} else {
			x.SquaredDistances(part, y)
		}
		for i := 0; i < part.Rows && s.Cost == "l2"; i++ {
			simd.Sqrt(part.Row(i), part.Row(i), 0)
		}
	}
	if a == b {
		linalg.Symmetric(cost, 2*a.points.Cols+16, s.Threads, fill)
	} else {
		parallel.Blocks(s.Threads, cost.Rows, band, func(_, from, to int) { fill(from, to, 0, cost.Cols) })
	}
	return ctx.Err()
}

// cityBlock sets the L1 distances. Its kernels run along the rows if those are
// long, and otherwise across the points of y.
func cityBlock(dst, x, y linalg.Matrix) {
	if x.Cols >= 48 {
		for j := range y.Rows {
			for i := range x.Rows {
				dst.Row(i)[j] = simd.Manhattan(x.Row(i), y.Row(j))
			}
		}
		return
	}
	columns := y.T().Clone()
	for i := range x.Rows {
		clear(dst.Row(i))
		for j, v := range x.Row(i) {
			simd.AddDistance(dst.Row(i), columns.Row(j), v)
		}
	}
}

// addGradients adds the derivative of one term of the divergence, and overwrites
// the plan. In -OT(a, a)/2 a point stands on both sides, which cancels the half.
func addGradients(ctx context.Context, plan, cost linalg.Matrix, a, b *measure, s Settings) {
	factor := 1.0
	switch s.Cost {
	case "squared":
		factor = 2
	case "l2":
		for i, length := range cost.Data {
			if plan.Data[i] /= length; length == 0 {
				plan.Data[i] = 0
			}
		}
	}
	if a == b {
		pull(ctx, a, a, plan, -factor, s)
		return
	}
	pull(ctx, a, b, plan, factor, s)
	pull(ctx, b, a, plan.T(), factor, s)
}

// pull adds factor Σ_j w[i,j] (a[i] - b[j]) to the gradient of a[i]. For the cost
// l1 it takes the signs of the differences.
func pull(ctx context.Context, a, b *measure, w linalg.Matrix, factor float64, s Settings) {
	parallel.Blocks(s.Threads, a.gradient.Rows, band, func(_, from, to int) {
		if ctx.Err() != nil {
			return
		}
		weights, x, gradient := w.Band(from, to).Clone(), a.points.Band(from, to), a.gradient.Band(from, to)
		if s.Cost != "l1" {
			simd.MulAdd(gradient, -factor, weights, b.points.Matrix)
			for i := range x.Rows {
				simd.Axpy(gradient.Row(i), factor*simd.Sum(weights.Row(i)), x.Row(i))
			}
			return
		}
		for j := range weights.Cols {
			for i := range x.Rows {
				if weight := weights.At(i, j); weight > 1e-20*a.weights[from+i] {
					simd.AddSign(gradient.Row(i), factor*weight, x.Row(i), b.points.Row(j))
				}
			}
		}
	})
}
