package gp

import (
	"github.com/latentopt/latentopt/internal/simd"
)

// The hyperparameters, in the order of a state. Those from linear to noise are
// the logarithms of the weights of the kernel's terms.
const (
	linear = iota
	bowl
	squares
	quadratic
	noise
	length  // logarithm of the length that all inputs share
	power   // of the warp
	bend    // logarithm of the warp's scale over the median gap
	stretch // from here on, how much shorter each input's own length is, as a logarithm

	terms = noise + 1
)

const jitter = 1e-11 // relative, on the diagonal of each term

// prior is a normal distribution, cut off at low and high.
type prior struct{ mean, deviation, low, high float64 }

// priors make the first guess a plain Matérn process with a slope, on nearly unwarped outputs.
// A curved trend or a strong warp needs evidence: taken too early, they make a search creep.
func priors(dim int) []prior {
	all := []prior{
		linear:    {-1, 2, -12, 16},
		bowl:      {-6, 3, -12, 16},
		squares:   {-7, 3, -12, 16},
		quadratic: {-7, 3, -14, 16},
		noise:     {-9, 4, -23, 5},
		length:    {0.4, 0.8, -4, 4},
		power:     {0.9, 0.4, -1, 2},
		bend:      {-0.5, 1.5, -9, 4},
	}
	for range dim {
		all = append(all, prior{0, 0.6, -5, 5})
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
	return 1.5 * float64(n) / float64(dim)
}

// tilt is the share of x·x' in each curved term of the trend. Without it a fit can
// conclude that the centre is the bottom of a bowl, just because the search put it there.
const tilt = 0.5

// StateSize returns the length of the state of a model with dim inputs.
func StateSize(dim int) int { return stretch + dim }

// metric returns the inverse of each input's length.
func metric(theta []float64) []float64 {
	scales := make([]float64, len(theta)-stretch)
	simd.Exp(scales, 1, theta[stretch:], -theta[length], -700)
	return scales
}

// scaled returns x with each column times its scale.
func scaled(x Matrix, scales []float64) Matrix {
	out := simd.New[float64](x.Rows, x.Cols)
	for i := range x.Rows {
		simd.Prod(out.Row(i), x.Row(i), scales)
	}
	return out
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
