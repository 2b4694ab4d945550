package neural

import (
	"context"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// TrainRows trains the egan kind, a generator with no output layer. It learns the
// rows' leading principal scores, so no step of training or of encoding grows with their width.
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
	for count > 1 && c.Variances[count-1] < 1e-14*spread*spread {
		count--
	}
	axes := c.Axes.Band(0, count)
	job.Rows = c.Scores.Slice(0, c.Scores.Rows, 0, count).Clone()
	simd.Affine(job.Rows.Data, 1/spread, job.Rows.Data, 0)
	nets, terms := entropicLoss(e, job, axes.Rows, noLayer[float32])
	return e.train(ctx, job, nets, terms, func(w Weights) kind.Map {
		var reach kind.Matrix
		w.Decoder, reach = narrowed(w.Decoder)
		used := simd.New[float64](reach.Rows, axes.Cols)
		simd.MulAdd(used, spread, reach, axes)
		return spectral.Linear(mean, used, NewPlain(w))
	})
}

// narrowed returns an orthonormal basis of all that a network can put out, which may have
// fewer rows than it has outputs, and the network that gives its outputs in that basis.
func narrowed(net nn.Net[float64]) (narrow nn.Net[float64], basis kind.Matrix) {
	last := len(net.Layers) - 1
	if count := net.Layers[last].Rows + net.Skip.Rows; count < net.Outputs() {
		basis = simd.View(count, net.Outputs(), slices.Concat(net.Layers[last].Data, net.Skip.Data))
		linalg.Orthonormalize(basis, 0)
	} else {
		basis = kind.Identity(net.Outputs())
	}
	narrow = newNetworks[float64](nn.Layout{Widths: append(net.Widths[:last+1:last+1], basis.Rows), Activation: net.Activation})[0]
	for i, layer := range net.Layers[:last] {
		copy(narrow.Layers[i].Data, layer.Data)
	}
	simd.Mul(narrow.Layers[last], net.Layers[last], basis.T())
	simd.Mul(narrow.Skip, net.Skip, basis.T())
	return narrow, basis
}
