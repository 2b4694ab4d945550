package neural

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// DefaultGap is the trailing-edge gap, in chords, of a newly trained airfoil model.
const DefaultGap = 0.002

var recipe = struct {
	Controls, Scores, Width, Depth, EncWidth, Steps, Batch, MatchBatch, Ordered, Terms, Iter, Nose                                         int
	Stretch, Rate, Decay, Blur, Match, Weight, Order, Box, Power, Camber, Thick, Mix, Share, Swap, Wide, White, Cycle, Face, BoxBlur, Back float64
}{
	Controls: 24, Scores: 32, Width: 64, Depth: 2, EncWidth: 64, Steps: 4000, Batch: 64, MatchBatch: 128, Ordered: 8, Terms: 2, Iter: 10, Nose: 1,
	Stretch: 0.8, Rate: 8e-3, Decay: 0.01, Blur: 0.05, Match: 1, Weight: 20, Order: 0.1, BoxBlur: 0.1, Box: 5, Power: 0.7, Camber: 0.15, Thick: 0.15, Mix: 0.2, Share: 0.5, White: 0.5,
}

// sectionSpace is where airfoils are compared in training: their camber and half
// thickness in an orthonormal basis of the Bezier curves, scaled to unit spread.
// It keeps the distances between ordinates in a third of the numbers.
type sectionSpace struct {
	designs  kind.Matrix // the data
	basis    kind.Matrix // control values to one curve
	toScores kind.Matrix // a design, then 1, to the encoder's input
	project  kind.Matrix // the same from the curves at the training stations
}

func newSectionSpace(rows kind.Matrix, controls, scores int) (s sectionSpace, err error) {
	const stations = kind.Points/2 + 1
	x := make([]float64, stations)
	for j, station := range kind.Stations(kind.Points)[stations-1:] {
		x[j] = station.X
	}
	var qr mat.QR
	var q, r mat.Dense
	qr.Factorize(mat.NewDense(controls, stations, sectionBasis(controls, x).Data).T())
	qr.QTo(&q)
	qr.RTo(&r)
	modes := simd.View(stations, stations, q.RawMatrix().Data).Slice(0, stations, 0, controls)

	curves := simd.New[float64](rows.Rows, 2*stations)
	for i := range rows.Rows {
		splitContour(curves.Row(i), rows.Row(i))
	}
	s.designs = simd.New[float64](rows.Rows, 2*controls)
	simd.Mul(simd.View(2*rows.Rows, controls, s.designs.Data), simd.View(2*rows.Rows, stations, curves.Data), modes)
	mean, axes, deviations := principal(s.designs, scores)
	spread := math.Sqrt(simd.Dot(deviations, deviations))
	if !(spread > 1e-7) {
		return s, errors.New("the airfoils are all the same shape")
	}
	simd.Affine(s.designs.Data, 1/spread, s.designs.Data, 0)
	s.basis = simd.New[float64](controls, controls)
	for i := range controls {
		for j := range controls {
			s.basis.Row(i)[j] = r.At(j, i) / spread
		}
	}

	// The scores are whitened half way, so that the weak ones count and their noise does not.
	s.toScores, s.project = simd.New[float64](2*controls+1, axes.Rows), simd.New[float64](2*stations+1, axes.Rows)
	for k := range axes.Rows {
		gain := math.Pow(max(deviations[k], 1e-3*deviations[0]), -recipe.White) * math.Pow(deviations[0], recipe.White-1)
		for j, v := range axes.Row(k) {
			s.toScores.Row(j)[k] = v * gain * spread
		}
		s.toScores.Row(2 * controls)[k] = -gain * simd.Dot(mean, axes.Row(k))
	}
	for side := range 2 {
		simd.MulAdd(s.project.Band(side*stations, (side+1)*stations), 1/spread, modes, s.toScores.Band(side*controls, (side+1)*controls))
	}
	copy(s.project.Row(2*stations), s.toScores.Row(2*controls))
	s.project.Data = nn.Convert[float64](nn.Convert[float32](s.project.Data))
	return s, nil
}

func convert[T simd.Float](m kind.Matrix) simd.Matrix[T] {
	return simd.View(m.Rows, m.Cols, nn.Convert[T](m.Data))
}

// varied returns a sampler of the designs, a share of them changed as a designer
// would: blended with another, and with camber and thickness scaled.
func varied[T simd.Float](designs simd.Matrix[T], share, wide float64) sampler[T] {
	n := designs.Cols / 2
	return func(batch simd.Matrix[T], rng *rand.Rand) {
		for i := range batch.Rows {
			row := batch.Row(i)
			copy(row, designs.Row(rng.IntN(designs.Rows)))
			if rng.Float64() >= share {
				continue
			}
			if rng.Float64() < recipe.Swap {
				copy(row[:n], designs.Row(rng.IntN(designs.Rows)))
			}
			blend := T(recipe.Mix * rng.Float64())
			simd.Affine(row, 1-blend, row, 0)
			simd.Axpy(row, blend, designs.Row(rng.IntN(designs.Rows)))
			simd.Affine(row[:n], T(math.Exp((recipe.Camber+wide)*rng.NormFloat64())), row[:n], 0)
			simd.Affine(row[n:], T(math.Exp((recipe.Thick+wide)*rng.NormFloat64())), row[n:], 0)
		}
	}
}

// sectionLoss returns the untrained decoder and encoder, and the terms of their loss.
func sectionLoss[T simd.Float](s sectionSpace, latentDim int, rng *rand.Rand) (networks[T], []term[T]) {
	size := s.designs.Cols
	widths := []int{latentDim}
	for range recipe.Depth {
		widths = append(widths, recipe.Width)
	}
	nets := newNetworks[T](
		nn.Layout{Widths: append(widths, size-recipe.Nose), Activation: nn.SiLU},
		nn.Layout{Widths: []int{s.toScores.Cols, recipe.EncWidth, recipe.EncWidth, latentDim}, Activation: nn.SiLU},
	)
	decoder, encoder := nets[0], nets[1]
	decoder.Randomize(rng, 0.1)
	encoder.Randomize(rng, 0.1)
	last := decoder.Layers[len(decoder.Layers)-1]
	for j := last.Cols / 2; j < last.Cols; j++ {
		last.Row(last.Rows - 1)[j] = 2 // a section some 8% thick
	}
	for j := range min(latentDim, encoder.Inputs()) {
		encoder.Skip.Row(j)[j] = 1
	}

	designs, basis := convert[T](s.designs), convert[T](s.basis)
	newPass := func() pass[T] {
		return pass[T]{net: decoder, stretch: T(recipe.Stretch), layer: &sectionLayer[T]{basis: basis}}
	}
	terms := []term[T]{&matching[T]{
		pass: newPass(), sample: varied(designs, min(1, 10*recipe.Wide), recipe.Wide), batch: recipe.MatchBatch, size: size, weight: T(recipe.Match),
		divergence: divergence[T]{blur: T(recipe.Blur), iterations: recipe.Iter, apart: true},
	}}
	for range recipe.Terms {
		n := float64(recipe.Terms)
		terms = append(terms, &reconstruction[T]{
			pass: newPass(), encoder: encoder, project: convert[T](s.toScores), sample: varied(designs, recipe.Share, recipe.Wide),
			batch: recipe.Batch, ordered: recipe.Ordered, power: recipe.Power,
			weight: T(recipe.Weight / n), orderWeight: T(recipe.Order / n), boxWeight: T(recipe.Box / n),
			divergence: divergence[T]{blur: T(recipe.BoxBlur), iterations: recipe.Iter, apart: true},
		})
	}
	return nets, terms
}

// TrainSection trains the airfoil kind on contours at kind.Stations(kind.Points), with closed tails.
func TrainSection(ctx context.Context, job kind.Job) (kind.Map, error) {
	space, err := newSectionSpace(job.Rows, recipe.Controls, recipe.Scores)
	if err != nil {
		return nil, err
	}
	nets, terms := sectionLoss[float32](space, job.LatentDim, rand.New(rand.NewPCG(job.Seed, 0)))
	if err := fit(ctx, job, nets, terms, schedule{cmp.Or(job.Steps, recipe.Steps), recipe.Rate, recipe.Decay}); err != nil {
		return nil, err
	}
	weights := Weights{nets.double(0), recipe.Stretch, nets.double(1)}
	return newSection(weights, space.project, kind.Stations(kind.Points), DefaultGap), nil
}
