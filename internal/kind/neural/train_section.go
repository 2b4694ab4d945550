package neural

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// DefaultGap is the trailing-edge gap, in chords, of a newly trained airfoil model.
const DefaultGap = 0.002

const sectionStretch = 0.8

// sectionLoss returns the untrained decoder and encoder, and the terms of their loss.
func sectionLoss[T simd.Float](s sectionSpace, latentDim int, variation float64, rng *rand.Rand) (networks[T], []term[T]) {
	size, width := s.designs.Cols, max(64, 2*latentDim)
	nets := newNetworks[T](
		nn.Layout{Widths: []int{latentDim, width, width, size - 1}, Activation: nn.SiLU},
		nn.Layout{Widths: []int{s.toScores.Cols, width, width, latentDim}, Activation: nn.SiLU},
	)
	decoder, encoder := nets[0], nets[1]
	decoder.Randomize(rng, 0.1)
	encoder.Randomize(rng, 0.1)
	last := decoder.Layers[len(decoder.Layers)-1]
	simd.Fill(last.Row(last.Rows - 1)[last.Cols/2:], 2) // a section some 8% thick
	for j := range min(latentDim, encoder.Inputs()) {
		encoder.Skip.Row(j)[j] = 1
	}

	sample, basis, project := varied(convert[T](s.designs), variation), convert[T](s.basis), convert[T](s.toScores)
	newPass := func() pass[T] {
		return pass[T]{net: decoder, stretch: sectionStretch, layer: &sectionLayer[T]{basis: basis}}
	}
	terms := []term[T]{&matching[T]{
		pass: newPass(), sample: sample, batch: 128, size: size, weight: 4,
		divergence: divergence[T]{blur: 0.05, iterations: 10, apart: true},
	}}
	for range 2 { // half batches, which threads can share
		terms = append(terms, &reconstruction[T]{
			pass: newPass(), encoder: encoder, project: project, sample: sample,
			batch: 64, ordered: 8, power: 0.5, weight: 10, orderWeight: 0.05, boxWeight: 4,
			divergence: divergence[T]{blur: 0.1, iterations: 10, apart: true},
		})
	}
	return nets, append(terms, &restraint[T]{
		pass: newPass(), encoder: encoder, project: project, ellipsoids: s.ellipsoids, batch: 32, inverseWeight: 0.5,
	})
}

// TrainSection trains the airfoil kind on contours at kind.Stations(kind.Points),
// with closed tails. For the variation, see varied.
func TrainSection(ctx context.Context, job kind.Job, variation float64) (kind.Map, error) {
	const controls, scores = 24, 32
	space, err := newSectionSpace(job.Rows, controls, scores, job.Threads)
	if err != nil {
		return nil, err
	}
	nets, terms := sectionLoss[float32](space, job.LatentDim, variation, rand.New(rand.NewPCG(job.Seed, 0)))
	if err := fit(ctx, job, nets, terms, schedule{steps: cmp.Or(job.Steps, 4000), rate: 0.012, decay: 0.003}); err != nil {
		return nil, err
	}
	weights := Weights{nets.double(0), sectionStretch, nets.double(1)}
	return newSection(weights, space.project, kind.Stations(kind.Points), DefaultGap), nil
}
