package spectral

import (
	"context"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// Components writes rows as Mean + Scores Axes, as nearly as its count of orthonormal axes can.
type Components struct {
	linalg.Components
	Scores kind.Matrix
}

// Reduce returns the leading principal components of the rows: most of them, or as many as there are columns or rows.
func Reduce(rows kind.Matrix, most, threads int) (Components, error) {
	found, err := linalg.PCA(rows, min(most, rows.Cols, rows.Rows), threads)
	if err != nil {
		return Components{}, err
	}
	scores, centre := linalg.Product(rows, found.Axes.T(), threads), make([]float64, found.Axes.Rows)
	simd.MulVec(centre, found.Axes, found.Mean)
	linalg.Subtract(scores, scores, centre, threads)
	return Components{found, scores}, nil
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
