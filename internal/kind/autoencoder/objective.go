package autoencoder

import (
	"math"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	block = 256  // rows of one task
	soft  = 3e-3 // errors below this share of the rows' radius count by their square
)

// layouts are the two networks, whose parameters lie one after the other.
type layouts struct{ encoder, decoder nn.Layout }

func (l layouts) view(params []float64) (encoder, decoder nn.Net[float64]) {
	return nn.View(l.encoder, params), nn.View(l.decoder, params[l.encoder.Size():])
}

func (l layouts) size() int { return l.encoder.Size() + l.decoder.Size() }

// objective is log mean sqrt(|x - D(E(x))|² + soft²) + decay |weights|².
//
// Distances, not their squares, let the networks pass through the rows that
// converged and ignore the strays. The logarithm makes the decay weigh more
// where the rows are noisy. With anchors u the error is instead
// |x - D(u)|² + |E(x) - u|², which lays the codes out in the anchors' order.
type objective struct {
	layouts
	rows, anchors kind.Matrix
	decay         float64
	threads       int
	tasks         []task
}

// task is the memory of one block of rows.
type task struct {
	encoder, decoder   nn.Pass[float64]
	codes, dCodes, out kind.Matrix
	grad               []float64
	loss               float64
}

func (o *objective) evaluate(grad, params []float64) (loss float64) {
	if o.tasks == nil {
		o.tasks = make([]task, (o.rows.Rows+block-1)/block)
	}
	parallel.Blocks(o.threads, o.rows.Rows, block, func(_, from, to int) { o.pass(&o.tasks[from/block], params, from, to) })
	clear(grad)
	for i := range o.tasks {
		loss += o.tasks[i].loss
		simd.Axpy(grad, 1, o.tasks[i].grad)
	}
	simd.Affine(grad, 1/loss, grad, 0)
	loss = math.Log(loss / float64(o.rows.Rows))
	encoder, decoder := o.view(params)
	dEncoder, dDecoder := o.view(grad)
	return loss + o.shrink(dEncoder, encoder) + o.shrink(dDecoder, decoder)
}

// shrink returns the decay term of a network's weights, without biases and skip, and adds its gradient.
func (o *objective) shrink(grad, net nn.Net[float64]) (term float64) {
	for i, layer := range net.Layers {
		weights := layer.Data[:(layer.Rows-1)*layer.Cols]
		term += o.decay * simd.Dot(weights, weights)
		simd.Axpy(grad.Layers[i].Data[:len(weights)], 2*o.decay, weights)
	}
	return term
}

func (o *objective) pass(t *task, params []float64, from, to int) {
	if t.grad == nil {
		t.grad = make([]float64, len(params))
	}
	clear(t.grad)
	encoder, decoder := o.view(params)
	dEncoder, dDecoder := o.view(t.grad)
	rows, n, d := o.rows.Band(from, to), to-from, o.decoder.Inputs()
	codes, dCodes, out := nn.Resize(&t.codes, n, d), nn.Resize(&t.dCodes, n, d), nn.Resize(&t.out, n, rows.Cols)
	t.encoder.Forward(encoder, codes, rows)
	anchored := o.anchors.Rows > 0
	if anchored {
		t.decoder.Forward(decoder, out, o.anchors.Band(from, to))
		simd.Axpy(codes.Data, -1, o.anchors.Data[from*d:to*d])
	} else {
		t.decoder.Forward(decoder, out, codes)
	}
	simd.Axpy(out.Data, -1, rows.Data[:len(out.Data)])
	t.loss = 0
	for i := range n {
		miss, square := out.Row(i), soft*soft
		for _, v := range miss {
			square += v * v
		}
		if anchored {
			square += simd.Dot(codes.Row(i), codes.Row(i))
			simd.Affine(dCodes.Row(i), 1/math.Sqrt(square), codes.Row(i), 0)
		}
		distance := math.Sqrt(square)
		t.loss += distance
		for j := range miss {
			miss[j] /= distance
		}
	}
	if anchored {
		t.decoder.Backward(dDecoder, kind.Matrix{}, out)
	} else {
		t.decoder.Backward(dDecoder, dCodes, out)
	}
	t.encoder.Backward(dEncoder, kind.Matrix{}, dCodes)
}
