// Package nn is the multilayer perceptron of the neural kinds, with its
// forward, backward and tangent passes.
package nn

import (
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/simd"
)

// Activation names the function after each hidden layer.
type Activation string

// The activations.
const (
	SiLU Activation = "silu"
	ELU  Activation = "elu"
)

// Layout describes a network: dense layers of the given widths, the input
// first and the output last, plus a linear skip from input to output.
type Layout struct {
	Widths     []int      `json:"widths"`
	Activation Activation `json:"activation"`
}

// Inputs returns the width of the input.
func (l Layout) Inputs() int { return l.Widths[0] }

// Outputs returns the width of the output.
func (l Layout) Outputs() int { return l.Widths[len(l.Widths)-1] }

// Size returns the count of parameters.
func (l Layout) Size() int {
	size := l.Inputs() * l.Outputs()
	for i, out := range l.Widths[1:] {
		size += (l.Widths[i] + 1) * out
	}
	return size
}

// Net is a view of a flat slice of parameters, or of their gradient.
type Net[T simd.Float] struct {
	Layout
	Params []T
	Layers []simd.Matrix[T] // each has a row for each input, and then the bias
	Skip   simd.Matrix[T]
}

// View returns the network whose parameters are the start of params.
func View[T simd.Float](l Layout, params []T) Net[T] {
	n := Net[T]{Layout: l, Params: params[:l.Size()]}
	for i, out := range l.Widths[1:] {
		layer := simd.View(l.Widths[i]+1, out, params)
		n.Layers, params = append(n.Layers, layer), params[len(layer.Data):]
	}
	n.Skip = simd.View(l.Inputs(), l.Outputs(), params)
	return n
}

// Randomize draws each layer uniformly with variance 1/inputs, the last one times gain, and leaves the skip.
func (n Net[T]) Randomize(rng *rand.Rand, gain float64) {
	for i, layer := range n.Layers {
		reach := math.Sqrt(3 / float64(layer.Rows-1))
		if i == len(n.Layers)-1 {
			reach *= gain
		}
		for j := range layer.Data {
			layer.Data[j] = T(reach * (2*rng.Float64() - 1))
		}
	}
}

// Convert returns a copy of a slice in another precision.
func Convert[To, From simd.Float](values []From) []To {
	converted := make([]To, len(values))
	for i, v := range values {
		converted[i] = To(v)
	}
	return converted
}

// Resize gives m the shape, with any contents, and allocates only to grow.
func Resize[T simd.Float](m *simd.Matrix[T], rows, cols int) simd.Matrix[T] {
	if cap(m.Data) < rows*cols {
		m.Data = make([]T, rows*cols)
	}
	*m = simd.View(rows, cols, m.Data)
	return *m
}
