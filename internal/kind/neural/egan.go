package neural

import (
	"context"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// TrainRows trains the egan kind, a generator with no output layer. It learns the
// rows' leading principal scores, whose axes then become part of its last layer.
func (e Entropic) TrainRows(ctx context.Context, job kind.Job) (kind.Map, error) {
	const mostAxes = 128
	mean, spread, err := spreadOf(job.Rows)
	if err != nil {
		return nil, err
	}
	c, err := spectral.Reduce(job.Rows, max(mostAxes, job.LatentDim), job.Threads)
	if err != nil {
		return nil, err
	}
	// The rows do not reach along an axis of no variance, so a linear law that they all keep is kept exactly.
	count := c.Axes.Rows
	for ; count > 1; count-- {
		if _, reach := cloud.Mean(c.Scores.Slice(0, c.Scores.Rows, count-1, count)); reach >= 1e-7*spread {
			break
		}
	}
	axes := c.Axes.Band(0, count)
	job.Rows = c.Scores.Slice(0, c.Scores.Rows, 0, count).Clone()
	simd.Affine(job.Rows.Data, 1/spread, job.Rows.Data, 0)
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
