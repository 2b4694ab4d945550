package gp

import (
	"math"

	"github.com/latentopt/latentopt/internal/simd"
)

// The hyperparameters, in the order of a state. Those from linear to noise are
// the logarithms of the weights of the kernel's terms.
const (
	linear = iota
	bowl
	squares
	quadratic
	far
	noise
	length  // logarithm of the length that all inputs share
	power   // of the warp
	bend    // logarithm of the warp's scale over the median gap
	stretch // from here on, one for each input, and then one for each pair of inputs

	terms = noise + 1
)

const (
	maxTurned = 16    // the most inputs for which the metric has more than a diagonal
	squarings = 3     // of the matrix exponential
	jitter    = 1e-11 // relative, on the diagonal of each term
)

// prior is a normal distribution, cut off at low and high.
type prior struct{ mean, deviation, low, high float64 }

func priors(dim int) []prior {
	all := []prior{
		linear:    {float64(-1), float64(2), -12, 16},
		bowl:      {float64(-6), float64(3), -12, 16},
		squares:   {float64(-7), float64(3), -12, 16},
		quadratic: {float64(-7), float64(3), -14, 16},
		far:       {float64(-30), float64(0.01), -34, 4},
		noise:     {float64(-9), float64(4), -23, 5},
		length:    {float64(0.4), float64(0.6), -4, 4},
		power:     {float64(0.9), float64(0.4), -1, 2},
		bend:      {float64(-0.5), float64(1.5), -9, 4},
	}
	for range dim {
		all = append(all, prior{0, float64(0.6), -5, 5})
	}
	if dim <= maxTurned && float64(0) > 0 {
		for range dim * (dim - 1) / 2 {
			all = append(all, prior{0, float64(0) / math.Sqrt(float64(dim)), -2, 2})
		}
	}
	return all
}

// information guesses the curvature that n results give to a hyperparameter.
func information(which, n, dim int) float64 {
	switch {
	case which == bowl:
		return 0.5
	case which < terms:
		return 1 + float64(n)/40
	case which == length:
		return float64(n) / 2
	}
	return float64(1.5) * float64(n) / float64(dim)
}

// tilt is the share of x·x' in each curved term of the trend. Without it a fit can
// conclude that the centre is the bottom of a bowl, just because the search put it there.
var tilt = float64(0.5)

// StateSize returns the length of the state of a model with dim inputs.
func StateSize(dim int) int { return len(priors(dim)) }

// metric is the map x -> x A into the space where the Matérn term is isotropic:
// A = diag(exp(stretch - length)) exp(S), where S is symmetric with a zero
// diagonal, and exp(S) is taken as (I + S/8)^8.
type metric struct {
	scales []float64
	powers []Matrix // I + S/8 and its repeated squares; none if S is left out
}

func newMetric(theta []float64, dim int) metric {
	m := metric{scales: make([]float64, dim)}
	simd.Exp(m.scales, 1, theta[stretch:][:dim], -theta[length], -700)
	pairs := theta[stretch+dim:]
	if len(pairs) == 0 {
		return m
	}
	root := simd.New[float64](dim, dim)
	for i, k := 0, 0; i < dim; i++ {
		root.Row(i)[i] = 1
		for j := 0; j < i; j, k = j+1, k+1 {
			root.Row(i)[j], root.Row(j)[i] = pairs[k]/(1<<squarings), pairs[k]/(1<<squarings)
		}
	}
	m.powers = []Matrix{root}
	for i := range squarings {
		m.powers = append(m.powers, product(m.powers[i], m.powers[i]))
	}
	return m
}

func (m metric) scale(x Matrix) Matrix {
	out := simd.New[float64](x.Rows, x.Cols)
	for i := range x.Rows {
		simd.Prod(out.Row(i), x.Row(i), m.scales)
	}
	return out
}

func (m metric) turn(x Matrix) Matrix {
	if m.powers == nil {
		return x
	}
	return product(x, m.powers[squarings])
}

func (m metric) apply(x Matrix) Matrix { return m.turn(m.scale(x)) }

// pullBack turns g, a gradient with respect to x A, into that of the hyperparameters.
func (m metric) pullBack(grad []float64, x, g Matrix) {
	scaled, turned, own := m.scale(x), m.turn(g), grad[stretch:][:x.Cols]
	for i := range x.Rows {
		simd.ProdAdd(own, 1, scaled.Row(i), turned.Row(i))
	}
	grad[length] = -simd.Sum(own)
	if m.powers == nil {
		return
	}
	g = product(scaled.T(), g)
	for i := squarings - 1; i >= 0; i-- {
		before := product(g, m.powers[i])
		simd.MulAdd(before, 1, m.powers[i], g)
		g = before
	}
	pairs := grad[stretch+x.Cols:]
	for i, k := 0, 0; i < x.Cols; i++ {
		for j := 0; j < i; j, k = j+1, k+1 {
			pairs[k] = (g.At(i, j) + g.At(j, i)) / (1 << squarings)
		}
	}
}

func product(a, b Matrix) Matrix {
	c := simd.New[float64](a.Rows, b.Cols)
	simd.Mul(c, a, b)
	return c
}

// matern sets k to the Matérn 5/2 correlations between the rows of a and of b,
// and slope to their derivatives by the squared distance.
func matern(k, slope, a, b Matrix) {
	norms := squaredNorms(b)
	for i := range a.Rows {
		simd.Affine(k.Row(i), 1, norms, simd.Dot(a.Row(i), a.Row(i)))
	}
	simd.MulAdd(k, -2, a, b.T())
	simd.Matern52(k.Data, slope.Data, k.Data)
}

func squaredNorms(x Matrix) []float64 {
	norms := make([]float64, x.Rows)
	for i := range norms {
		norms[i] = simd.Dot(x.Row(i), x.Row(i))
	}
	return norms
}

// basis returns for each row x the functions of the trend: x, |x|², and x².
func basis(x Matrix) Matrix {
	d := x.Cols
	phi := simd.New[float64](x.Rows, 2*d+1)
	for i := range x.Rows {
		row := phi.Row(i)
		copy(row, x.Row(i))
		simd.Prod(row[d+1:], x.Row(i), x.Row(i))
		row[d] = simd.Sum(row[d+1:])
	}
	return phi
}

// span returns the columns of the basis that belong to the term linear, bowl or squares.
func span(term, dim int) (from, to int) {
	edges := [...]int{0, dim, dim + 1, 2*dim + 1}
	return edges[term], edges[term+1]
}
