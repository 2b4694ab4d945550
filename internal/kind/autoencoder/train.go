// Package autoencoder trains the second paper's autoencoder: two ELU layers on
// each side of the code, fitted to all rows at once by L-BFGS.
package autoencoder

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	mostRows      = 4096 // that are trained on
	mostLandmarks = 200
	margin        = 0.04 // of the codes' range, by which the box reaches past it at each end
	prior         = 0.01 // the weight decay, times the count of independent errors in the rows
)

// Train fits an autoencoder to the rows' principal scores, so that its size does not grow with their width.
// It starts twice, from the principal axes and from coordinates that run along the rows, and goes on with the better.
// A hidden width of 0 leaves it to the data.
func Train(ctx context.Context, job kind.Job, hidden int) (kind.Map, error) {
	d := job.LatentDim
	components, err := spectral.Reduce(kind.Thin(job.Rows, mostRows), max(64, 2*d), job.Threads)
	if err != nil {
		return nil, err
	}
	rows := components.Scores
	if _, radius := cloud.Mean(rows); radius > 0 {
		simd.Affine(rows.Data, 1/radius, rows.Data, 0)
		simd.Affine(components.Axes.Data, radius, components.Axes.Data, 0)
	}
	marks := cloud.Landmarks(kind.Thin(rows, 5*mostLandmarks), mostLandmarks)
	hidden = cmp.Or(hidden, max(8, min(4*d+rows.Cols, marks.Rows/2, 64)))
	job.Chose("hidden", float64(hidden))
	l := layouts{
		nn.Layout{Widths: []int{rows.Cols, hidden, hidden, d}, Activation: nn.ELU},
		nn.Layout{Widths: []int{d, hidden, hidden, rows.Cols}, Activation: nn.ELU},
	}
	steps := cmp.Or(job.Steps, min(max(int(1e10)/(rows.Rows*l.size()), 300), 1000))
	distinct, _ := cloud.Cover(kind.Thin(rows, 1000), 3*cloud.NearCopy)
	free := &objective{layouts: l, rows: rows, decay: prior / float64(len(distinct)*max(1, rows.Cols-d)), threads: job.Threads}
	trial := steps / 5
	done, total := 0, steps+2*trial
	descend := func(o *objective, params []float64, steps int) float64 {
		return minimize(o.evaluate, params, steps, func() bool {
			done++
			job.Progress(done, total)
			return ctx.Err() == nil
		})
	}
	rng := rand.New(rand.NewPCG(job.Seed, 0))
	params := l.start(rng, true)
	loss := descend(free, params, trial)
	if marks.Rows > d+2 && d < rows.Cols {
		anchors, err := cloud.Unroll(marks, d)
		if err != nil {
			return nil, err
		}
		if _, radius := cloud.Mean(anchors); radius > 0 {
			simd.Affine(anchors.Data, 1/radius, anchors.Data, 0)
		}
		other := l.start(rng, false)
		descend(&objective{layouts: l, rows: marks, anchors: anchors, decay: free.decay, threads: job.Threads}, other, trial)
		if descend(free, other, trial) < loss {
			params = other
		}
	}
	loss = descend(free, params, steps-trial)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if !finite.Is(loss) {
		return nil, errors.New("the autoencoder's training diverged")
	}
	return spectral.Linear(components.Mean, components.Axes, neural.NewPlain(l.boxed(params, rows))), nil
}

// start returns random weights. If principal is set, the networks are nearly the projection on the leading axes.
func (l layouts) start(rng *rand.Rand, principal bool) []float64 {
	params := make([]float64, l.size())
	encoder, decoder := l.view(params)
	encoder.Randomize(rng, 0.05)
	decoder.Randomize(rng, 0.05)
	for i := 0; principal && i < min(encoder.Skip.Rows, encoder.Skip.Cols); i++ {
		encoder.Skip.Row(i)[i], decoder.Skip.Row(i)[i] = 1, 1
	}
	return params
}

// boxed returns the networks with the code shifted and scaled so that -1 to 1 spans the rows that they fit.
func (l layouts) boxed(params []float64, rows kind.Matrix) neural.Weights {
	encoder, decoder := l.view(params)
	codes, out := simd.New[float64](rows.Rows, l.decoder.Inputs()), simd.New[float64](rows.Rows, rows.Cols)
	new(nn.Pass[float64]).Forward(encoder, codes, rows)
	new(nn.Pass[float64]).Forward(decoder, out, codes)
	simd.Axpy(out.Data, -1, rows.Data)
	misses := make([]float64, rows.Rows)
	for i := range misses {
		misses[i] = math.Sqrt(simd.Dot(out.Row(i), out.Row(i)))
	}
	stray := max(5*cloud.Median(misses), 0.1)
	low, high := kind.Range(kind.Pick(codes, slices.DeleteFunc(kind.Sample(rows.Rows, rows.Rows), func(i int) bool { return misses[i] > stray })))
	first, last := decoder.Layers[0], decoder.Layers[len(decoder.Layers)-1]
	coding := encoder.Layers[len(encoder.Layers)-1]
	for j := range low {
		middle, half := (low[j]+high[j])/2, max((high[j]-low[j])*(0.5+margin), 1e-9)
		simd.Axpy(first.Row(first.Rows-1), middle, first.Row(j))
		simd.Axpy(last.Row(last.Rows-1), middle, decoder.Skip.Row(j))
		simd.Affine(first.Row(j), half, first.Row(j), 0)
		simd.Affine(decoder.Skip.Row(j), half, decoder.Skip.Row(j), 0)
		coding.Row(coding.Rows - 1)[j] -= middle
		for _, m := range []kind.Matrix{coding, encoder.Skip} {
			for i := range m.Rows {
				m.Row(i)[j] /= half
			}
		}
	}
	return neural.Weights{Decoder: decoder, Encoder: encoder}
}
