// Package gp is Gaussian-process regression with a learned warp of the outputs.
//
// With inputs x measured from a centre, in units of their spread about it, the
// warped outputs have an unknown constant mean and the covariance
//
//	σ² [ Matérn52(|(x - x') / l|) + w₁ x·x' + w₂ |x|²|x'|² + w₃ x²·x'² + w₄ (x·x')² + w₅ δ ]
//
// The polynomial terms are a trend, from a round bowl to a full quadratic, and
// the last is noise. The lengths l, the weights and the warp are the mode of
// their joint posterior; the mean and σ² have closed forms.
package gp

import (
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/solver/internal/bfgs"
)

// Matrix holds one point in each row.
type Matrix = simd.Matrix[float64]

// Data is what a model is fitted to.
type Data struct {
	X      Matrix    // inputs that span about a unit each; at least one row
	Y      []float64 // finite
	Centre []float64 // the input near which the model matters most
	Pivot  float64   // the output near which it matters most
	Labels bool      // the outputs name classes, and are not warped
}

// errSingular says that a covariance matrix had no Cholesky factor.
var errSingular = errors.New("the surrogate's covariance is singular")

// Fit returns the model of the data. The state holds StateSize numbers, zeros at
// first: the search for hyperparameters starts there and leaves its result there.
func Fit(data Data, state []float64, evaluations int) (*Model, error) {
	l := newLikelihood(data)
	set := bfgs.Settings{Curvature: l.curvature, Tolerance: 0.02, Evaluations: evaluations}
	for i, p := range l.priors {
		set.Low = append(set.Low, (p.low-p.mean)/p.deviation)
		set.High = append(set.High, (p.high-p.mean)/p.deviation)
		if !(state[i] >= set.Low[i] && state[i] <= set.High[i]) {
			state[i] = 0
		}
	}
	flat := slices.Min(data.Y) == slices.Max(data.Y)
	if flat || len(data.Y) < 3 || !l.minimize(state, set) {
		clear(state)
	}
	theta := l.theta(state)
	m := &Model{Warp: l.warp(theta), centre: data.Centre, unit: l.unit, theta: theta, scales: metric(theta)}
	z := make([]float64, len(data.Y))
	for i, y := range data.Y {
		z[i] = m.Warp.Apply(y)
	}
	if err := m.Extend(data.X, z); err != nil {
		return nil, err
	}
	m.variance = 1e-6
	if !flat {
		simd.Affine(z, 1, z, -m.mean)
		m.variance = max(simd.Dot(z, m.alpha)/float64(len(z)-1), 1e-200)
	}
	return m, nil
}

// minimize moves the state downhill and reports whether it is usable. The posterior often has a second
// mode that no descent reaches, in which the trend explains the unwarped outputs, so that is tried too.
func (l *likelihood) minimize(state []float64, set bfgs.Settings) bool {
	least := bfgs.Minimize(l.cost, state, set)
	for _, term := range []int{squares, quadratic} {
		other := make([]float64, len(state))
		for which, value := range map[int]float64{power: 1, term: 8} {
			other[which] = (value - l.priors[which].mean) / l.priors[which].deviation
		}
		if l.cost(make([]float64, len(state)), other) < least+3 { // close enough to be worth a descent
			if cost := bfgs.Minimize(l.cost, other, set); cost < least {
				least = cost
				copy(state, other)
			}
		}
	}
	return least < math.Inf(1)
}

// likelihood holds what does not change with the hyperparameters, and room for the rest.
type likelihood struct {
	data                    Data
	priors                  []prior
	unit                    float64
	x                       Matrix
	trends                  [quadratic + 1]Matrix
	curvature               []float64
	least, median, greatest float64
	k, slope, w             Matrix
}

func newLikelihood(data Data) *likelihood {
	n, dim := data.X.Rows, data.X.Cols
	l := &likelihood{data: data, priors: priors(dim)}
	l.least, l.median, l.greatest = gaps(data.Y, data.Pivot)
	// One imagined point, a third of the way across, gives a unit to points that coincide.
	l.unit = math.Sqrt((simd.Sum(squaredNorms(centred(data.X, data.Centre, 1))) + 0.1*float64(dim)) / float64(n))
	l.x = centred(data.X, data.Centre, l.unit)
	phi := basis(l.x)
	for term := range quadratic {
		from, to := span(term, dim)
		part := phi.Slice(0, n, from, to)
		l.trends[term] = product(part, part.T())
	}
	l.trends[quadratic], l.k, l.slope, l.w = simd.New[float64](n, n), simd.New[float64](n, n), simd.New[float64](n, n), simd.New[float64](n, n)
	simd.Prod(l.trends[quadratic].Data, l.trends[linear].Data, l.trends[linear].Data)
	for _, trend := range l.trends[bowl:] {
		simd.Axpy(trend.Data, tilt, l.trends[linear].Data)
	}
	for i, p := range l.priors {
		l.curvature = append(l.curvature, 1+p.deviation*p.deviation*information(i, n, dim))
	}
	for _, trend := range l.trends {
		for i := range n {
			trend.Row(i)[i] *= 1 + jitter
		}
	}
	return l
}

func centred(x Matrix, centre []float64, unit float64) Matrix {
	out := simd.New[float64](x.Rows, x.Cols)
	for i := range x.Rows {
		row := out.Row(i)
		for j, v := range x.Row(i) {
			row[j] = (v - centre[j]) / unit
		}
	}
	return out
}

// theta returns the hyperparameters of a state, which counts prior deviations from the prior means.
func (l *likelihood) theta(state []float64) []float64 {
	theta := make([]float64, len(state))
	for i, p := range l.priors {
		theta[i] = p.mean + p.deviation*state[i]
	}
	return theta
}

func (l *likelihood) warp(theta []float64) Warp {
	if l.data.Labels {
		return Warp{l.data.Pivot, 1, 1, 0}
	}
	w := Warp{pivot: l.data.Pivot, scale: l.median * math.Exp(theta[bend]), power: theta[power]}
	w.reach = min(l.greatest/w.scale, 1e40)
	return w
}

// cost is minus the log posterior of a state, up to a constant. With warped
// outputs z, their least-squares mean m and q = (z - m)' K⁻¹ (z - m), it is
//
//	n/2 ln q + 1/2 ln det K - Σ ln dz/dy + 1/2 |state|²
//
// Its derivative by K is W/2, with W = K⁻¹ - n/q α α' and α = K⁻¹ (z - m).
func (l *likelihood) cost(grad, state []float64) float64 {
	n, theta := l.x.Rows, l.theta(state)
	xa := scaled(l.x, metric(theta))
	matern(l.k, l.slope, xa, xa)
	for term, trend := range l.trends {
		simd.Axpy(l.k.Data, math.Exp(theta[term]), trend.Data)
	}
	wNoise := math.Exp(theta[noise])
	for i := range n {
		l.k.Row(i)[i] += jitter + wNoise
	}
	if linalg.Cholesky(l.k, 1) != nil {
		return math.Inf(1)
	}
	warp, z := l.warp(theta), make([]float64, n)
	for i, y := range l.data.Y {
		z[i] = warp.Apply(y)
	}
	alpha, _, _, q := solve(l.k, z)
	if !(q > 0) {
		return math.Inf(1)
	}
	cost, precision := float64(n)/2*math.Log(q), float64(n)/q
	linalg.Inverse(l.w, l.k, 1)
	clear(grad)
	for i := range n {
		cost += math.Log(l.k.At(i, i))
		simd.Axpy(l.w.Row(i), -precision*alpha[i], alpha)
		grad[noise] += wNoise * l.w.At(i, i) / 2
	}
	for term, trend := range l.trends {
		grad[term] = math.Exp(theta[term]) * simd.Dot(l.w.Data, trend.Data) / 2
	}
	l.lengthGradient(grad, xa)
	if !l.data.Labels {
		cost += l.warpCost(grad, warp, z, alpha, q)
	}
	for i, p := range l.priors {
		cost += state[i] * state[i] / 2
		grad[i] = grad[i]*p.deviation + state[i]
	}
	return cost
}

// lengthGradient sets the lengths' part of the gradient. For a column c of the scaled inputs
// it is 2 c' (diag(G 1) - G) c, where G is W times the slopes, element by element.
func (l *likelihood) lengthGradient(grad []float64, xa Matrix) {
	g := l.slope
	simd.Prod(g.Data, g.Data, l.w.Data)
	for i := range g.Rows {
		g.Row(i)[i] = 0
		g.Row(i)[i] = -simd.Sum(g.Row(i))
	}
	pull := product(g, xa)
	for i := range xa.Rows {
		simd.ProdAdd(grad[stretch:], -2, xa.Row(i), pull.Row(i))
	}
	grad[length] = -simd.Sum(grad[stretch:])
}

// warpCost returns -Σ ln dz/dy, and sets the warp's part of the gradient and
// its Gauss-Newton curvature, which is huge where a trend fits exactly. An output at the pivot counts as
// if it were the nearest other one, or its density would grow without bound.
func (l *likelihood) warpCost(grad []float64, w Warp, z, alpha []float64, q float64) (cost float64) {
	n := float64(len(z))
	slopes := simd.New[float64](2, len(z))
	for i, y := range l.data.Y {
		t := w.distance(y)
		log, sign := math.Log1p(t), math.Copysign(1, z[i])
		grown := 1 + w.power*math.Abs(z[i]) // (1 + t)^power
		byPower := log * log / 2
		if math.Abs(w.power) > 1e-7 {
			byPower = (log*grown - math.Abs(z[i])) / w.power
		}
		slopes.Row(0)[i], slopes.Row(1)[i] = sign*byPower, -sign*grown*t/(1+t)
		if t == 0 {
			t = l.least / w.scale
			log = math.Log1p(t)
		}
		cost += (1 - w.power) * log
		grad[power] -= log
		grad[bend] += 1 - (1-w.power)*t/(1+t)
	}
	for k, which := range []int{power, bend} {
		along, deviation := simd.Dot(slopes.Row(k), alpha)/q, l.priors[which].deviation
		_, _, _, size := solve(l.k, slopes.Row(k))
		grad[which] += n * along
		l.curvature[which] = 1 + deviation*deviation*n*max(size/q-along*along, 0)
	}
	return cost + n*math.Log(w.scale/l.median)
}

// solve takes the factor L of K. It returns α = K⁻¹ (z - m), L⁻¹ 1, the
// generalized least-squares mean m, and (z - m)' α.
func solve(factor Matrix, z []float64) (alpha, ones []float64, mean, q float64) {
	alpha, ones = slices.Clone(z), slices.Repeat([]float64{1}, len(z))
	linalg.Forward(factor, alpha)
	linalg.Forward(factor, ones)
	mean = simd.Dot(alpha, ones) / simd.Dot(ones, ones)
	simd.Axpy(alpha, -mean, ones)
	q = simd.Dot(alpha, alpha)
	linalg.Backward(factor, alpha)
	return alpha, ones, mean, q
}
