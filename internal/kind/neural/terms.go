package neural

import (
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// sampler fills each row of a batch with a design of the data, as the output layer would give it.
type sampler[T simd.Float] func(batch simd.Matrix[T], rng *rand.Rand)

// Batch is some latent points, their designs, and as many designs of the data, centred and of unit spread.
type Batch[T simd.Float] struct {
	Z, Fake, Real simd.Matrix[T]
	DFake         simd.Matrix[T] // the gradient at Fake so far
	Grad          []nn.Net[T]    // of each network in training; the generator is the first
	Measure       bool           // whether the value is wanted
}

// Criterion adds its gradient to a batch, and returns its value.
type Criterion[T simd.Float] func(Batch[T]) float64

// matching is the Sinkhorn divergence between generated designs and the data, and any further criteria on the same batch.
type matching[T simd.Float] struct {
	pass        pass[T]
	sample      sampler[T]
	batch, size int
	weight      T
	divergence  divergence[T]
	criteria    []Criterion[T]
	stratified  bool // the latent points are a Latin hypercube, whose designs' mean varies far less

	z, real, fake, dFake simd.Matrix[T]
}

func (m *matching[T]) Add(grad networks[T], rng *rand.Rand, measure bool) (loss float64) {
	m.sample(nn.Resize(&m.real, m.batch, m.size), rng)
	uniform(nn.Resize(&m.z, m.batch, m.pass.net.Inputs()).Data, rng)
	if m.stratified {
		stratify(m.z, rng)
	}
	m.pass.Forward(nn.Resize(&m.fake, m.batch, m.size), m.z)
	clear(nn.Resize(&m.dFake, m.batch, m.size).Data)
	if m.weight != 0 {
		loss = m.divergence.add(m.dFake, m.fake, m.real, m.weight, measure)
	}
	for _, criterion := range m.criteria {
		loss += criterion(Batch[T]{m.z, m.fake, m.real, m.dFake, grad, measure})
	}
	m.pass.Backward(grad[0], simd.Matrix[T]{}, m.dFake)
	return loss
}

// stratify moves the n uniform numbers of each column into the n equal parts of the range, in a random order.
func stratify[T simd.Float](z simd.Matrix[T], rng *rand.Rand) {
	for j := range z.Cols {
		for i := range z.Rows {
			other := rng.IntN(i + 1)
			z.Row(i)[j], z.Row(other)[j] = z.At(other, j), (T(i)+z.At(i, j))/T(z.Rows)
		}
	}
}

// reconstruction trains the decoder with the encoder, which is the second network. It has three parts:
//   - the distance of each design from its decoded code, which gives coverage;
//   - the same with all but the first few variables at the centre, which orders them by importance;
//   - the divergence of the codes from the uniform box, which leaves no holes in it.
type reconstruction[T simd.Float] struct {
	pass                           pass[T]
	encoder                        nn.Net[T]
	project                        simd.Matrix[T] // a design, then 1, to the encoder's input
	sample                         sampler[T]
	batch, ordered                 int // designs in a batch, and how many of them also serve the ordering
	power                          float64
	weight, orderWeight, boxWeight T
	divergence                     divergence[T]

	encoding                                nn.Pass[T]
	kept                                    []int
	real, scores, slope, z, dz, gap, spread simd.Matrix[T]
}

func (r *reconstruction[T]) Add(grad networks[T], rng *rand.Rand, measure bool) (loss float64) {
	d, size, rows := r.encoder.Outputs(), r.project.Rows-1, r.batch+r.ordered
	r.sample(nn.Resize(&r.real, r.batch, size), rng)
	nn.Dense(nn.Resize(&r.scores, r.batch, r.project.Cols), r.real, r.project)
	codes, dCodes := nn.Resize(&r.z, rows, d).Band(0, r.batch), nn.Resize(&r.dz, rows, d).Band(0, r.batch)
	r.encoding.Forward(r.encoder, codes, r.scores)
	nn.Resize(&r.slope, r.batch, d)
	for i, e := range codes.Data {
		codes.Data[i], r.slope.Data[i] = squash(e)
	}
	r.kept = r.kept[:0]
	for i := range r.ordered {
		r.kept = append(r.kept, 1+rng.IntN(max(1, d-1)))
		row := r.z.Row(r.batch + i)
		copy(row, codes.Row(i))
		for j := r.kept[i]; j < d; j++ {
			row[j] = 0.5
		}
	}

	r.pass.Forward(nn.Resize(&r.gap, rows, size), r.z)
	for i := range rows {
		weight := r.weight / T(r.batch)
		if i >= r.batch {
			weight = r.orderWeight / T(r.ordered)
		}
		gap := r.gap.Row(i)
		simd.Axpy(gap, -1, r.real.Row(i%r.batch))
		square := float64(simd.Dot(gap, gap)) + 1e-5
		distance := math.Pow(square, r.power/2)
		loss += float64(weight) * distance / r.power
		simd.Affine(gap, weight*T(distance/square), gap, 0)
	}
	r.pass.Backward(grad[0], r.dz, r.gap)

	for i, kept := range r.kept {
		simd.Axpy(dCodes.Row(i)[:kept], 1, r.dz.Row(r.batch + i)[:kept])
	}
	if r.boxWeight > 0 {
		uniform(nn.Resize(&r.spread, r.batch, d).Data, rng)
		loss += r.divergence.add(dCodes, codes, r.spread, r.boxWeight, measure)
	}
	simd.Prod(dCodes.Data, dCodes.Data, r.slope.Data)
	r.encoding.Backward(grad[1], simd.Matrix[T]{}, dCodes)
	return loss
}
