package neural

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// Entropic is a recipe for the first paper's training, which lowers the Sinkhorn
// divergence from the data less a multiple of the dependency measure of the codes.
// Distances are Euclidean, in units of the data's spread.
type Entropic struct {
	Steps      int
	Rate       float64
	Blur       float64 // regularization of the divergence
	Dependency float64 // weight of the dependency measure
	Airfoils   bool    // the contours are airfoils of unit chord, and are to be kept valid

	// Rival, if set, replaces the loss, for comparisons. It returns a network that is
	// trained beside the generator, and a maker of one criterion for each batch.
	Rival func(size, codeDim int, rng *rand.Rand) (nn.Net[float32], func() Criterion[float32])
	// Watch, if set, is shown the model so far from time to time.
	Watch func(kind.Map)

	batch, iterations int // designs in each of the two batches of a step, and Sinkhorn iterations
	// stratified is how many of the two batches are Latin hypercubes. Those steady the mean
	// and keep to a thin manifold, while plain ones match heavy tails better.
	stratified int
}

// The recipes of the bezier and egan kinds.
var (
	Bezier = Entropic{Steps: 1200, Rate: 3e-3, Blur: 1, Dependency: 0.08, batch: 64, iterations: 10, stratified: 1}
	Rows   = Entropic{Steps: 2000, Rate: 1e-2, Blur: 0.05, Dependency: 0.05, batch: 64, iterations: 10, stratified: 2}
)

const (
	// Width is that of the generator's two hidden layers.
	Width = 64

	entropicStretch = 0.2 // more would make the designs change unevenly along a code
	entropicDecay   = 0.05
	faintNoise      = 0.7 // noise variables start weaker, so that the codes take the main variations
)

// spreadOf returns the mean of the rows and their spread, the root mean square distance from it, if that can be a unit.
func spreadOf(rows kind.Matrix) (mean []float64, spread float64, err error) {
	mean, spread = cloud.Mean(rows)
	switch size := math.Sqrt(simd.Dot(mean, mean)); {
	case !finite.Is(spread + size):
		return nil, 0, errors.New("the designs' numbers are too large to square: give them a larger unit")
	case spread <= 1e-12*size:
		return nil, 0, errors.New("the designs are all the same")
	}
	return mean, spread, nil
}

// centring penalizes the squared distance of a batch's mean from the data's, which is
// zero. Transport between small batches alone leaves the mean astray.
func centring[T simd.Float](weight T, size int) Criterion[T] {
	mean := make([]T, size)
	return func(b Batch[T]) float64 {
		clear(mean)
		share := 1 / T(b.Fake.Rows)
		for i := range b.Fake.Rows {
			simd.Axpy(mean, share, b.Fake.Row(i))
		}
		for i := range b.Fake.Rows {
			simd.Axpy(b.DFake.Row(i), 2*weight*share, mean)
		}
		return float64(weight * simd.Dot(mean, mean))
	}
}

// entropicLoss returns an untrained generator with so many outputs, and the terms of its loss on standardized designs.
func entropicLoss[T simd.Float](e Entropic, job kind.Job, outputs int, newLayer func() layer[T]) (networks[T], []*matching[T]) {
	nets := newNetworks[T](nn.Layout{Widths: []int{job.LatentDim, Width, Width, outputs}, Activation: nn.SiLU})
	nets[0].Randomize(rand.New(rand.NewPCG(job.Seed, 0)), 0.1)
	noise := nets[0].Layers[0].Band(job.CodeDim, job.LatentDim).Data
	simd.Affine(noise, faintNoise, noise, 0)
	designs := convert[T](job.Rows)
	sample := func(batch simd.Matrix[T], rng *rand.Rand) {
		for i := range batch.Rows {
			copy(batch.Row(i), designs.Row(rng.IntN(designs.Rows)))
		}
	}
	terms := make([]*matching[T], 2)
	for i := range terms {
		m := &matching[T]{
			pass: pass[T]{net: nets[0], stretch: entropicStretch, layer: newLayer()}, sample: sample,
			batch: e.batch, size: designs.Cols, weight: 0.5, divergence: divergence[T]{blur: T(e.Blur), iterations: e.iterations, apart: true},
			stratified: i < e.stratified,
		}
		if m.stratified {
			m.criteria = []Criterion[T]{centring(m.weight/T(e.stratified), designs.Cols)}
		}
		if job.CodeDim > 0 && e.Dependency > 0 {
			d := &dependency[T]{
				codeDim: job.CodeDim, weight: m.weight * T(e.Dependency), codeCost: 2,
				designs: &m.divergence, pairs: divergence[T]{blur: 1, iterations: e.iterations},
			}
			m.criteria = append(m.criteria, d.add)
		}
		terms[i] = m
	}
	return nets, terms
}

// train fits the generator of entropicLoss, and returns the map that finish makes of its weights.
func (e Entropic) train(ctx context.Context, job kind.Job, nets networks[float32], batches []*matching[float32], finish func(Weights) kind.Map) (kind.Map, error) {
	model := func() kind.Map { return finish(Weights{Decoder: nets.double(0), Stretch: entropicStretch}) }
	if e.Rival != nil {
		critic, newCriterion := e.Rival(job.Rows.Cols, job.CodeDim, rand.New(rand.NewPCG(job.Seed, math.MaxUint64)))
		nets = append(nets, critic)
		for _, m := range batches {
			m.weight, m.criteria, m.stratified = 0, []Criterion[float32]{newCriterion()}, true // which steadies a game too
		}
	}
	if progress := job.Progress; e.Watch != nil {
		job.Progress = func(done, total int) {
			progress(done, total)
			e.Watch(model())
		}
	}
	var terms []term[float32]
	for _, m := range batches {
		terms = append(terms, m)
	}
	if err := fit(ctx, job, nets, terms, schedule{cmp.Or(job.Steps, e.Steps), e.Rate, entropicDecay}); err != nil {
		return nil, err
	}
	return model(), nil
}
