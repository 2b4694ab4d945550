// Package sinkhorn measures how far apart two clouds of points are, by the
// Sinkhorn divergence, and how much one set of variables depends on another.
//
// With a cost c and a regularization ε, the entropic transport cost is
//
//	OT(x, y) = min over plans P of  Σ P[i,j] c(x[i], y[j]) + ε KL(P | a bᵀ),
//
// where a plan moves the weights a of x onto the weights b of y. The divergence
//
//	S(x, y) = OT(x, y) - OT(x, x)/2 - OT(y, y)/2
//
// is 0 for equal clouds and positive otherwise. It tends to the exact transport
// cost as ε falls, and is computed stably at any ε.
package sinkhorn

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/transport"
)

// Settings are the options of every function here.
type Settings struct {
	Cost           string  `option:"cost" default:"squared" choices:"squared,l2,l1" help:"cost of moving a point: its squared, Euclidean or city-block distance"`
	Regularization float64 `option:"regularization" default:"0.05" min:"1e-300" help:"weight of the entropy, in units of the cost"`
	Tolerance      float64 `option:"tolerance" default:"1e-6" min:"1e-13" max:"0.1" help:"share of the mass that a plan may misplace"`
	Iterations     int     `option:"iterations" default:"20000" min:"1" help:"most passes over the costs, for each of the three plans"`
	Seed           int     `option:"seed" min:"0" help:"seed of the dependency measure's shuffle"`
	Threads        int     `option:"threads" min:"0" help:"threads to use; 0 is every core"`
}

// Result is a divergence, and a report on its three plans. A Value that has not
// converged is returned all the same.
type Result struct {
	Value      float64 `json:"value"`
	Converged  bool    `json:"converged"`  // Misplaced is within the tolerance
	Misplaced  float64 `json:"misplaced"`  // the largest share of the mass that a plan misplaces
	Iterations int     `json:"iterations"` // in all
}

// Divergence returns S(x, y).
func Divergence(ctx context.Context, x, y Cloud, s Settings) (Result, error) {
	return Gradient(ctx, nil, nil, x, y, s)
}

// Gradient returns S(x, y), and sets dx and dy to its derivatives by the points
// of x and y. Either may be nil. Where the cost has a kink, its slope counts as 0.
func Gradient(ctx context.Context, dx, dy []float64, x, y Cloud, s Settings) (Result, error) {
	if err := option.Resolve(&s); err != nil {
		return Result{}, err
	}
	if err := errors.Join(x.check("x", dx), y.check("y", dy)); err != nil {
		return Result{}, err
	}
	if x.Width != y.Width {
		return Result{}, fmt.Errorf("the points of x have %d values, and those of y have %d", x.Width, y.Width)
	}
	a, centre := x.measure(nil, dx != nil)
	b, _ := y.measure(centre, dy != nil)
	result := Result{Converged: true}
	if !slices.Equal(a.points.Data, b.points.Data) || !slices.Equal(a.weights, b.weights) {
		var err error
		if result, err = diverge(ctx, a, b, s); err != nil {
			return Result{}, err
		}
	}
	a.export(dx)
	b.export(dy)
	return result, nil
}

// diverge solves the three problems in turn, in one pair of matrices. As each
// plan is optimal, the gradient holds it fixed and differentiates the cost alone.
func diverge(ctx context.Context, a, b *measure, s Settings) (r Result, err error) {
	side := max(a.points.Rows, b.points.Rows)
	costs, plans := make([]float64, side*side), make([]float64, side*side)
	for _, pair := range [][2]*measure{{a, b}, {a, a}, {b, b}} {
		from, to := pair[0], pair[1]
		cost, plan := simd.View(from.points.Rows, to.points.Rows, costs), simd.View(from.points.Rows, to.points.Rows, plans)
		if err := setCosts(ctx, cost, from, to, s); err != nil {
			return r, err
		}
		solve, share := transport.Solve, 1.0
		differentiate := from.gradient.Data != nil || to.gradient.Data != nil
		if from == to {
			if solve, share = transport.SolveSelf, -0.5; !differentiate {
				plan = cost
			}
		}
		report, err := solve(ctx, plan, transport.Problem{
			Cost: cost, A: from.weights, B: to.weights,
			Epsilon: s.Regularization, Tolerance: s.Tolerance, Iterations: s.Iterations, Threads: s.Threads, ValueOnly: !differentiate,
		})
		if err != nil {
			return r, err
		}
		r.Value += share * report.Value
		r.Misplaced, r.Iterations = max(r.Misplaced, report.Misplaced), r.Iterations+report.Iterations
		if differentiate {
			addGradients(ctx, plan, cost, from, to, s)
		}
	}
	r.Value, r.Converged = max(r.Value, 0), r.Misplaced <= s.Tolerance
	return r, ctx.Err()
}
