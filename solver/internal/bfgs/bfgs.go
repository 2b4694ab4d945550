// Package bfgs minimizes a smooth function in a box by projected L-BFGS,
// within a fixed count of evaluations.
package bfgs

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// Func returns the value at x and sets its gradient. A value that is NaN or +Inf rejects x.
type Func func(grad, x []float64) float64

// Settings bound the search.
type Settings struct {
	Low, High   []float64
	Curvature   []float64 // a positive guess at the second derivatives, which sizes the first step. The function may update it.
	Tolerance   float64   // two steps in a row that gain less end the search
	Evaluations int
}

const memory = 12

// pair is a step s and the change y of the gradient over it.
type pair struct{ s, y []float64 }

// Minimize moves x, which lies in the box, downhill and returns the value there.
func Minimize(f Func, x []float64, set Settings) float64 {
	n := len(x)
	grad, next, nextGrad := make([]float64, n), make([]float64, n), make([]float64, n)
	dir, free := make([]float64, n), make([]float64, n)
	value := f(grad, x)
	var pairs []pair
	scale := 1.0
	for left, stalls := set.Evaluations-1, 0; left > 0 && stalls < 2 && value < math.Inf(1); {
		for i, g := range grad {
			free[i] = 1
			if (x[i] <= set.Low[i] && g > 0) || (x[i] >= set.High[i] && g < 0) {
				free[i] = 0
			}
		}
		direction(dir, grad, free, set.Curvature, pairs, scale)
		if !(simd.Dot(dir, grad) < 0) {
			break
		}
		s := make([]float64, n)
		var nextValue float64
		for t := 1.0; ; {
			for i := range x {
				next[i] = min(max(x[i]+t*dir[i], set.Low[i]), set.High[i])
				s[i] = next[i] - x[i]
			}
			slope := min(simd.Dot(s, grad), 0)
			nextValue = f(nextGrad, next)
			left--
			if nextValue <= value+1e-4*slope {
				break
			}
			if left == 0 || t < 1e-8 {
				return value
			}
			t *= shrink(slope, nextValue-value)
		}
		y := slices.Clone(nextGrad)
		simd.Axpy(y, -1, grad)
		if simd.Dot(s, y) > 0 {
			pairs = append(pairs[max(0, len(pairs)+1-memory):], pair{s, y})
		} else {
			pairs, scale = nil, 3*scale // concave here: stride on
		}
		if stalls++; value-nextValue > set.Tolerance {
			stalls = 0
		}
		value = nextValue
		copy(x, next)
		copy(grad, nextGrad)
	}
	return value
}

// shrink returns the fraction of a rejected step at which the parabola with
// the given first slope and total rise is least, kept within [0.1, 0.5].
func shrink(slope, rise float64) float64 {
	if t := -slope / (2 * (rise - slope)); t > 0.1 {
		return min(t, 0.5)
	}
	return 0.1
}

// direction sets dir = -H grad by the two-loop recursion, over the variables where free is 1.
func direction(dir, grad, free, curvature []float64, pairs []pair, scale float64) {
	simd.Prod(dir, grad, free)
	var a, rho [memory]float64
	y, hy, scaled := make([]float64, len(dir)), make([]float64, len(dir)), false
	for k, p := range slices.Backward(pairs) {
		simd.Prod(y, p.y, free)
		simd.Quot(hy, y, curvature)
		sy, yy := simd.Dot(p.s, y), simd.Dot(y, hy)
		if sy <= 1e-14*yy {
			continue
		}
		if !scaled {
			scale, scaled = sy/yy, true
		}
		rho[k] = 1 / sy
		a[k] = rho[k] * simd.Dot(p.s, dir)
		simd.Axpy(dir, -a[k], y)
	}
	simd.Quot(dir, dir, curvature)
	simd.Affine(dir, scale, dir, 0)
	for k, p := range pairs {
		simd.Axpy(dir, a[k]-rho[k]*simd.Dot(p.y, dir), p.s)
		simd.Prod(dir, dir, free)
	}
	simd.Affine(dir, -1, dir, 0)
}
