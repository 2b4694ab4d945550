package airfoil

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// The constants of the resampling, in chords.
const (
	residual      = 1e-6 // the sum of squared distances by which smoothing may move the points
	baseCurvature = 20
)

// Resample normalizes a contour as [Normalize] does, smooths it, and spreads
// the given number of points along it with a density proportional to
// |curvature| + 20. With 192 points this is how Chen, Pope and Fuge prepared
// the UIUC airfoils for their Entropic BézierGAN.
func Resample(xy []float64, points int) (Contour, error) {
	if points < MinPoints || points > MaxPoints {
		return nil, fmt.Errorf("%d points; an airfoil has from %d to %d", points, MinPoints, MaxPoints)
	}
	s, err := newSection(xy)
	if err != nil {
		return nil, err
	}
	curve := newSpline(smoothed(s.p))
	// The integral of the density is the angle turned plus 20 times the length.
	cuts := 4 + 2000/len(curve.p)
	sum := make([]float64, cuts*len(curve.leave)+1)
	for i := 1; i < len(sum); i++ {
		_, first, second := curve.at((float64(i) - 0.5) / float64(cuts))
		sum[i] = sum[i-1] + math.Abs(cross(first, second))/(dot(first, first)+1e-300) + baseCurvature*length(first)
	}
	p := make([]complex128, points)
	for k := range p {
		share := sum[len(sum)-1] * float64(k) / float64(points-1)
		i, _ := slices.BinarySearch(sum, share)
		i = min(max(i, 1), len(sum)-1)
		p[k], _, _ = curve.at((float64(i-1) + (share-sum[i-1])/(sum[i]-sum[i-1])) / float64(cuts))
	}
	return contour(p), nil
}

// smoothed returns the points q that minimize |q - p|² + λ |Dq|², with the ends
// held and λ as large as the allowed residual lets it be. A row of D is a fourth
// divided difference in chord length, which measures the jump in a cubic spline's
// third derivative. It has unit length, or less where the points bend far more
// than rounding explains, so that the nose keeps its shape.
func smoothed(p []complex128) []complex128 {
	const band = 4
	n := len(p)
	if n <= band {
		return p
	}
	arc := make([]float64, n)
	for i := 1; i < n; i++ {
		arc[i] = arc[i-1] + length(p[i]-p[i-1])
	}
	roughness := mat.NewSymBandDense(n, band, nil)
	for first := range n - band {
		var row [band + 1]float64
		var norm float64
		var jump complex128
		for i := range row {
			row[i] = 1
			for j := range row {
				if j != i {
					row[i] /= arc[first+i] - arc[first+j]
				}
			}
			norm, jump = norm+row[i]*row[i], jump+scaled(p[first+i], row[i])
		}
		weight := 1 / (norm + dot(jump, jump)*float64(n)/residual)
		for i := range row {
			for j := i; j <= band; j++ {
				roughness.SetSymBand(first+i, first+j, roughness.At(first+i, first+j)+weight*row[i]*row[j])
			}
		}
	}
	const held = 1e12
	given := mat.NewDense(n, 2, contour(p))
	for _, end := range []int{0, n - 1} {
		given.SetRow(end, []float64{held * real(p[end]), held * imag(p[end])})
	}
	system := mat.NewSymBandDense(n, band, nil)
	for lambda := 16.; lambda > 1e-3; lambda /= 4 {
		values := system.RawSymBand().Data
		for i, v := range roughness.RawSymBand().Data {
			values[i] = lambda * v
		}
		for i := range n {
			values[i*(band+1)]++
		}
		values[0], values[(n-1)*(band+1)] = values[0]+held-1, values[(n-1)*(band+1)]+held-1
		var factor mat.BandCholesky
		var solved mat.Dense
		if !factor.Factorize(system) || factor.SolveTo(&solved, given) != nil {
			break
		}
		q, moved := points(solved.RawMatrix().Data), 0.0
		for i := range q {
			moved += dot(q[i]-p[i], q[i]-p[i])
		}
		if moved <= residual {
			return q
		}
	}
	return p
}
