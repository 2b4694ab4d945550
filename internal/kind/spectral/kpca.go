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
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	mostCentres  = 2000 // rows of the final fit
	mostSearched = 1000 // rows of the parameter search
	searchedAxes = 128  // principal axes along which the search measures
	foldCount    = 5
)

// TrainKernel fits kernel PCA with the kernel k(a, b) = exp(-γ |a - b|²), and the inverse map
// x = k(s, S) (k(S, S) + ridge I)⁻¹ X from scores s, where S are those of the rows X (Bakir,
// Weston and Schölkopf). It takes the γ and the ridge with the least cross-validated error
// from the lists, or from its own where a list is empty.
//
// Given values of γ serve both kernels, as in scikit-learn. That ties the inverse map's
// width to the size of the rows, so with its own it takes that width from the scores.
func TrainKernel(ctx context.Context, job kind.Job, gammas, ridges []float64) (kind.Map, error) {
	if slices.ContainsFunc(slices.Concat(gammas, ridges), func(v float64) bool { return !(v > 0) || math.IsInf(v, 0) }) {
		return nil, errors.New("each gamma and each ridge must be a positive number")
	}
	job = job.On(kind.Sample(job.Rows.Rows, mostCentres))
	tied := len(gammas) > 0
	if !tied {
		_, radius := cloud.Mean(job.Rows)
		for _, g := range []float64{0.3, 0.03, 0.1, 1, 3} {
			gammas = append(gammas, g/(radius*radius))
		}
	}
	if len(ridges) == 0 {
		ridges = []float64{1e-3, 1e-2, 1e-1, 1e-4, 1e-5}
	}
	gamma, ridge, err := search(ctx, job.On(kind.Sample(job.Rows.Rows, mostSearched)), gammas, ridges, tied)
	if err != nil {
		return nil, err
	}
	job.Chose("gamma", gamma)
	job.Chose("ridge", ridge)
	embedding, err := cloud.Embed(gaussian(job.Rows, job.Rows, gamma), job.LatentDim)
	if err != nil {
		return nil, err
	}
	scores := embedding.Scores
	gamma = inverseGamma(scores, gamma, tied)
	job.Chose("inverse_gamma", gamma)
	weights, err := ridgeSolve(gaussian(scores, scores, gamma), job.Rows, ridge)
	if err != nil {
		return nil, err
	}
	low, high := kind.Range(scores)
	centres, sharpness := simd.New[float64](scores.Cols, scores.Rows), make([]float64, scores.Cols)
	for j := range sharpness {
		width := high[j] - low[j]
		sharpness[j] = gamma * width * width
		for i := 0; i < scores.Rows && width > 0; i++ {
			centres.Row(j)[i] = (scores.At(i, j) - low[j]) / width
		}
	}
	return newInverse(centres, sharpness, weights), nil
}

func inverseGamma(scores kind.Matrix, gamma float64, tied bool) float64 {
	if _, radius := cloud.Mean(scores); !tied && radius > 0 {
		return 0.5 / (radius * radius)
	}
	return gamma
}

func gaussian(a, b kind.Matrix, gamma float64) kind.Matrix {
	k := simd.New[float64](a.Rows, b.Rows)
	linalg.SquaredDistances(k, a, b)
	simd.Exp(k.Data, -gamma, k.Data, 0, leastExponent)
	return k
}

// ridgeSolve returns (k + ridge I)⁻¹ rows, and overwrites k.
func ridgeSolve(k, rows kind.Matrix, ridge float64) (kind.Matrix, error) {
	for i := range k.Rows {
		k.Row(i)[i] += ridge
	}
	if linalg.Cholesky(k, 1) != nil {
		return kind.Matrix{}, fmt.Errorf("the ridge %v is too small for these rows", ridge)
	}
	weights := rows.Clone()
	linalg.Solve(k, weights, 1)
	return weights, nil
}

// search returns the pair with the least sum of distances between held-out rows and their
// reconstructions. With too few rows to hold any out, it returns the first pair.
func search(ctx context.Context, job kind.Job, gammas, ridges []float64, tied bool) (gamma, ridge float64, err error) {
	rows := job.Rows
	if len(gammas)*len(ridges) == 1 {
		return gammas[0], ridges[0], nil
	}
	if rows.Cols > searchedAxes {
		components, err := Reduce(rows, searchedAxes, job.Threads)
		if err != nil {
			return 0, 0, err
		}
		rows = components.Scores
	}
	folds := cloud.Folds(rows, job.Runs, foldCount)
	if folds == nil {
		return gammas[0], ridges[0], nil
	}
	tasks := len(gammas) * foldCount
	misses, errs := simd.New[float64](tasks, len(ridges)), make([]error, tasks)
	parallel.For(job.Threads, tasks, func(worker, task int) {
		if errs[task] = ctx.Err(); errs[task] != nil {
			return
		}
		kept, held := cloud.Split(folds, task%foldCount)
		errs[task] = judge(misses.Row(task), kind.Pick(rows, kept), kind.Pick(rows, held), job.LatentDim, gammas[task/foldCount], ridges, tied)
		if worker == 0 {
			job.Progress(task+1, tasks)
		}
	})
	gamma, ridge = gammas[0], ridges[0]
	least := math.Inf(1)
	for g := range gammas {
		for r := range ridges {
			sum := 0.0
			for fold := range foldCount {
				sum += misses.At(g*foldCount+fold, r)
			}
			if sum < 0.98*least { // a tiny ridge has huge weights and rounding error: it has to earn its place
				gamma, ridge, least = gammas[g], ridges[r], sum
			}
		}
	}
	return gamma, ridge, cmp.Or(errs...)
}

// judge sets each ridge's sum of distances on the held rows. The ridges share one eigenproblem.
func judge(misses []float64, kept, held kind.Matrix, dim int, gamma float64, ridges []float64, tied bool) error {
	k := gaussian(kept, kept, gamma)
	embedding, err := cloud.Embed(k, dim)
	if err != nil {
		return err
	}
	placed := embedding.Place(gaussian(held, kept, gamma))
	gamma = inverseGamma(embedding.Scores, gamma, tied)
	own, cross := gaussian(embedding.Scores, embedding.Scores, gamma), gaussian(placed, embedding.Scores, gamma)
	rebuilt := simd.New[float64](held.Rows, held.Cols)
	for r, ridge := range ridges {
		copy(k.Data, own.Data)
		weights, err := ridgeSolve(k, kept, ridge)
		if err != nil {
			misses[r] = math.Inf(1)
			continue
		}
		simd.Mul(rebuilt, cross, weights)
		simd.Axpy(rebuilt.Data, -1, held.Data)
		for i := range rebuilt.Rows {
			misses[r] += math.Sqrt(simd.Dot(rebuilt.Row(i), rebuilt.Row(i)))
		}
	}
	return nil
}
