//go:build unix

package main

import (
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// withMinimax returns the recipe with the loss of the original BézierGAN: the same
// generator, batches and optimizer, against a critic as wide as the generator.
func withMinimax(e neural.Entropic, steps int, rate float64) neural.Entropic {
	e.Steps, e.Rate = steps, rate
	e.Rival = func(size, codeDim int, rng *rand.Rand) (nn.Net[float32], func() neural.Criterion[float32]) {
		critic := newCritic[float32](size, neural.Width, codeDim, rng)
		return critic, func() neural.Criterion[float32] { return (&minimax[float32]{critic: critic}).add }
	}
	return e
}

func newCritic[T simd.Float](size, width, codeDim int, rng *rand.Rand) nn.Net[T] {
	layout := nn.Layout{Widths: []int{size, width, width, 1 + 2*codeDim}, Activation: nn.SiLU}
	critic := nn.View(layout, make([]T, layout.Size()))
	critic.Randomize(rng, 0.1)
	first := critic.Layers[0].Data // a whole design has unit spread, and not each of its numbers
	simd.Affine(first, T(math.Sqrt(float64(size))), first, 0)
	return critic
}

// minimax is the game of a GAN with InfoGAN's bound on the mutual information.
// The critic gives a logit D, then a mean m and a log deviation s for each code c. With
//
//	I = mean over the codes of s + ((c - m) / exp(s))² / 2,
//
// the critic lowers softplus(-D(real)) + softplus(D(fake)) + I and the generator
// lowers softplus(-D(fake)) + I, the form whose gradient does not vanish when it loses.
type minimax[T simd.Float] struct {
	critic nn.Net[T]

	pass      nn.Pass[T]
	out, dOut simd.Matrix[T]
	unused    nn.Net[T] // the gradient of the generator's loss at the critic's weights
}

func softplus[T simd.Float](x T) (value, slope float64) {
	v := float64(x)
	return max(v, 0) + math.Log1p(math.Exp(-math.Abs(v))), 1 / (1 + math.Exp(-v))
}

// judge sets the first column of dOut to the gradient of the mean of softplus(sign D), and returns that mean.
func (m *minimax[T]) judge(sign T) (mean float64) {
	n := float64(m.out.Rows)
	for i := range m.out.Rows {
		value, slope := softplus(sign * m.out.At(i, 0))
		m.dOut.Row(i)[0], mean = sign*T(slope/n), mean+value/n
	}
	return mean
}

// inform sets the other columns of dOut to the gradient of I, and returns I. The deviations stay above a floor.
func (m *minimax[T]) inform(z simd.Matrix[T]) (bound float64) {
	const floor = 0.01
	codeDim := m.out.Cols / 2
	n := float64(z.Rows * codeDim)
	for i := range z.Rows {
		for j, code := range z.Row(i)[:codeDim] {
			grown := math.Exp(float64(m.out.At(i, 2+2*j)))
			deviation := floor + grown
			miss := float64(m.out.At(i, 1+2*j)-code) / deviation
			bound += (math.Log(deviation) + miss*miss/2) / n
			m.dOut.Row(i)[1+2*j], m.dOut.Row(i)[2+2*j] = T(miss/deviation/n), T((1-miss*miss)*grown/deviation/n)
		}
	}
	return bound
}

// add adds the critic's gradient to the batch and sets the generator's, and returns the generator's loss.
func (m *minimax[T]) add(b neural.Batch[T]) float64 {
	_, generator := m.losses(b)
	return generator
}

func (m *minimax[T]) losses(b neural.Batch[T]) (critic, generator float64) {
	if m.unused.Params == nil {
		m.unused = nn.View(m.critic.Layout, make([]T, m.critic.Size()))
	}
	clear(nn.Resize(&m.dOut, b.Z.Rows, m.critic.Outputs()).Data)
	m.pass.Forward(m.critic, nn.Resize(&m.out, b.Z.Rows, m.critic.Outputs()), b.Real)
	critic = m.judge(-1)
	m.pass.Backward(b.Grad[1], simd.Matrix[T]{}, m.dOut)

	m.pass.Forward(m.critic, m.out, b.Fake)
	bound := m.inform(b.Z)
	critic += m.judge(1) + bound
	m.pass.Backward(b.Grad[1], simd.Matrix[T]{}, m.dOut)
	generator = m.judge(-1) + bound
	m.pass.Backward(m.unused, b.DFake, m.dOut)
	return critic, generator
}
