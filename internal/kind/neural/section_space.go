package neural

import (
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
	s.ellipsoids = []ellipsoid{ // of overall size, of waviness, and of thickness
		{enclose(scoring(pca.Mean, pca.Axes, whiten(0)), s.designs, 0.995), 1},
		{enclose(scoring(pca.Mean, pca.Axes, whiten(1)), s.designs, 0.9), 0.6},
	}
	for _, j := range []int{stations / 8, stations / 3, 2 * stations / 3} { // thickness at 4%, 25% and 75% of the chord
		s.ellipsoids = append(s.ellipsoids, ellipsoid{slab(append(make([]float64, controls), modes.Row(j)...), s.designs, 0.003), 20})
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
// log-normal factor that varies by the given share of the data's own sizes. The
// best design for a new task tends to lie just past the known ones, so the box
// must reach there.
func varied[T simd.Float](designs simd.Matrix[T], variation float64) sampler[T] {
	const share = 0.6
	n := designs.Cols / 2
	var scatter [2]float64
	for side := range scatter {
		sizes := make([]float64, designs.Rows)
		for i := range sizes {
			curve := designs.Row(i)[side*n:][:n]
			sizes[i] = math.Sqrt(float64(simd.Dot(curve, curve)))
		}
		mean, deviation := stat.MeanStdDev(sizes, nil)
		scatter[side] = variation * min(1, deviation/(mean+1e-12))
	}
	return func(batch simd.Matrix[T], rng *rand.Rand) {
		for i := range batch.Rows {
			row := batch.Row(i)
			copy(row, designs.Row(rng.IntN(designs.Rows)))
			if rng.Float64() >= share || variation == 0 {
				continue
			}
			blend := T(0.2 * rng.Float64())
			simd.Combine(row, 1-blend, row, blend, designs.Row(rng.IntN(designs.Rows)), 0)
			for side, deviation := range scatter {
				curve := row[side*n:][:n]
				simd.Affine(curve, T(math.Exp(deviation*rng.NormFloat64())), curve, 0)
			}
		}
	}
}
