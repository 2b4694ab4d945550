package neural

import (
	"context"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// TrainRows trains the egan kind, a generator with no output layer. It learns the
// rows' leading principal scores, whose axes then become part of its last layer.
func (e Entropic) TrainRows(ctx context.Context, job kind.Job) (kind.Map, error) {
	const mostAxes = 128
	standard, mean, spread, err := standardize(job.Rows)
	if err != nil {
		return nil, err
	}
	components, err := linalg.PCA(standard, min(standard.Cols, standard.Rows, max(mostAxes, job.LatentDim)), job.Threads)
	if err != nil {
		return nil, err
	}
	// The rows do not reach along an axis of no variance, so a linear law that they all keep is kept exactly.
	axes := components.Axes
	for axes.Rows > 1 && components.Variances[axes.Rows-1] < 1e-14 {
		axes = axes.Band(0, axes.Rows-1)
	}
	job.Rows = simd.New[float64](standard.Rows, axes.Rows)
	simd.Mul(job.Rows, standard, axes.T())
	nets, terms := entropicLoss(e, job, axes.Rows, noLayer[float32])
	return e.train(ctx, job, nets, terms, func(w Weights) kind.Map {
		scores, last := w.Decoder, len(w.Decoder.Layers)-1
		w.Decoder = newNetworks[float64](nn.Layout{Widths: append(scores.Widths[:last+1:last+1], axes.Cols), Activation: scores.Activation})[0]
		for i, layer := range scores.Layers[:last] {
			copy(w.Decoder.Layers[i].Data, layer.Data)
		}
		output := w.Decoder.Layers[last]
		copy(output.Row(output.Rows-1), mean)
		simd.MulAdd(output, spread, scores.Layers[last], axes)
		simd.MulAdd(w.Decoder.Skip, spread, scores.Skip, axes)
		return NewPlain(w)
	})
}
