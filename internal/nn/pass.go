package nn

import "github.com/latentopt/latentopt/internal/simd"

// Pass is one thread's memory of a forward pass. The zero value is ready, and
// it allocates only to grow. Its matrices hold one sample in each row, with no
// gaps between rows.
type Pass[T simd.Float] struct {
	net    Net[T]
	in     simd.Matrix[T]
	hidden []hidden[T]
	past   simd.Matrix[T] // the input's gradient by way of the skip
}

type hidden[T simd.Float] struct{ value, slope, delta simd.Matrix[T] }

func weights[T simd.Float](layer simd.Matrix[T]) simd.Matrix[T] { return layer.Band(0, layer.Rows-1) }
func bias[T simd.Float](layer simd.Matrix[T]) []T               { return layer.Row(layer.Rows - 1) }

// Dense sets out, which has no gaps between rows, to in times the layer's weights, plus the bias in its last row.
func Dense[T simd.Float](out, in, layer simd.Matrix[T]) {
	all := out.Data[:out.Rows*out.Cols]
	for done := copy(all, bias(layer)); done < len(all); { // doubling, since a copy for each short row is slow
		done += copy(all[done:], all[:done])
	}
	simd.MulAdd(out, 1, in, weights(layer))
}

// MulTransposed sets c = a bᵀ. Unlike simd.Mul it is quick for one row, whose bits then differ from a batch's.
func MulTransposed[T simd.Float](c, a, b simd.Matrix[T]) {
	if a.Rows == 1 {
		simd.MulVec(c.Row(0), b, a.Row(0))
	} else {
		simd.Mul(c, a, b.T())
	}
}

// Forward sets out to the network's value at in, which must stay as it is until
// Backward. If out has no rows, it only prepares the derivatives.
func (p *Pass[T]) Forward(net Net[T], out, in simd.Matrix[T]) {
	depth := len(net.Layers) - 1
	if len(p.hidden) != depth {
		p.hidden = make([]hidden[T], depth)
	}
	p.net, p.in = net, in
	for i := range p.hidden {
		h, layer := &p.hidden[i], net.Layers[i]
		Dense(Resize(&h.value, in.Rows, layer.Cols), in, layer)
		Resize(&h.slope, in.Rows, layer.Cols)
		if net.Activation == SiLU {
			simd.SiLU(h.value.Data, h.slope.Data, h.value.Data)
		} else {
			simd.ELU(h.value.Data, h.slope.Data, h.value.Data)
		}
		in = h.value
	}
	if out.Rows > 0 {
		Dense(out, in, net.Layers[depth])
		simd.MulAdd(out, 1, p.in, net.Skip)
	}
}

// Backward takes the gradient dOut of a loss at the last Forward's output. It adds the
// parameters' gradient to grad unless that is empty, and sets dIn to the input's unless dIn has no rows.
func (p *Pass[T]) Backward(grad Net[T], dIn, dOut simd.Matrix[T]) {
	training, delta := grad.Params != nil, dOut
	for i := len(p.hidden); i > 0; i-- {
		h := &p.hidden[i-1]
		if training {
			accumulate(grad.Layers[i], h.value, delta)
		}
		MulTransposed(Resize(&h.delta, delta.Rows, h.value.Cols), delta, weights(p.net.Layers[i]))
		simd.Prod(h.delta.Data, h.delta.Data, h.slope.Data)
		delta = h.delta
	}
	if training {
		accumulate(grad.Layers[0], p.in, delta)
		simd.MulAdd(grad.Skip, 1, p.in.T(), dOut)
	}
	if dIn.Rows > 0 {
		MulTransposed(dIn, delta, weights(p.net.Layers[0]))
		MulTransposed(Resize(&p.past, dIn.Rows, dIn.Cols), dOut, p.net.Skip)
		simd.Axpy(dIn.Data, 1, p.past.Data)
	}
}

func accumulate[T simd.Float](grad, in, delta simd.Matrix[T]) {
	simd.MulAdd(weights(grad), 1, in.T(), delta)
	b := bias(grad)
	for i := range delta.Rows {
		simd.Axpy(b, 1, delta.Row(i))
	}
}

// Tangent sets each row of dOut to the derivative along that row of dIn, at the one row of the last Forward.
func (p *Pass[T]) Tangent(dOut, dIn simd.Matrix[T]) {
	delta := dIn
	for i := range p.hidden {
		h := &p.hidden[i]
		simd.Mul(Resize(&h.delta, dIn.Rows, h.value.Cols), delta, weights(p.net.Layers[i]))
		for j := range dIn.Rows {
			simd.Prod(h.delta.Row(j), h.delta.Row(j), h.slope.Data)
		}
		delta = h.delta
	}
	simd.Mul(dOut, delta, weights(p.net.Layers[len(p.hidden)]))
	simd.MulAdd(dOut, 1, dIn, p.net.Skip)
}
