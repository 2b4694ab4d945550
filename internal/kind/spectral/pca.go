package spectral

import (
	"context"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// Components writes rows as Mean + Scores Axes, as nearly as its count of orthonormal axes can.
type Components struct {
	Mean         []float64
	Axes, Scores kind.Matrix
}

// Reduce returns the leading principal components of the rows: most of them, or as many as there are columns or rows.
func Reduce(rows kind.Matrix, most, threads int) (Components, error) {
	found, err := linalg.PCA(rows, min(most, rows.Cols, rows.Rows), threads)
	if err != nil {
		return Components{}, err
	}
	c := Components{found.Mean, found.Axes, simd.New[float64](rows.Rows, found.Axes.Rows)}
	simd.Mul(c.Scores, rows, c.Axes.T())
	centre := make([]float64, c.Axes.Rows)
	simd.MulVec(centre, c.Axes, c.Mean)
	for i := range rows.Rows {
		simd.Axpy(c.Scores.Row(i), -1, centre)
	}
	return c, nil
}

// TrainLinear returns the map whose variables run from the least to the greatest score on each principal axis.
func TrainLinear(ctx context.Context, job kind.Job) (kind.Map, error) {
	c, err := Reduce(job.Rows, job.LatentDim, job.Threads)
	if err != nil {
		return nil, err
	}
	low, high := kind.Range(c.Scores)
	for j := range low {
		axis := c.Axes.Row(j)
		simd.Axpy(c.Mean, low[j], axis)
		simd.Affine(axis, high[j]-low[j], axis, 0)
	}
	return Linear(c.Mean, c.Axes, nil), ctx.Err()
}
