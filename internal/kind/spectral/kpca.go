package spectral

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	mostCentres  = 2000 // rows of the final fit
	searchedAxes = 128  // principal axes along which the search measures
	negligible   = 0.1  // a share of the cross-validated error; at right angles, it adds 0.5% to that
)

// TrainKernel fits kernel PCA with the kernel k(a, b) = exp(-γ |a - b|²), and the inverse map
// x = k(s, S) (k(S, S) + ridge I)⁻¹ X from scores s, where S are those of the rows X (Bakir,
// Weston and Schölkopf). It takes the γ and the ridge with the least cross-validated error
// from the lists, or from its own where a list is empty.
//
// Given values of γ serve both kernels, as in scikit-learn. That ties the inverse map's
// width to the size of the rows, so with its own it takes that width from the scores.
//
// The inverse map has a weight for each row and column. If what wide rows have beyond
// their leading principal axes is negligible, it maps onto those axes instead.
func TrainKernel(ctx context.Context, job kind.Job, gammas, ridges []float64) (kind.Map, error) {
	if slices.ContainsFunc(slices.Concat(gammas, ridges), func(v float64) bool { return !(v > 0) || math.IsInf(v, 0) }) {
		return nil, errors.New("each gamma and each ridge must be a positive number")
	}
	job = job.On(kind.Sample(job.Rows.Rows, mostCentres)) // a copy, which the weights may replace
	n := job.Rows.Rows
	squares := simd.New[float64](n, n)
	linalg.OwnDistances(squares, job.Rows, job.Threads)
	variance := simd.Sum(squares.Data) / float64(2*n*n)
	c := candidates{gammas, ridges, len(gammas) > 0}
	if !c.tied {
		c.gammas = []float64{0.3, 0.03, 0.1, 1, 3}
		simd.Affine(c.gammas, 1/variance, c.gammas, 0)
	}
	if len(ridges) == 0 {
		c.ridges = []float64{1e-3, 1e-2, 1e-1, 1e-4, 1e-5}
	}
	if len(c.gammas)*len(c.ridges) == 1 || job.Rows.Cols <= searchedAxes {
		best, err := c.search(ctx, job, squares)
		if err != nil {
			return nil, err
		}
		return fit(ctx, job, squares, best)
	}

	// Wide rows are judged by their principal scores, which their distances give.
	k := simd.New[float64](n, n)
	simd.Affine(k.Data, -0.5, squares.Data, 0)
	principal, err := cloud.Embed(k, searchedAxes, job.Threads)
	if err != nil {
		return nil, err
	}
	low, high := kind.Range(principal.Scores)
	rank := 1
	for rank < len(low) && high[rank] > low[rank] {
		rank++
	}
	reduced := job
	reduced.Rows = principal.Scores.Slice(0, n, 0, rank).Clone()
	best, err := c.search(ctx, reduced, squares)
	if err != nil {
		return nil, err
	}
	rest := math.Sqrt(math.Abs(variance - simd.Dot(reduced.Rows.Data, reduced.Rows.Data)/float64(n)))
	if rest >= negligible*best.miss || rank*(n+job.Rows.Cols) > n*job.Rows.Cols {
		return fit(ctx, job, squares, best)
	}
	axes := linalg.Product(reduced.Rows.T(), job.Rows, job.Threads)
	for j := range rank {
		simd.Affine(axes.Row(j), 1/math.Sqrt(simd.Dot(axes.Row(j), axes.Row(j))), axes.Row(j), 0)
	}
	inner, err := fit(ctx, reduced, squares, best)
	if err != nil {
		return nil, err
	}
	return Linear(linalg.Mean(job.Rows), axes, inner), nil
}

// fit returns the inverse map onto the job's rows, given the squared distances that the kernel is made of. It overwrites both.
func fit(ctx context.Context, job kind.Job, k kind.Matrix, c choice) (kind.Map, error) {
	job.Chose("gamma", c.gamma)
	job.Chose("ridge", c.ridge)
	embedding, gamma, err := embed(k, job.LatentDim, c.gamma, c.tied, job.Threads)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	job.Chose("inverse_gamma", gamma)
	if err := ridgeSolve(k, job.Rows, c.ridge, job.Threads); err != nil {
		return nil, err
	}
	scores := embedding.Scores
	low, high := kind.Range(scores)
	centres, sharpness := simd.New[float64](scores.Cols, scores.Rows), make([]float64, scores.Cols)
	for j := range sharpness {
		width := high[j] - low[j]
		sharpness[j] = gamma * width * width
		for i := 0; i < scores.Rows && width > 0; i++ {
			centres.Row(j)[i] = (scores.At(i, j) - low[j]) / width
		}
	}
	return newInverse(centres, sharpness, job.Rows), ctx.Err()
}

// embed returns the scores of rows whose squared distances are k, and the γ of the inverse map. It sets k to the kernel of that map.
func embed(k kind.Matrix, dim int, gamma float64, tied bool, threads int) (e cloud.Embedding, inverseGamma float64, err error) {
	if e, err = cloud.Embed(gaussian(k, gamma, threads), dim, threads); err != nil {
		return e, 0, err
	}
	if _, radius := cloud.Mean(e.Scores); !tied && radius > 0 {
		gamma = 0.5 / (radius * radius)
	}
	linalg.OwnDistances(k, e.Scores, threads)
	gaussian(k, gamma, threads)
	return e, gamma, nil
}

// gaussian turns squared distances into their kernel, in place.
func gaussian(squares kind.Matrix, gamma float64, threads int) kind.Matrix {
	linalg.Sweep(squares, 0, threads, func(_ int, strip []float64, _ kind.Matrix) { simd.Exp(strip, -gamma, strip, 0, leastExponent) })
	return squares
}

// ridgeSolve sets rows = (k + ridge I)⁻¹ rows, and overwrites k.
func ridgeSolve(k, rows kind.Matrix, ridge float64, threads int) error {
	for i := range k.Rows {
		k.Row(i)[i] += ridge
	}
	if linalg.Cholesky(k, threads) != nil {
		return fmt.Errorf("the ridge %v is too small for these rows", ridge)
	}
	linalg.Solve(k, rows, threads)
	return nil
}
