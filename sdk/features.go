package sdk

import (
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// features returns what the optimizer's surrogates see of a batch of latent
// points, and how many numbers that is for each. A solver sees the design and not
// the latent point, so they are the design's leading principal scores over the
// box, each divided by five of its deviations. It returns nil where the latent
// point must do: for designs too large to decode by the thousand, or all alike.
func (m *Model) features() (f func(dst, z []float64), dim int) {
	const (
		stations = 49 // enough to tell airfoils apart
		samples  = 512
		maxSize  = 20_000
	)
	manifold := m.manifold
	if section, ok := manifold.(kind.Section); ok {
		manifold = section.Draw(kind.Stations(stations), 0)
	}
	d, size := manifold.Dims()
	if size > maxSize || d > samples/4 {
		return nil, 0
	}
	rng, z, designs := rand.New(rand.NewPCG(0, 0)), simd.New[float64](samples, d), simd.New[float64](samples, size)
	for i := range z.Data {
		z.Data[i] = rng.Float64()
	}
	manifold.Decode(designs, z)
	// A curved manifold needs more axes than it has variables, and so does each further chart.
	count := max(d+2, min(kind.Charts(manifold)*(2*d+1), 12))
	mean, axes := scoreAxes(designs, kind.Scales(manifold), min(count, size))
	if axes.Cols == 0 {
		return nil, 0
	}
	var scratch kind.Scratch
	return func(dst, z []float64) {
		x := scratch.Get(len(z)/d, size)
		manifold.Decode(*x, simd.View(x.Rows, d, z))
		for i := range x.Rows {
			simd.Axpy(x.Row(i), -1, mean)
		}
		simd.Mul(simd.View(x.Rows, axes.Cols, dst), *x, axes)
		scratch.Put(x)
	}, axes.Cols
}

// scoreAxes returns the mean design, and the matrix that takes a design less that mean to at
// most count scores. The columns are compared in the given units, if any. It overwrites the designs.
func scoreAxes(designs kind.Matrix, units []float64, count int) (mean []float64, axes kind.Matrix) {
	mean = linalg.Mean(designs)
	for i := 0; i < designs.Rows && units != nil; i++ {
		simd.Quot(designs.Row(i), designs.Row(i), units)
	}
	pca, err := linalg.PCA(designs, count, 1)
	if err != nil {
		return nil, axes
	}
	for count > 0 && !(pca.Variances[count-1] > 1e-10*pca.Variances[0]) {
		count--
	}
	for k := range count {
		// A faint axis is not blown up to full size.
		axis, deviation := pca.Axes.Row(k), math.Sqrt(max(pca.Variances[k], 1e-5*pca.Variances[0]))
		simd.Affine(axis, 1/(5*deviation), axis, 0)
		if units != nil {
			simd.Quot(axis, axis, units)
		}
	}
	return mean, pca.Axes.Band(0, count).T().Clone()
}
