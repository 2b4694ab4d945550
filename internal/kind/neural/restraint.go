package neural

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
)

// ellipsoid holds most of the data: its dense layer takes those designs into the unit ball.
type ellipsoid struct {
	layer  kind.Matrix
	weight float64
}

// restraint looks after the faces and corners of the box, where a uniform batch
// never goes and an optimizer does. For points pushed toward the faces, it is
//   - the squared excess of each design over each ellipsoid, which keeps them sensible;
//   - the distance of each point from the code of its design, which keeps the map from folding.
type restraint[T simd.Float] struct {
	pass          pass[T]
	encoder       nn.Net[T]
	project       simd.Matrix[T] // a design, then 1, to the encoder's input
	ellipsoids    []ellipsoid
	batch         int
	inverseWeight T

	layers                           []simd.Matrix[T]
	encoding                         nn.Pass[T]
	z, x, dx, scores, dScores, codes simd.Matrix[T]
}

func (r *restraint[T]) Add(grad networks[T], rng *rand.Rand, _ bool) float64 {
	size := r.project.Rows - 1
	uniform(nn.Resize(&r.z, r.batch, r.pass.net.Inputs()).Data, rng)
	for i := range r.batch {
		row, push := r.z.Row(i), T(1/(1-rng.Float64()))
		for j, z := range row {
			row[j] = min(1, max(0, 0.5+push*(z-0.5)))
		}
	}
	r.pass.Forward(nn.Resize(&r.x, r.batch, size), r.z)
	clear(nn.Resize(&r.dx, r.batch, size).Data)
	loss := r.excess() + r.inversion(grad[1])
	r.pass.Backward(grad[0], simd.Matrix[T]{}, r.dx)
	return loss
}

func (r *restraint[T]) excess() (loss float64) {
	for k, e := range r.ellipsoids {
		if k == len(r.layers) {
			r.layers = append(r.layers, convert[T](e.layer))
		}
		weight := T(e.weight) / T(r.batch)
		nn.Dense(nn.Resize(&r.scores, r.batch, e.layer.Cols), r.x, r.layers[k])
		for i := range r.batch {
			row := r.scores.Row(i)
			radius := max(1, T(math.Sqrt(float64(simd.Dot(row, row)))))
			loss += float64(weight * (radius - 1) * (radius - 1) / 2)
			simd.Affine(row, weight*(radius-1)/radius, row, 0)
		}
		simd.MulAdd(r.dx, 1, r.scores, r.layers[k].Band(0, r.x.Cols).T())
	}
	return loss
}

func (r *restraint[T]) inversion(grad nn.Net[T]) (loss float64) {
	weight := r.inverseWeight / T(r.batch)
	nn.Dense(nn.Resize(&r.scores, r.batch, r.project.Cols), r.x, r.project)
	r.encoding.Forward(r.encoder, nn.Resize(&r.codes, r.batch, r.z.Cols), r.scores)
	for i := range r.batch {
		gap, square := r.codes.Row(i), T(1e-4)
		for j, e := range gap {
			z, slope := squash(e)
			miss := z - r.z.At(i, j)
			gap[j], square = miss*slope, square+miss*miss
		}
		distance := T(math.Sqrt(float64(square)))
		loss += float64(weight * distance)
		simd.Affine(gap, weight/distance, gap, 0)
	}
	r.encoding.Backward(grad, nn.Resize(&r.dScores, r.batch, r.project.Cols), r.codes)
	simd.MulAdd(r.dx, 1, r.dScores, r.project.Band(0, r.x.Cols).T())
	return loss
}

// scoring returns the dense layer that gives a design's score on each axis, times that axis's gain.
func scoring(mean []float64, axes kind.Matrix, gain func(axis int) float64) kind.Matrix {
	layer := simd.New[float64](len(mean)+1, axes.Rows)
	for k := range axes.Rows {
		for j, v := range axes.Row(k) {
			layer.Row(j)[k] = gain(k) * v
		}
		layer.Row(len(mean))[k] = -gain(k) * simd.Dot(mean, axes.Row(k))
	}
	return layer
}

// enclose scales a dense layer so that it takes the given share of the designs into the unit ball.
func enclose(layer, designs kind.Matrix, share float64) kind.Matrix {
	scores, squares := simd.New[float64](designs.Rows, layer.Cols), make([]float64, designs.Rows)
	nn.Dense(scores, designs, layer)
	for i := range squares {
		squares[i] = simd.Dot(scores.Row(i), scores.Row(i))
	}
	slices.Sort(squares)
	simd.Affine(layer.Data, 1/math.Sqrt(squares[int(share*float64(len(squares)-1))]+1e-12), layer.Data, 0)
	return layer
}

// slab returns the dense layer that takes a linear measure of a design to [-1, 1],
// for all but the given share of the designs at each end.
func slab(measure []float64, designs kind.Matrix, share float64) kind.Matrix {
	values := make([]float64, designs.Rows)
	simd.MulVec(values, designs, measure)
	slices.Sort(values)
	skip := int(share * float64(len(values)))
	low, high := values[skip], values[len(values)-1-skip]
	layer := append(slices.Clone(measure), -(low+high)/2)
	simd.Affine(layer, 2/max(high-low, math.Abs(high)/4, 1e-3), layer, 0)
	return simd.View(len(layer), 1, layer)
}
