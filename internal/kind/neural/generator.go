// Package neural holds the one generator and the one trainer of the neural
// kinds, which differ in their output layer and in the terms of their loss.
package neural

import (
	"math"
	"math/rand/v2"
	"sync"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// layer is an output layer, with one thread's memory of its last forward pass.
type layer[T simd.Float] interface {
	// Forward sets each row of x to the design that a row of the network's outputs stands for.
	Forward(x, raw simd.Matrix[T])
	// Backward sets dRaw to the gradient of a loss whose gradient at x is dx.
	Backward(dRaw, dx simd.Matrix[T])
	// Tangent sets the rows of dx to the derivatives along those of dRaw, at forward's one row. It may overwrite dRaw.
	Tangent(dx, dRaw simd.Matrix[T])
}

// noLayer is the output layer of a generator whose network gives the design itself.
func noLayer[T simd.Float]() layer[T] { return nil }

// pass is one thread's run through the generator: latent points, stretch, network, output layer.
//
// With t = 2z - 1 the network's input is t / sqrt(1 - stretch t²). This makes a
// bell of the uniform box, so that a nearly linear network already has the
// tails of real data and the faces of the box hold the unusual designs.
type pass[T simd.Float] struct {
	net     nn.Net[T]
	stretch T
	layer   layer[T] // or nil, if the network's outputs are the design

	hidden                             nn.Pass[T]
	in, gain, slope, raw, x, dIn, dRaw simd.Matrix[T]
}

// stretched returns the network's input, and keeps its derivative.
func (p *pass[T]) stretched(z simd.Matrix[T]) simd.Matrix[T] {
	t, slope := nn.Resize(&p.in, z.Rows, z.Cols).Data, nn.Resize(&p.slope, z.Rows, z.Cols).Data
	simd.Affine(t, 2, z.Data[:len(t)], -1)
	if p.stretch == 0 {
		simd.Fill(slope, 2)
		return p.in
	}
	r := nn.Resize(&p.gain, z.Rows, z.Cols).Data // 1 / sqrt(1 - stretch t²)
	simd.Affine(r, p.stretch, t, 0)
	simd.Prod(r, r, t)
	simd.Affine(r, -1, r, 1)
	simd.Sqrt(r, r, 0)
	simd.Fill(slope, 1)
	simd.Quot(r, slope, r)
	simd.Prod(t, t, r)
	simd.Prod(slope, r, r)
	simd.Prod(slope, slope, r)
	simd.Affine(slope, 2, slope, 0)
	return p.in
}

func (p *pass[T]) Forward(x, z simd.Matrix[T]) {
	if p.layer == nil {
		p.hidden.Forward(p.net, x, p.stretched(z))
		return
	}
	p.hidden.Forward(p.net, nn.Resize(&p.raw, z.Rows, p.net.Outputs()), p.stretched(z))
	p.layer.Forward(x, p.raw)
}

// prepare is the part of Forward at one point that the derivatives need.
func (p *pass[T]) prepare(z []T, size int) {
	if p.layer != nil {
		nn.Resize(&p.x, 1, size)
	}
	p.Forward(p.x, simd.View(1, len(z), z))
}

// Backward adds the weights' gradient to grad unless that is empty, and sets dz unless it has no rows.
func (p *pass[T]) Backward(grad nn.Net[T], dz, dx simd.Matrix[T]) {
	if p.layer != nil {
		p.layer.Backward(nn.Resize(&p.dRaw, dx.Rows, p.raw.Cols), dx)
		dx = p.dRaw
	}
	p.hidden.Backward(grad, dz, dx)
	simd.Prod(dz.Data, dz.Data, p.slope.Data[:len(dz.Data)])
}

func (p *pass[T]) Tangent(dx, dz simd.Matrix[T]) {
	dIn := nn.Resize(&p.dIn, dz.Rows, dz.Cols)
	for i := range dz.Rows {
		simd.Prod(dIn.Row(i), dz.Row(i), p.slope.Data)
	}
	if p.layer == nil {
		p.hidden.Tangent(dx, dIn)
		return
	}
	p.hidden.Tangent(nn.Resize(&p.dRaw, dz.Rows, p.raw.Cols), dIn)
	p.layer.Tangent(dx, p.dRaw)
}

// squash is the inverse of the stretch, near enough, and stays inside the box. It also returns its derivative.
func squash[T simd.Float](e T) (z, slope T) {
	r := 1 / T(math.Sqrt(float64(1+e*e)))
	return (1 + e*r) / 2, r * r * r / 2
}

// Weights is a trained generator without its output layer.
type Weights struct {
	Decoder nn.Net[float64]
	Stretch float64 // from 0 to 0.99; see pass
	// Encoder, which may be missing, takes a design to the decoder's input: to
	// 2z - 1 where there is no stretch.
	Encoder nn.Net[float64]
}

// generator is all of a kind.Map but Store, which is its output layer's business.
type generator struct {
	Weights
	size   int
	passes sync.Pool
	bank   func() (z, x kind.Matrix)
}

// bankNumbers is the size of the sample that stands in for an encoder.
const bankNumbers = 1 << 20

func newGenerator(w Weights, size int, newLayer func() layer[float64]) *generator {
	g := &generator{Weights: w, size: size}
	g.passes.New = func() any { return &pass[float64]{net: w.Decoder, stretch: w.Stretch, layer: newLayer()} }
	g.bank = sync.OnceValues(func() (z, x kind.Matrix) {
		n := min(2048, 1+bankNumbers/size)
		z, x = simd.New[float64](n, w.Decoder.Inputs()), simd.New[float64](n, size)
		uniform(z.Data, rand.New(rand.NewPCG(0, 0)))
		g.Decode(x, z)
		return z, x
	})
	return g
}

func uniform[T simd.Float](z []T, rng *rand.Rand) {
	for i := range z {
		z[i] = T(rng.Float32())
	}
}

func (g *generator) Dims() (latent, size int) { return g.Decoder.Inputs(), g.size }

func (g *generator) Decode(x, z kind.Matrix) {
	p := g.passes.Get().(*pass[float64])
	for from := 0; from < z.Rows; from += kind.Batch {
		to := min(z.Rows, from+kind.Batch)
		p.Forward(x.Band(from, to), z.Band(from, to))
	}
	g.passes.Put(p)
}

func (g *generator) Push(dx kind.Matrix, z []float64, dz kind.Matrix) {
	if dz.Rows == 0 {
		return
	}
	p := g.passes.Get().(*pass[float64])
	p.prepare(z, g.size)
	p.Tangent(dx, dz)
	g.passes.Put(p)
}

func (g *generator) Pull(dz, z, dx []float64) {
	p := g.passes.Get().(*pass[float64])
	p.prepare(z, g.size)
	p.Backward(nn.Net[float64]{}, kind.AsRow(dz), kind.AsRow(dx))
	g.passes.Put(p)
}

// Guess asks the encoder, or with none takes the nearest of a fixed sample.
func (g *generator) Guess(z, x []float64) {
	if g.Encoder.Params == nil {
		g.guessBySample(z, x)
		return
	}
	new(nn.Pass[float64]).Forward(g.Encoder, simd.View(1, len(z), z), simd.View(1, len(x), x))
	for i, e := range z {
		if z[i] = min(1, max(0, (1+e)/2)); g.Stretch > 0 {
			z[i], _ = squash(e)
		}
	}
}

func (g *generator) guessBySample(z, x []float64) {
	points, designs := g.bank()
	copy(z, points.Row(kind.NearestRow(designs, x)))
}
