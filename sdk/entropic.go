package sdk

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// The first paper's sizes.
const (
	paperPoints = 192
	paperCodes  = 3
	paperNoise  = 10
)

// prepareCurves takes an array of contours as it is, and resamples airfoils that have their own points.
func prepareCurves(data Data, info *Info, threads int) (kind.Matrix, error) {
	if !data.IsAirfoils() {
		return kind.Matrix{}, fmt.Errorf("the bezier kind needs contours, of shape (count, points, 2), and the data has shape %v: for other rows there is the egan kind", data.Shape)
	}
	if len(data.Shape) > 0 {
		rows := simd.View(data.Len(), 2*data.Shape[1], data.Values)
		info.Shape, info.Airfoil = slices.Clone(data.Shape[1:]), areAirfoils(rows)
		return rows, nil
	}
	info.Shape, info.Airfoil = []int{paperPoints, 2}, true
	return data.convert(2*paperPoints, threads, func(xy []float64) ([]float64, error) { return airfoil.Resample(xy, paperPoints) })
}

func trainCurves(ctx context.Context, job kind.Job) (kind.Map, error) {
	recipe := neural.Bezier
	recipe.Airfoils = areAirfoils(job.Rows)
	return recipe.TrainBezier(ctx, job)
}

func curveCodes(_ context.Context, job kind.Job) (latentDim, codeDim int) {
	latentDim = cmp.Or(job.LatentDim, cmp.Or(job.CodeDim, paperCodes)+paperNoise)
	return latentDim, cmp.Or(job.CodeDim, min(paperCodes, latentDim))
}

// rowCodes gives a code to each dimension of the rows: more would be pushed off their manifold.
func rowCodes(ctx context.Context, job kind.Job) (latentDim, codeDim int) {
	if job.CodeDim > 0 {
		return max(job.LatentDim, job.CodeDim), job.CodeDim
	}
	var sizing Sizing
	sizing.estimate(ctx, kind.Thin(job.Rows, sizingRows), job.Threads)
	return job.LatentDim, min(max(int(math.Round(sizing.Estimate)), 1), job.LatentDim)
}

// trainSized trains the kind, with its codes if it has any.
func (k modelKind) trainSized(ctx context.Context, job kind.Job, s TrainSettings, info *Info) (kind.Map, error) {
	if k.codes != nil {
		job.LatentDim, job.CodeDim = k.codes(ctx, job)
		info.CodeDim = job.CodeDim
		if z := info.Sizing; z != nil {
			z.LatentDim, z.CodeDim = job.LatentDim, job.CodeDim
			z.Summary += fmt.Sprintf("; codes take %d of %d variables", z.CodeDim, z.LatentDim)
		}
	}
	return k.train(ctx, job, s)
}
