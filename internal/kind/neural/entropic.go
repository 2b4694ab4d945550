package neural

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// Entropic is a recipe for the first paper's training, which lowers the Sinkhorn
// divergence from the data less a multiple of the dependency measure of the codes.
// Distances are Euclidean, in units of the data's spread.
type Entropic struct {
	Width, Steps int
	Batch        int // designs in each of the two batches of a step
	Stretch      float64
	Rate, Decay  float64
	Blur         float64 // regularization of the divergence

	Dependency, DependencyBlur float64 // weight and regularization of the dependency measure
	CodeCost                   float64 // distance that the range of a code counts as

	Iter, Controls, Modes                    int
	Reach, Gain, Ridge, Clear, Margin, Quiet float64
	Airfoils                                 bool // the contours are airfoils of unit chord, which are kept from crossing themselves

	// Rival, if set, replaces the loss, for comparisons. It returns a network that is
	// trained beside the generator, and a maker of one criterion for each batch.
	Rival func(size, codeDim int, rng *rand.Rand) (nn.Net[float32], func() Criterion[float32])
	// Watch, if set, is shown the model so far from time to time.
	Watch func(kind.Map)
}

// standardize returns the rows less their mean and over their spread, the root mean square distance from it.
func standardize(rows kind.Matrix) (standard kind.Matrix, mean []float64, spread float64, err error) {
	standard, mean = rows.Clone(), make([]float64, rows.Cols)
	for i := range rows.Rows {
		simd.Axpy(mean, 1/float64(rows.Rows), rows.Row(i))
	}
	for i := range rows.Rows {
		simd.Axpy(standard.Row(i), -1, mean)
	}
	spread = math.Sqrt(simd.Dot(standard.Data, standard.Data) / float64(rows.Rows))
	switch size := math.Sqrt(simd.Dot(mean, mean)); {
	case math.IsInf(spread+size, 0) || math.IsNaN(spread+size):
		return standard, nil, 0, errors.New("the designs' numbers are too large to square: give them a larger unit")
	case spread <= 1e-12*size:
		return standard, nil, 0, errors.New("the designs are all the same")
	}
	simd.Affine(standard.Data, 1/spread, standard.Data, 0)
	return standard, mean, spread, nil
}

// entropicLoss returns an untrained generator with so many outputs, and the terms of its loss on standardized designs.
func entropicLoss[T simd.Float](e Entropic, job kind.Job, outputs int, newLayer func() layer[T]) (networks[T], []*matching[T]) {
	nets := newNetworks[T](nn.Layout{Widths: []int{job.LatentDim, e.Width, e.Width, outputs}, Activation: nn.SiLU})
	nets[0].Randomize(rand.New(rand.NewPCG(job.Seed, 0)), e.Gain)
	if job.CodeDim > 0 { // the noise starts faint, so that the codes take the main variations
		noise := nets[0].Layers[0].Band(job.CodeDim, job.LatentDim).Data
		simd.Affine(noise, T(e.Quiet), noise, 0)
	}
	designs := convert[T](job.Rows)
	sample := func(batch simd.Matrix[T], rng *rand.Rand) {
		for i := range batch.Rows {
			copy(batch.Row(i), designs.Row(rng.IntN(designs.Rows)))
		}
	}
	terms := make([]*matching[T], 2)
	for i := range terms {
		m := &matching[T]{
			pass: pass[T]{net: nets[0], stretch: T(e.Stretch), layer: newLayer()}, sample: sample,
			batch: e.Batch, size: designs.Cols, weight: 0.5, divergence: divergence[T]{blur: T(e.Blur), iterations: e.Iter, apart: true},
		}
		if job.CodeDim > 0 && e.Dependency > 0 {
			d := &dependency[T]{
				codeDim: job.CodeDim, weight: m.weight * T(e.Dependency), codeCost: T(e.CodeCost),
				designs: &m.divergence, pairs: divergence[T]{blur: T(e.DependencyBlur), iterations: e.Iter},
			}
			m.criteria = append(m.criteria, d.add)
		}
		terms[i] = m
	}
	return nets, terms
}

// train fits the generator of entropicLoss, and returns the map that finish makes of its weights.
func (e Entropic) train(ctx context.Context, job kind.Job, nets networks[float32], batches []*matching[float32], finish func(Weights) kind.Map) (kind.Map, error) {
	model := func() kind.Map { return finish(Weights{Decoder: nets.double(0), Stretch: e.Stretch}) }
	if e.Rival != nil {
		critic, newCriterion := e.Rival(job.Rows.Cols, job.CodeDim, rand.New(rand.NewPCG(job.Seed, math.MaxUint64)))
		nets = append(nets, critic)
		for _, m := range batches {
			m.weight, m.criteria = 0, []Criterion[float32]{newCriterion()}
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
	if err := fit(ctx, job, nets, terms, schedule{cmp.Or(job.Steps, e.Steps), e.Rate, e.Decay}); err != nil {
		return nil, err
	}
	return model(), nil
}
