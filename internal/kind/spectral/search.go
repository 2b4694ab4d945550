package spectral

import (
	"cmp"
	"context"
	"math"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	mostSearched = 1000 // rows of the parameter search
	foldCount    = 5
)

// candidates are the parameters of kernel PCA to choose from.
type candidates struct {
	gammas, ridges []float64
	tied           bool // the inverse map has the kernel's γ
}

// choice is one pair of the candidates.
type choice struct {
	gamma, ridge float64
	tied         bool
	miss         float64 // the mean distance between held-out rows and their reconstructions; 0 if none was measured
}

// search returns the pair with the least miss, given the squared distances of the
// job's rows. With too few rows to hold any out, it returns the first pair.
func (c candidates) search(ctx context.Context, job kind.Job, squares kind.Matrix) (choice, error) {
	best := choice{gamma: c.gammas[0], ridge: c.ridges[0], tied: c.tied}
	if len(c.gammas)*len(c.ridges) == 1 {
		return best, ctx.Err()
	}
	sample := kind.Sample(job.Rows.Rows, mostSearched)
	sampled := job.On(sample)
	folds := cloud.Folds(sampled.Rows, sampled.Runs, foldCount)
	if folds == nil {
		return best, ctx.Err()
	}
	tasks := len(c.gammas) * foldCount
	misses, errs := simd.New[float64](tasks, len(c.ridges)), make([]error, tasks)
	var scratch kind.Scratch
	parallel.For(job.Threads, tasks, func(worker, task int) {
		if errs[task] = ctx.Err(); errs[task] != nil {
			return
		}
		kept, held := cloud.Split(folds, task%foldCount)
		for _, part := range [][]int{kept, held} {
			for i, row := range part {
				part[i] = sample[row]
			}
		}
		work := scratch.Get(2, len(sample)*len(sample))
		defer scratch.Put(work)
		errs[task] = c.judge(misses.Row(task), job, squares, kept, held, c.gammas[task/foldCount], *work)
		if worker == 0 {
			job.Progress(task+1, tasks)
		}
	})
	least := math.Inf(1)
	for g, gamma := range c.gammas {
		for r, ridge := range c.ridges {
			sum := 0.0
			for fold := range foldCount {
				sum += misses.At(g*foldCount+fold, r)
			}
			if sum < 0.98*least { // a tiny ridge has huge weights and rounding error: it has to earn its place
				best, least = choice{gamma, ridge, c.tied, sum / float64(len(sample))}, sum
			}
		}
	}
	return best, cmp.Or(errs...)
}

// judge sets each ridge's sum of distances on the held rows. The ridges share
// one eigenproblem. Each of the two rows of work holds a matrix for the kept rows.
func (c candidates) judge(misses []float64, job kind.Job, squares kind.Matrix, kept, held []int, gamma float64, work kind.Matrix) error {
	own, k := pickBoth(work.Row(0), squares, kept, kept), simd.View(len(kept), len(kept), work.Row(1))
	embedding, inverseGamma, err := embed(own, job.LatentDim, gamma, c.tied, 1)
	if err != nil {
		return err
	}
	cross := pickBoth(make([]float64, len(held)*len(kept)), squares, held, kept)
	linalg.SquaredDistances(cross, embedding.Place(gaussian(cross, gamma, 1)), embedding.Scores)
	gaussian(cross, inverseGamma, 1)
	weights, rebuilt := simd.New[float64](len(kept), job.Rows.Cols), simd.New[float64](len(held), job.Rows.Cols)
	for r, ridge := range c.ridges {
		copy(k.Data, own.Data)
		for i, row := range kept {
			copy(weights.Row(i), job.Rows.Row(row))
		}
		if ridgeSolve(k, weights, ridge, 1) != nil {
			misses[r] = math.Inf(1)
			continue
		}
		simd.Mul(rebuilt, cross, weights)
		for i, row := range held {
			misses[r] += math.Sqrt(simd.SquaredDistance(rebuilt.Row(i), job.Rows.Row(row)))
		}
	}
	return nil
}

// pickBoth returns the listed rows and columns of m, in the buffer.
func pickBoth(buffer []float64, m kind.Matrix, rows, columns []int) kind.Matrix {
	picked := simd.View(len(rows), len(columns), buffer)
	for i, row := range rows {
		from, to := m.Row(row), picked.Row(i)
		for j, column := range columns {
			to[j] = from[column]
		}
	}
	return picked
}
