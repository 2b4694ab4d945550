package neural

import (
	"math"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// soap updates one matrix of weights by SOAP (Vyas and others, 2024): Adam in
// the eigenbases of the running means of G G' and G' G, for the gradient G. It
// sees through the poor conditioning of a Bezier basis, which stalls plain Adam.
type soap struct {
	weights     simd.Matrix[float32]
	left, right eigenbasis
	steps       int

	mean, square, rotated, between, change simd.Matrix[float32]
}

const (
	soapBeta1, soapBeta2 = 0.9, 0.99
	soapSample           = 4   // steps between gradients that enter the running means
	soapRefresh          = 32  // steps between updates of the bases
	soapMaxSide          = 256 // a longer side keeps the plain basis
)

func newSoap(weights simd.Matrix[float32]) *soap {
	blank := func() simd.Matrix[float32] { return simd.New[float32](weights.Rows, weights.Cols) }
	return &soap{weights, newEigenbasis(weights.Rows), newEigenbasis(weights.Cols), 0, blank(), blank(), blank(), blank(), blank()}
}

// rotate sets dst = L src R', or with back set undoes that.
func (s *soap) rotate(dst, src simd.Matrix[float32], back bool) {
	left, right := s.left.vectors, s.right.transposed
	if back {
		left, right = s.left.transposed, s.right.vectors
	}
	if left.Rows == 0 {
		copy(s.between.Data, src.Data)
	} else {
		simd.Mul(s.between, left, src)
	}
	if right.Rows == 0 {
		copy(dst.Data, s.between.Data)
	} else {
		simd.Mul(dst, s.between, right)
	}
}

func (s *soap) step(grad simd.Matrix[float32], rate, decay float64) {
	early := s.steps < soapRefresh
	if early || s.steps%soapSample == 0 {
		s.left.observe(grad)
		s.right.observe(grad.T())
	}
	if early && s.steps%soapSample == 0 || s.steps%soapRefresh == 0 {
		s.rotate(s.mean, s.mean, true)
		s.left.refresh()
		s.right.refresh()
		s.rotate(s.mean, s.mean, false)
	}
	s.steps++
	t := float64(s.steps)
	unbiased := rate * math.Sqrt(1-math.Pow(soapBeta2, t)) / (1 - math.Pow(soapBeta1, t))
	s.rotate(s.rotated, grad, false)
	simd.Affine(s.rotated.Data, 1, s.rotated.Data, 1e-12) // keeps the moments of an idle weight from going denormal
	clear(s.change.Data)
	simd.Adam(s.change.Data, s.mean.Data, s.square.Data, s.rotated.Data, float32(unbiased), soapBeta1, soapBeta2, 1e-8)
	s.rotate(s.change, s.change, true)
	simd.Affine(s.weights.Data, float32(1-rate*decay), s.weights.Data, 0)
	simd.Axpy(s.weights.Data, 1, s.change.Data)
}

// eigenbasis follows the eigenvectors, in rows, of a running mean of G G'. It is empty for a long side.
type eigenbasis struct{ moment, vectors, transposed simd.Matrix[float32] }

func newEigenbasis(n int) (e eigenbasis) {
	if n > soapMaxSide {
		return e
	}
	e = eigenbasis{simd.New[float32](n, n), simd.New[float32](n, n), simd.New[float32](n, n)}
	for i := range n {
		e.vectors.Row(i)[i], e.transposed.Row(i)[i] = 1, 1
	}
	return e
}

func (e eigenbasis) observe(grad simd.Matrix[float32]) {
	if e.moment.Rows > 0 {
		simd.Affine(e.moment.Data, 0.97, e.moment.Data, 1e-30)
		simd.MulAdd(e.moment, 1, grad, grad.T())
	}
}

// refresh takes one step of orthogonal iteration on the moment, scaled to unit
// trace and with a ridge that keeps a low rank within float32.
func (e eigenbasis) refresh() {
	n := e.moment.Rows
	trace := float32(1e-20)
	for i := range n {
		trace += e.moment.At(i, i)
	}
	next := e.transposed
	simd.Affine(next.Data, 1e-5, e.vectors.Data, 0)
	simd.MulAdd(next, 1/trace, e.vectors, e.moment)
	linalg.Orthonormalize(next, 0)
	simd.Copy(e.vectors, next)
	simd.Copy(e.transposed, e.vectors.T())
}
