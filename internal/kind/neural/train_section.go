package neural

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// DefaultGap is the trailing-edge gap, in chords, of a newly trained airfoil model.
const DefaultGap = 0.002

var recipe = struct {
	Controls, Scores, Width, EncWidth, Steps, Batch, MatchBatch, Ordered, Terms, Iter                                                                      int
	Stretch, Rate, Decay, Blur, Match, Weight, Order, Box, BoxBlur, Power, Vary, Mix, Share, Wide, WideT, Hold, SizeQ, WaveQ, HoldSize, Thin, ThinQ, Cycle float64
}{
	Controls: 24, Scores: 32, Width: 64, EncWidth: 64, Steps: 4000, Batch: 64, MatchBatch: 128, Ordered: 8, Terms: 2, Iter: 10,
	Stretch: 0.8, Rate: 8e-3, Decay: 0.01, Blur: 0.05, Match: 1, Weight: 20, Order: 0.1, Box: 5, BoxBlur: 0.1, Power: 0.7, Vary: 0.45, Mix: 0.2, Share: 0.5,
	Hold: 1, SizeQ: 0.99, WaveQ: 0.9, HoldSize: 1, Thin: 20, ThinQ: 0.003, Cycle: 0.3, WideT: 0.5,
}

// sectionSpace is where airfoils are compared in training: their camber and half
// thickness in an orthonormal basis of the Bezier curves, scaled to unit spread.
// It keeps the distances between ordinates in a quarter of the numbers.
type sectionSpace struct {
	designs    kind.Matrix // the data
	basis      kind.Matrix // control values to one curve
	toScores   kind.Matrix // a design, then 1, to the encoder's input
	project    kind.Matrix // the same from the curves at the training stations
	ellipsoids []ellipsoid
}

func newSectionSpace(rows kind.Matrix, controls, scores, threads int) (s sectionSpace, err error) {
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

	s.designs = simd.New[float64](rows.Rows, 2*controls)
	curves := simd.New[float64](2, stations)
	for i := range rows.Rows {
		splitContour(curves.Data, rows.Row(i))
		simd.Mul(simd.View(2, controls, s.designs.Row(i)), curves, modes)
	}
	pca, err := linalg.PCA(s.designs, min(rows.Rows-1, 2*controls), threads)
	if err != nil {
		return s, err
	}
	spread := math.Sqrt(simd.Sum(pca.Variances))
	if !(spread > 1e-7) {
		return s, errors.New("the airfoils are all the same shape")
	}
	s.basis = simd.View(controls, controls, r.RawMatrix().Data).T().Clone()
	for _, values := range [][]float64{s.designs.Data, s.basis.Data, pca.Mean} {
		simd.Affine(values, 1/spread, values, 0)
	}
	whiten := func(power float64) func(int) float64 {
		return func(k int) float64 { return math.Pow(max(1e-6, pca.Variances[k]/pca.Variances[0]), -power/2) }
	}
	s.ellipsoids = []ellipsoid{
		{enclose(scoring(pca.Mean, pca.Axes, whiten(0)), s.designs, recipe.SizeQ), recipe.HoldSize},
		{enclose(scoring(pca.Mean, pca.Axes, whiten(1)), s.designs, recipe.WaveQ), recipe.Hold},
	}
	for _, j := range []int{stations / 8, stations / 3, 2 * stations / 3} { // thickness at 4%, 25% and 75% of the chord
		s.ellipsoids = append(s.ellipsoids, ellipsoid{slab(append(make([]float64, controls), modes.Row(j)...), s.designs, recipe.ThinQ), recipe.Thin})
	}
	// The encoder's inputs are whitened half way, so that the weak ones count and their noise does not.
	s.toScores = scoring(pca.Mean, pca.Axes.Band(0, min(scores, pca.Axes.Rows)), whiten(0.5))
	s.project = simd.New[float64](2*stations+1, s.toScores.Cols)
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
// would: blended with another, and with camber and thickness each scaled by a
// log-normal factor, by less than the data's own sizes vary. The best design for
// a new task tends to lie just past the known ones, so the box must reach there.
func varied[T simd.Float](designs simd.Matrix[T], share float64) sampler[T] {
	n := designs.Cols / 2
	var scatter [2]float64
	for side := range scatter {
		sizes := make([]float64, designs.Rows)
		for i := range sizes {
			curve := designs.Row(i)[side*n:][:n]
			sizes[i] = math.Sqrt(float64(simd.Dot(curve, curve)))
		}
		mean, deviation := stat.MeanStdDev(sizes, nil)
		scatter[side] = recipe.Vary * min(1, deviation/(mean+1e-12))
	}
	return func(batch simd.Matrix[T], rng *rand.Rand) {
		for i := range batch.Rows {
			row := batch.Row(i)
			copy(row, designs.Row(rng.IntN(designs.Rows)))
			if rng.Float64() >= share {
				continue
			}
			blend := T(recipe.Mix * rng.Float64())
			simd.Combine(row, 1-blend, row, blend, designs.Row(rng.IntN(designs.Rows)), 0)
			for side, deviation := range scatter {
				curve := row[side*n:][:n]
				simd.Affine(curve, T(math.Exp(deviation*rng.NormFloat64())), curve, 0)
			}
		}
	}
}

// sectionLoss returns the untrained decoder and encoder, and the terms of their loss.
func sectionLoss[T simd.Float](s sectionSpace, latentDim int, rng *rand.Rand) (networks[T], []term[T]) {
	size := s.designs.Cols
	nets := newNetworks[T](
		nn.Layout{Widths: []int{latentDim, recipe.Width, recipe.Width, size - 1}, Activation: nn.SiLU},
		nn.Layout{Widths: []int{s.toScores.Cols, recipe.EncWidth, recipe.EncWidth, latentDim}, Activation: nn.SiLU},
	)
	decoder, encoder := nets[0], nets[1]
	decoder.Randomize(rng, 0.1)
	encoder.Randomize(rng, 0.1)
	last := decoder.Layers[len(decoder.Layers)-1]
	simd.Fill(last.Row(last.Rows - 1)[last.Cols/2:], 2) // a section some 8% thick
	for j := range min(latentDim, encoder.Inputs()) {
		encoder.Skip.Row(j)[j] = 1
	}

	designs, basis := convert[T](s.designs), convert[T](s.basis)
	newPass := func() pass[T] {
		return pass[T]{net: decoder, stretch: T(recipe.Stretch), layer: &sectionLayer[T]{basis: basis}}
	}
	terms := []term[T]{&matching[T]{
		pass: newPass(), sample: varied(designs, recipe.Share), batch: recipe.MatchBatch, size: size, weight: T(recipe.Match),
		divergence: divergence[T]{blur: T(recipe.Blur), iterations: recipe.Iter, apart: true},
	}}
	for range recipe.Terms {
		n := float64(recipe.Terms)
		terms = append(terms, &reconstruction[T]{
			pass: newPass(), encoder: encoder, project: convert[T](s.toScores), sample: varied(designs, recipe.Share),
			batch: recipe.Batch, ordered: recipe.Ordered, power: recipe.Power,
			weight: T(recipe.Weight / n), orderWeight: T(recipe.Order / n), boxWeight: T(recipe.Box / n),
			divergence: divergence[T]{blur: T(recipe.BoxBlur), iterations: recipe.Iter, apart: true},
		})
	}
	return nets, append(terms, &restraint[T]{pass: newPass(), encoder: encoder, project: convert[T](s.toScores), ellipsoids: s.ellipsoids, batch: 32, inverseWeight: T(recipe.Cycle)})
}

// TrainSection trains the airfoil kind on contours at kind.Stations(kind.Points), with closed tails.
func TrainSection(ctx context.Context, job kind.Job) (kind.Map, error) {
	space, err := newSectionSpace(job.Rows, recipe.Controls, recipe.Scores, job.Threads)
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
