package gp

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// Model is a posterior over warped outputs. Only Extend changes it.
type Model struct {
	Warp Warp

	centre   []float64
	unit     float64
	theta    []float64
	scales   []float64
	variance float64 // σ²

	x, xa, phi  Matrix // the known inputs: centred, over their lengths, and their basis times the weights
	z           []float64
	factor      Matrix
	alpha, ones []float64
	mean        float64
}

// Noise returns the variance of the noise on a warped output.
func (m *Model) Noise() float64 { return m.variance * math.Exp(m.theta[noise]) }

// Extend conditions the model on more inputs and their warped outputs, with the hyperparameters as they are.
func (m *Model) Extend(x Matrix, z []float64) error {
	if len(z) == 0 {
		return nil
	}
	m.z = append(m.z, z...)
	n := len(m.z)
	m.x = simd.View(n, x.Cols, append(m.x.Data, centred(x, m.centre, m.unit).Data...))
	m.xa, m.phi = scaled(m.x, m.scales), basis(m.x)
	weights := m.weights()
	for i := range n {
		simd.Prod(m.phi.Row(i), m.phi.Row(i), weights)
	}
	// Inputs that crowd together can make the factor fail by rounding; more jitter mends that.
	for _, extra := range []float64{jitter, 1e-8, 1e-5} {
		m.factor, _, _ = m.covariance(m.x)
		for i := range n {
			m.factor.Row(i)[i] += extra*m.factor.At(i, i) + math.Exp(m.theta[noise])
		}
		if linalg.Cholesky(m.factor, 1) == nil {
			m.alpha, m.ones, m.mean, _ = solve(m.factor, m.z)
			return nil
		}
	}
	return errSingular
}

// weights returns the weight of each function of the basis.
func (m *Model) weights() (weights []float64) {
	w := m.termWeights()
	for term := range quadratic {
		from, to := span(term, len(m.centre))
		weights = append(weights, slices.Repeat([]float64{w[term]}, to-from)...)
	}
	return weights
}

// covariance returns the kernel between centred inputs and the known ones, and two
// of its derivatives: by the squared distance, and half of that by x·x' in the quadratic term.
func (m *Model) covariance(x Matrix) (k, slope, dots Matrix) {
	k, slope, dots = simd.New[float64](x.Rows, m.x.Rows), simd.New[float64](x.Rows, m.x.Rows), product(x, m.x.T())
	matern(k, slope, scaled(x, m.scales), m.xa)
	simd.MulAdd(k, 1, basis(x), m.phi.T())
	simd.ProdAdd(k.Data, math.Exp(m.theta[quadratic]), dots.Data, dots.Data)
	return k, slope, dots
}

// priorVariance returns the kernel between a centred input and itself, and adds its gradient to grad, unless that is nil.
func (m *Model) priorVariance(grad, x []float64, w *[terms]float64) float64 {
	r2, fourth := simd.Dot(x, x), 0.0
	for _, v := range x {
		fourth += v * v * v * v
	}
	for j := range grad {
		grad[j] += x[j] * (2*w[linear] + 4*(w[bowl]+w[quadratic])*r2 + 4*w[squares]*x[j]*x[j])
	}
	return 1 + w[linear]*r2 + (w[bowl]+w[quadratic])*r2*r2 + w[squares]*fourth
}

func (m *Model) termWeights() (w [terms]float64) {
	for term := range w {
		w[term] = math.Exp(m.theta[term])
	}
	w[linear] += tilt * (w[bowl] + w[squares] + w[quadratic])
	return w
}

// deviation returns the posterior deviation, given v = L⁻¹ k, and the weight of the mean's own error:
// the variance is σ² (k(x, x) - v·v + (1 - v·o)² / o·o), with o = L⁻¹ 1.
func (m *Model) deviation(prior float64, v []float64) (deviation, share float64) {
	miss := 1 - simd.Dot(v, m.ones)
	share = miss / simd.Dot(m.ones, m.ones)
	return math.Sqrt(m.variance * max(prior-simd.Dot(v, v)+miss*share, 1e-14*prior)), share
}

// Predict sets the mean and the deviation of the noise-free warped output at each row of x.
func (m *Model) Predict(mean, deviation []float64, x Matrix) {
	x = centred(x, m.centre, m.unit)
	k, _, _ := m.covariance(x)
	for i := range x.Rows {
		mean[i] = m.mean + simd.Dot(k.Row(i), m.alpha)
	}
	linalg.SolveRows(m.factor, k, 1)
	w := m.termWeights()
	for i := range x.Rows {
		deviation[i], _ = m.deviation(m.priorVariance(nil, x.Row(i), &w), k.Row(i))
	}
}

// Gradient is Predict at one point, and sets the gradients of both results.
func (m *Model) Gradient(byMean, byDeviation, point []float64) (mean, deviation float64) {
	x, w := centred(simd.View(1, len(point), point), m.centre, m.unit), m.termWeights()
	k, slope, dots := m.covariance(x)
	mean = m.mean + simd.Dot(k.Data, m.alpha)
	clear(byMean)
	clear(byDeviation)
	v := k.Data
	linalg.Forward(m.factor, v)
	deviation, share := m.deviation(m.priorVariance(byDeviation, x.Data, &w), v)
	simd.Axpy(v, share, m.ones)
	linalg.Backward(m.factor, v)
	simd.Affine(v, -2, v, 0)
	m.addSlopes(byMean, m.alpha, x, slope.Data, dots.Data)
	m.addSlopes(byDeviation, v, x, slope.Data, dots.Data)
	simd.Affine(byMean, 1/m.unit, byMean, 0)
	simd.Affine(byDeviation, m.variance/(2*deviation*m.unit), byDeviation, 0)
	return mean, deviation
}

// addSlopes adds the gradient of Σ c[i] k(x, known input i) to grad.
func (m *Model) addSlopes(grad, c []float64, x Matrix, slope, dots []float64) {
	n, dim := len(c), len(grad)
	weighted := simd.New[float64](1, n)
	simd.Prod(weighted.Data, c, slope)
	pull := product(weighted, m.xa)
	simd.Axpy(pull.Data, -simd.Sum(weighted.Data), scaled(x, m.scales).Data)
	simd.ProdAdd(grad, -2, pull.Data, m.scales)
	simd.Prod(weighted.Data, c, dots)
	simd.MulAdd(simd.View(1, dim, grad), 2*math.Exp(m.theta[quadratic]), weighted, m.x)
	trend := product(simd.View(1, n, c), m.phi).Data
	for j, v := range x.Data {
		grad[j] += trend[j] + 2*v*(trend[dim]+trend[dim+1+j])
	}
}
