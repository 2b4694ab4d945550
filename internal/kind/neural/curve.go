package neural

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// leastWeight keeps weights and parameter steps from vanishing.
const leastWeight = 1e-3

// curveLayer is the first paper's Bezier layer, one rational curve
//
//	x(t) = Σ B_i(t) w_i P_i / Σ B_i(t) w_i,   B_i(t) = C(n-1, i) t^i (1-t)^(n-1-i),
//
// drawn at parameters 0 = t_0 < t_1 < ... = 1. Its input holds the x of the n
// control points, their y, their weights, and then the steps between the
// parameters as a short cosine series, so that the spacing is smooth. Weights
// and steps pass through softplus.
type curveLayer[T simd.Float] struct {
	frame  simd.Matrix[T] // control coordinate k is frame[0, k] + frame[1, k] input[k]
	powers simd.Matrix[T] // row i takes (1, ln t, ln(1-t)) to ln B_i
	modes  simd.Matrix[T] // the series to the steps
	// centre is set in training. It is taken from each design, and then each design's basis is kept for backward.
	centre []T

	// These have a row for each design; control and curve have three, of x, y and the weight.
	weights, weightSlopes, steps, stepSlopes, t, control, curve, bases simd.Matrix[T]
	// These have three rows for each direction of Tangent.
	dControls, dCurves simd.Matrix[T]
	// These serve one design at a time.
	logs, homogeneous, velocity, dCurve, dT simd.Matrix[T]
}

func newCurveLayer[T simd.Float](frame kind.Matrix, modes, points int) *curveLayer[T] {
	n := frame.Cols / 2
	l := &curveLayer[T]{
		frame: convert[T](frame), powers: simd.New[T](n, 3), modes: simd.New[T](modes, points-1),
		logs: simd.New[T](3, points), homogeneous: simd.New[T](3, n), velocity: simd.New[T](3, points),
		dCurve: simd.New[T](3, points), dT: simd.New[T](1, points),
	}
	for i := range n {
		copy(l.powers.Row(i), []T{T(combin.LogGeneralizedBinomial(float64(n-1), float64(i))), T(i), T(n - 1 - i)})
	}
	for k := range modes {
		for j := range points - 1 {
			l.modes.Row(k)[j] = T(math.Cos(math.Pi*float64(k+1)*(float64(j)+0.5)/float64(points-1)) / float64(k+2))
		}
	}
	simd.Affine(l.logs.Row(0), 0, l.logs.Row(0), 1)
	return l
}

// split returns the columns of an input that hold the control coordinates, the weights and the series.
func (l *curveLayer[T]) split(raw simd.Matrix[T]) (coordinates, weights, series simd.Matrix[T]) {
	n := l.powers.Rows
	return raw.Slice(0, raw.Rows, 0, 2*n), raw.Slice(0, raw.Rows, 2*n, 3*n), raw.Slice(0, raw.Rows, 3*n, raw.Cols)
}

// design returns the control points, the curve and the basis of design i.
func (l *curveLayer[T]) design(i int) (control, curve, basis simd.Matrix[T]) {
	n := l.powers.Rows
	first := i * n % l.bases.Rows
	return l.control.Band(3*i, 3*i+3), l.curve.Band(3*i, 3*i+3), l.bases.Band(first, first+n)
}

func positive[T simd.Float](values simd.Matrix[T], slopes *simd.Matrix[T]) {
	simd.Softplus(values.Data, nn.Resize(slopes, values.Rows, values.Cols).Data, values.Data)
	simd.Affine(values.Data, 1, values.Data, leastWeight)
}

// runningSum sets sums, which is one longer than steps, to the sums of the steps before each place, and returns the last.
func runningSum[T simd.Float](sums, steps []T) (sum T) {
	sums[0] = 0
	for j, step := range steps {
		sum += step
		sums[j+1] = sum
	}
	return sum
}

// bernstein sets basis[i, j] = B_i(t[j]).
func (l *curveLayer[T]) bernstein(basis simd.Matrix[T], t []T) {
	const tiny, floor = 1e-30, -40 // no logarithm of 0, and no denormals
	simd.Affine(l.logs.Row(1), 1, t, 0)
	simd.Affine(l.logs.Row(2), -1, t, 1)
	logs := l.logs.Data[len(t):]
	simd.Affine(logs, 1, logs, tiny)
	simd.Log(logs, logs)
	simd.Mul(basis, l.powers, l.logs)
	for i := range basis.Rows {
		simd.Exp(basis.Row(i), 1, basis.Row(i), 0, floor)
	}
}

// weigh sets homogeneous to (w x, w y, w).
func (l *curveLayer[T]) weigh(control simd.Matrix[T]) {
	simd.Prod(l.homogeneous.Row(0), control.Row(0), control.Row(2))
	simd.Prod(l.homogeneous.Row(1), control.Row(1), control.Row(2))
	copy(l.homogeneous.Row(2), control.Row(2))
}

func (l *curveLayer[T]) Forward(x, raw simd.Matrix[T]) {
	n, points, kept := l.powers.Rows, l.logs.Cols, 1
	if l.centre != nil {
		kept = raw.Rows
	}
	coordinates, weights, series := l.split(raw)
	simd.Copy(nn.Resize(&l.weights, raw.Rows, n), weights)
	positive(l.weights, &l.weightSlopes)
	simd.Mul(nn.Resize(&l.steps, raw.Rows, points-1), series, l.modes)
	positive(l.steps, &l.stepSlopes)
	nn.Resize(&l.t, raw.Rows, points)
	nn.Resize(&l.control, 3*raw.Rows, n)
	nn.Resize(&l.curve, 3*raw.Rows, points)
	nn.Resize(&l.bases, kept*n, points)
	for i := range raw.Rows {
		control, curve, basis := l.design(i)
		t := l.t.Row(i)
		total := runningSum(t, l.steps.Row(i))
		for j := range t {
			t[j] /= total
		}
		simd.Affine(l.stepSlopes.Row(i), 1/total, l.stepSlopes.Row(i), 0)
		l.bernstein(basis, t)

		copy(control.Data, l.frame.Row(0))
		simd.ProdAdd(control.Data[:2*n], 1, l.frame.Row(1), coordinates.Row(i))
		copy(control.Row(2), l.weights.Row(i))
		l.weigh(control)
		simd.Mul(curve, l.homogeneous, basis)
		simd.Quot(curve.Row(0), curve.Row(0), curve.Row(2))
		simd.Quot(curve.Row(1), curve.Row(1), curve.Row(2))
		interleave(x.Row(i), curve.Row(0), curve.Row(1))
		if l.centre != nil {
			simd.Axpy(x.Row(i), -1, l.centre)
		}
	}
}

func interleave[T simd.Float](pairs, x, y []T) {
	for j := range x {
		pairs[2*j], pairs[2*j+1] = x[j], y[j]
	}
}

// differentiate sets velocity to the derivative by t of the curve H of (w x, w y, w). In the
// same basis, that has the control values i (H_i - H_(i-1)) + (n-1-i) (H_(i+1) - H_i).
func (l *curveLayer[T]) differentiate(control, basis simd.Matrix[T]) {
	l.weigh(control)
	for c := range 3 {
		h, before := l.homogeneous.Row(c), T(0)
		for i := range h {
			after := h[min(i+1, len(h)-1)] - h[i]
			h[i], before = T(i)*before+T(len(h)-1-i)*after, after
		}
	}
	simd.Mul(l.velocity, l.homogeneous, basis)
}

func (l *curveLayer[T]) Backward(dRaw, dx simd.Matrix[T]) {
	n, dT := l.powers.Rows, l.dT.Data
	dCoordinates, dWeights, dSeries := l.split(dRaw)
	gx, gy, gw := l.dCurve.Row(0), l.dCurve.Row(1), l.dCurve.Row(2)
	for i := range dx.Rows {
		control, curve, basis := l.design(i)
		for j, pairs := 0, dx.Row(i); j < len(gx); j++ {
			gx[j], gy[j] = pairs[2*j], pairs[2*j+1]
		}
		l.differentiate(control, basis)
		clear(gw)
		clear(dT)
		for c := range 3 {
			g := l.dCurve.Row(c)
			if c < 2 {
				simd.Quot(g, g, curve.Row(2))
				simd.ProdAdd(gw, -1, g, curve.Row(c))
			}
			simd.ProdAdd(dT, 1, g, l.velocity.Row(c))
			simd.MulVec(l.homogeneous.Row(c), basis, g)
		}

		dCoordinate, dWeight := dCoordinates.Row(i), dWeights.Row(i)
		copy(dWeight, l.homogeneous.Row(2))
		for c := range 2 {
			simd.ProdAdd(dWeight, 1, l.homogeneous.Row(c), control.Row(c))
			simd.Prod(dCoordinate[c*n:][:n], l.homogeneous.Row(c), control.Row(2))
		}
		simd.Prod(dCoordinate, dCoordinate, l.frame.Row(1))
		simd.Prod(dWeight, dWeight, l.weightSlopes.Row(i))

		// A step moves every later t, and through the total it shrinks them all.
		dSteps, later := l.steps.Row(i), -simd.Dot(dT, l.t.Row(i))
		for j := len(dSteps) - 1; j >= 0; j-- {
			later += dT[j+1]
			dSteps[j] = later
		}
	}
	simd.Prod(l.steps.Data, l.steps.Data, l.stepSlopes.Data)
	nn.MulTransposed(dSeries, l.steps, l.modes)
}

func (l *curveLayer[T]) Tangent(dx, dRaw simd.Matrix[T]) {
	n, dT := l.powers.Rows, l.dT.Data
	control, curve, basis := l.design(0)
	dCoordinates, dWeights, dSeries := l.split(dRaw)
	l.differentiate(control, basis)
	dControls, dCurves := nn.Resize(&l.dControls, 3*dx.Rows, n), nn.Resize(&l.dCurves, 3*dx.Rows, len(dT))
	for i := range dx.Rows {
		dCoordinate, dWeight := dCoordinates.Row(i), dControls.Row(3*i+2)
		simd.Prod(dCoordinate, dCoordinate, l.frame.Row(1))
		simd.Prod(dWeight, dWeights.Row(i), l.weightSlopes.Data)
		for c := range 2 {
			simd.Prod(dControls.Row(3*i+c), dCoordinate[c*n:][:n], control.Row(2))
			simd.ProdAdd(dControls.Row(3*i+c), 1, dWeight, control.Row(c))
		}
	}
	simd.Mul(dCurves, dControls, basis)
	simd.Mul(nn.Resize(&l.steps, dx.Rows, l.modes.Cols), dSeries, l.modes)
	for i := range dx.Rows {
		dSteps, dCurve := l.steps.Row(i), dCurves.Band(3*i, 3*i+3)
		simd.Prod(dSteps, dSteps, l.stepSlopes.Data)
		simd.Axpy(dT, -runningSum(dT, dSteps), l.t.Data)
		for c := 2; c >= 0; c-- {
			simd.ProdAdd(dCurve.Row(c), 1, dT, l.velocity.Row(c))
			if c < 2 {
				simd.ProdAdd(dCurve.Row(c), -1, dCurve.Row(2), curve.Row(c))
				simd.Quot(dCurve.Row(c), dCurve.Row(c), curve.Row(2))
			}
		}
		interleave(dx.Row(i), dCurve.Row(0), dCurve.Row(1))
	}
}
