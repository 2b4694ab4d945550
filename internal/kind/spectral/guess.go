package spectral

import (
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
)

// guesser starts the search for the point of an inverse map that is nearest to a design, at the centre whose design is.
//
// Each step of a search reads all the weights. So for wide designs it also makes most of
// the steps, on a sketch: sums of the columns with random signs, which nearly keep distances.
type guesser struct {
	coarse          *inverse  // the map itself, or the one onto the sketches
	signs           []float64 // nil if there are no sketches
	points, designs kind.Matrix
}

func newGuesser(m *inverse) *guesser {
	const mostAnchors, leastWidth = 512, 512
	g := &guesser{coarse: m}
	d, size := m.Dims()
	if width := max(leastWidth, 8*d); size > 2*width {
		rng, weights := rand.New(rand.NewPCG(0, 0)), simd.New[float64](m.weights.Rows, width)
		for range size {
			g.signs = append(g.signs, float64(2*rng.IntN(2)-1))
		}
		for i := range weights.Rows {
			g.sketch(weights.Row(i), m.weights.Row(i))
		}
		g.coarse = newInverse(m.centres, m.sharpness, weights)
	}
	g.points = kind.Pick(m.centres.T().Clone(), kind.Sample(m.centres.Cols, mostAnchors))
	for i, v := range g.points.Data {
		g.points.Data[i] = min(max(v, 0), 1)
	}
	g.designs = simd.New[float64](g.points.Rows, g.coarse.weights.Cols)
	g.coarse.Decode(g.designs, g.points)
	return g
}

// sketch adds the sketch of x to dst.
func (g *guesser) sketch(dst, x []float64) {
	signs := g.signs
	for part := range slices.Chunk(x, len(dst)) {
		simd.ProdAdd(dst, 1, part, signs)
		signs = signs[len(part):]
	}
}

func (g *guesser) guess(z, x []float64) {
	if g.signs != nil {
		sketch := make([]float64, g.designs.Cols)
		g.sketch(sketch, x)
		x = sketch
	}
	if copy(z, g.points.Row(kind.NearestRow(g.designs, x))); g.signs != nil {
		kind.Descend(g.coarse, z, x)
	}
}
