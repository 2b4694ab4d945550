package transport

import (
	"context"
	"math"

	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// Problem is a transport problem, and how far to solve it.
type Problem struct {
	Cost       simd.Matrix[float64] // finite and not negative, its rows one after another
	A, B       []float64            // each sums to 1, with no weight below LeastWeight
	Epsilon    float64
	Tolerance  float64 // of Report.Misplaced
	Iterations int     // the most passes over the kernel
	Threads    int
	ValueOnly  bool // the plan is only workspace
}

// Report describes a solution.
type Report struct {
	Value      float64 // of the dual problem, which is a lower bound
	Misplaced  float64 // the summed differences of the plan's marginals from A and B
	Iterations int
}

// LeastWeight is the lightest point that the floor of the kernel does not disturb.
const LeastWeight = 1e-30

const (
	floor       = -230 // least exponent of the kernel, so that its square is not denormal
	largestStep = 40   // of a potential, in units of ε, before the kernel is made anew
)

// dual is the state of a solver. The plan is diag(u) K diag(v), with
//
//	K[i,j] = exp((f[i] + g[j] - C[i,j]) / ε),  v = b exp(step),  u = a / (K v),
//
// so its rows are right, and its columns sum to v t with t = Kᵀ u.
type dual struct {
	Problem
	kernel           simd.Matrix[float64]
	epsilon          float64
	f, u, kv         []float64
	g, step, v, t, c []float64
	partial          simd.Matrix[float64] // a share of a column sum for each chunk of rows
	misplaced        float64
	passes           int
}

// newDual takes the size of the largest cost.
func newDual(kernel simd.Matrix[float64], p Problem, largest float64) *dual {
	rows, cols := simd.New[float64](3, len(p.A)), simd.New[float64](5, len(p.B))
	d := &dual{
		Problem: p, kernel: kernel,
		f: rows.Row(0), u: rows.Row(1), kv: rows.Row(2),
		g: cols.Row(0), step: cols.Row(1), v: cols.Row(2), t: cols.Row(3), c: cols.Row(4),
		partial: simd.New[float64](min(32, 1+len(kernel.Data)>>16), len(p.B)),
	}
	// Outside these bounds, rounding would move the result more than ε does.
	largest = max(largest, 1e-280)
	d.Epsilon = min(max(p.Epsilon, 1e-13*largest), 1e8*largest)
	d.epsilon = max(d.Epsilon, largest/64)
	return d
}

// Solve sets plan to the optimal plan, or to the last one if the iterations run out.
//
// It lowers ε in stages, each starting from the potentials of the last. Within a
// stage it takes Sinkhorn's steps, and adds Newton's once those slow down.
func Solve(ctx context.Context, plan simd.Matrix[float64], p Problem) (Report, error) {
	d := newDual(plan, p, simd.Max(p.Cost.Data))
	// Potentials move by a few ε a step, so mass that an early stage leaves misplaced is slow to mend later.
	for allowed := 1e-2; ; allowed /= 4 {
		last := d.epsilon == d.Epsilon
		if last {
			allowed = 0
		}
		if err := d.converge(ctx, max(allowed, p.Tolerance)); err != nil {
			return Report{}, err
		}
		if last {
			break
		}
		d.absorb()
		if d.epsilon = max(d.Epsilon, d.epsilon/4); d.spent() {
			d.epsilon = d.Epsilon
		}
	}
	value := simd.Dot(d.A, d.f) + simd.Dot(d.B, d.g) + d.epsilon*d.gain()
	if !p.ValueOnly {
		scale(plan, d.u, d.v)
	}
	return Report{value, d.misplaced, d.passes}, nil
}

func (d *dual) spent() bool { return d.passes >= d.Iterations }

func (d *dual) converge(ctx context.Context, tolerance float64) error {
	d.makeKernel()
	d.measure()
	var accelerator *newton
	for !d.spent() && ctx.Err() == nil {
		before := d.misplaced
		simd.Log(d.step, d.t) // Sinkhorn's step, v = b / t
		simd.Affine(d.step, -1, d.step, 0)
		if magnitude(d.step) > largestStep {
			d.absorb()
			d.makeKernel()
		}
		if d.measure(); d.misplaced <= tolerance {
			break
		}
		if accelerator == nil && d.misplaced > 0.7*before {
			accelerator = newNewton(d)
		}
		if accelerator != nil {
			accelerator.advance(ctx)
		}
	}
	return ctx.Err()
}

func magnitude(x []float64) float64 { return max(simd.Max(x), -simd.Min(x)) }

// absorb moves the step into g, which leaves the kernel to be made anew.
func (d *dual) absorb() {
	simd.Axpy(d.g, d.epsilon, d.step)
	clear(d.step)
}

// makeKernel chooses f so that the greatest element of each row is 1.
func (d *dual) makeKernel() {
	d.sweep(nil, func(from, to int, _ []float64) {
		for i := from; i < to; i++ {
			row := d.kernel.Row(i)
			simd.Combine(row, 1, d.Cost.Row(i), -1, d.g, 0)
			d.f[i] = simd.Min(row)
			simd.Exp(row, -1/d.epsilon, row, d.f[i]/d.epsilon, floor)
		}
	})
}

// measure brings all else up to date with the step.
func (d *dual) measure() {
	d.weigh()
	d.through(d.t, d.kv, d.v, func(from, to int) []float64 {
		simd.Quot(d.u[from:to], d.A[from:to], d.kv[from:to])
		return d.u[from:to]
	})
	simd.Prod(d.c, d.v, d.t)
	d.misplaced = simd.Manhattan(d.c, d.B)
}

func (d *dual) weigh() {
	simd.Exp(d.v, 1, d.step, 0, floor)
	simd.Prod(d.v, d.v, d.B)
}

// gain returns b·step - a·ln(K v), the part of the dual value that the step changes, over ε.
func (d *dual) gain() float64 {
	sum := simd.Dot(d.B, d.step)
	for i, a := range d.A {
		sum -= a * math.Log(d.kv[i])
	}
	return sum
}

// through is one iteration: it sets kx = K x, and dst = Kᵀ y, where middle makes
// a band of y from that band of kx. So the kernel is read from memory once.
func (d *dual) through(dst, kx, x []float64, middle func(from, to int) []float64) {
	d.passes++
	d.sweep(dst, func(from, to int, sum []float64) {
		band := d.kernel.Band(from, to)
		simd.MulVec(kx[from:to], band, x)
		simd.MulAdd(simd.View(1, len(sum), sum), 1, simd.View(1, to-from, middle(from, to)), band)
	})
}

// sweep calls do for bands of rows that fit in the cache, and sets total, unless
// it is nil, to all that they add to sum.
func (d *dual) sweep(total []float64, do func(from, to int, sum []float64)) {
	n, band := d.kernel.Rows, max(8, 1<<12/d.kernel.Cols&^3)
	chunk := (n/d.partial.Rows/band + 1) * band
	clear(d.partial.Data)
	parallel.Blocks(d.Threads, n, chunk, func(_, first, end int) {
		for from := first; from < end; from += band {
			do(from, min(from+band, end), d.partial.Row(first/chunk))
		}
	})
	if total != nil {
		clear(total)
		for i := range d.partial.Rows {
			simd.Axpy(total, 1, d.partial.Row(i))
		}
	}
}

// SolveSelf is Solve between a cloud and itself: A is B, and the cost is a
// distance or its square. Then u = v, and K = exp(-C/ε) has a diagonal of 1 at any
// ε. The step ln u -= share r, with r = ln(u K u / a), multiplies each mode of r by 1 - share λ,
// for some λ from 1 to 2. So any share from 1/2 to below 1 is safe, and it is set to suit the
// modes that the last step changed (Barzilai and Borwein). The plan may be the cost itself.
func SolveSelf(ctx context.Context, plan simd.Matrix[float64], p Problem) (Report, error) {
	d := newDual(plan, p, simd.Max(p.Cost.Row(0))) // at least a quarter of the largest
	d.sweep(nil, func(from, to int, _ []float64) {
		simd.Exp(plan.Band(from, to).Data, -1/d.Epsilon, p.Cost.Band(from, to).Data, 0, floor)
	})
	residual, last, change := d.t, d.g, d.u
	for share := 0.5; ; residual, last = last, residual { // the first step is exact if K is 1 or diagonal
		d.weigh()
		d.sweep(nil, func(from, to int, _ []float64) { simd.MulVec(d.kv[from:to], plan.Band(from, to), d.v) })
		simd.Prod(d.c, d.v, d.kv)
		d.misplaced = simd.Manhattan(d.c, d.B)
		if d.passes++; d.misplaced <= d.Tolerance && d.passes > 1 || d.spent() || ctx.Err() != nil {
			break
		}
		simd.Log(residual, d.kv)
		simd.Axpy(residual, 1, d.step)
		if d.passes > 1 {
			simd.Combine(change, 1, last, -1, residual, 0)
			share = min(max(share*simd.Dot(last, change)/(simd.Dot(change, change)+1e-300), 0.5), 0.95)
		}
		simd.Axpy(d.step, -share, residual)
	}
	value := d.Epsilon * (2*simd.Dot(d.B, d.step) + simd.Sum(d.B) - simd.Sum(d.c))
	if !p.ValueOnly {
		scale(plan, d.v, d.v)
	}
	return Report{value, d.misplaced, d.passes}, ctx.Err()
}
