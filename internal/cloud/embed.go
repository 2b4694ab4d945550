package cloud

import (
	"math"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// Embedding gives points coordinates whose inner products are nearest to a centred kernel's.
type Embedding struct {
	Scores Matrix    // a row for each point: √λ v, of the leading eigenpairs
	axes   Matrix    // a row for each coordinate: v / √λ
	means  []float64 // of the kernel's columns
}

// Embed centres a symmetric kernel matrix in place, and returns its leading coordinates.
// Those beyond its rank are 0. Each has the sign that makes its largest score positive.
func Embed(kernel Matrix, dim, threads int) (Embedding, error) {
	n := kernel.Rows
	e := Embedding{Scores: simd.New[float64](n, dim), axes: simd.New[float64](dim, n)}
	e.means = linalg.Mean(kernel)
	e.centre(kernel)
	values, vectors, err := linalg.Leading(kernel, min(dim, n), threads)
	if err != nil {
		return e, err
	}
	for j, value := range values {
		if value <= 0 || value < 1e-12*values[0] {
			break
		}
		largest := 0.0
		for _, v := range vectors.Row(j) {
			if math.Abs(v) > math.Abs(largest) {
				largest = v
			}
		}
		root := math.Copysign(math.Sqrt(value), largest)
		for i, v := range vectors.Row(j) {
			e.Scores.Row(i)[j], e.axes.Row(j)[i] = v*root, v/root
		}
	}
	return e, nil
}

func (e Embedding) centre(kernel Matrix) {
	for i := range kernel.Rows {
		row := kernel.Row(i)
		simd.Axpy(row, -1, e.means)
		simd.Affine(row, 1, row, -simd.Sum(row)/float64(len(row)))
	}
}

// Place returns the coordinates of new points from their kernel with the embedded ones, which it overwrites.
func (e Embedding) Place(kernel Matrix) Matrix {
	e.centre(kernel)
	scores := simd.New[float64](kernel.Rows, e.axes.Rows)
	simd.Mul(scores, kernel, e.axes.T())
	return scores
}
