package kind

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// Identity returns the n by n identity: the directions along which Push gives the transposed Jacobian.
func Identity(n int) Matrix {
	m := simd.New[float64](n, n)
	for i := range n {
		m.Row(i)[i] = 1
	}
	return m
}

// Nearest sets z to the point of the box whose design is nearest to x, searching
// from the map's guess, and returns the squared distance in the map's Scales.
func Nearest(m Map, z, x []float64) float64 {
	if m.Guess(z, x); GuessesNearest(m) {
		return residual(make([]float64, len(x)), m, z, x)
	}
	return Descend(m, z, x)
}

// residual sets r to x less the design of z, in the map's Scales, and returns its square.
func residual(r []float64, m Map, z, x []float64) float64 {
	m.Decode(AsRow(r), AsRow(z))
	simd.Combine(r, -1, r, 1, x, 0)
	scale(r, Scales(m))
	return simd.Dot(r, r)
}

func scale(row, scales []float64) {
	if scales != nil {
		simd.Quot(row, row, scales)
	}
}

// Descend is Nearest from the given z. It takes Levenberg-Marquardt steps,
// (J'J + damping) step = J'(x - design), in the variables that no face holds back.
func Descend(m Map, z, x []float64) float64 {
	const maxSteps, leastGain, leastStep = 60, 1e-5, 1e-11
	d, size := m.Dims()
	r, nextR, next, downhill := make([]float64, size), make([]float64, size), make([]float64, d), make([]float64, d)
	identity, jacobian, gram := Identity(d), simd.New[float64](d, size), simd.New[float64](d, d)
	work, scales := make([]float64, d*d+d), Scales(m)
	cost, damping, moved := residual(r, m, z, x), 1e-4, true
	for step := 0; step < maxSteps && cost > 0 && damping < 1e6; step++ {
		if moved {
			m.Push(jacobian, z, identity)
			for i := range downhill {
				scale(jacobian.Row(i), scales)
				downhill[i] = simd.Dot(jacobian.Row(i), r)
			}
			simd.Mul(gram, jacobian, jacobian.T())
		}
		boundedStep(next, z, downhill, gram, damping, work)
		nextCost := residual(nextR, m, next, x)
		converged := math.Abs(cost-nextCost) <= leastGain*cost || simd.SquaredDistance(next, z) < leastStep*leastStep
		if moved = nextCost < cost; moved {
			copy(z, next)
			r, nextR, cost, damping = nextR, r, nextCost, damping/5
		} else {
			damping = max(10*damping, 1e-4)
		}
		if converged {
			break
		}
	}
	return cost
}

// boundedStep sets next to z plus the damped Gauss-Newton step. A variable that
// would leave the box is held at the face, and the others are solved for again.
// It overwrites work, which holds a matrix like gram and one row more.
func boundedStep(next, z, downhill []float64, gram Matrix, damping float64, work []float64) {
	free, held := make([]int, 0, len(z)), make([]int, 0, len(z))
	for i, g := range downhill {
		if next[i] = z[i]; gram.At(i, i) > 0 && (z[i] > 0 || g > 0) && (z[i] < 1 || g < 0) {
			free = append(free, i)
		}
	}
	for len(free) > 0 {
		a, step := simd.View(len(free), len(free), work), work[len(z)*len(z):][:len(free)]
		for k, i := range free {
			from, to := gram.Row(i), a.Row(k)
			for l, j := range free[:k] {
				to[l] = from[j]
			}
			to[k], step[k] = from[i]*(1+damping+1e-12), downhill[i]
			for _, j := range held {
				step[k] -= from[j] * (next[j] - z[j])
			}
		}
		if linalg.Cholesky(a, 1) != nil {
			return
		}
		linalg.Forward(a, step)
		linalg.Backward(a, step)
		first, share := -1, 1.0 // the variable that meets a face first, and at what share of the step
		for k, i := range free {
			if to := z[i] + step[k]; to < 0 || to > 1 {
				if s := (min(1, max(0, to)) - z[i]) / step[k]; s <= share {
					first, share = k, s
				}
			}
		}
		if first < 0 {
			for k, i := range free {
				next[i] = z[i] + step[k]
			}
			return
		}
		next[free[first]] = min(1, max(0, z[free[first]]+step[first]))
		held = append(held, free[first])
		free = slices.Delete(free, first, first+1)
	}
}
