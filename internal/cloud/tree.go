package cloud

import (
	"cmp"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

type edge struct {
	a, b   int
	length float64
}

func distances(rows Matrix) Matrix {
	d := simd.New[float64](rows.Rows, rows.Rows)
	linalg.SquaredDistances(d, rows, rows)
	simd.Sqrt(d.Data, d.Data, 0)
	return d
}

// reaches returns each point's distance to its kth neighbour, or to its last.
func reaches(d Matrix, k int) []float64 {
	reach, sorted := make([]float64, d.Rows), make([]float64, d.Cols)
	for i := range reach {
		copy(sorted, d.Row(i))
		slices.Sort(sorted)
		reach[i] = sorted[min(k, d.Cols-1)]
	}
	return reach
}

// spanningTree returns the minimum spanning tree, by Prim's method, with the shortest edge first.
func spanningTree(d Matrix) []edge {
	outside := make([]edge, d.Rows-1) // for each point b not in the tree, its shortest edge to it
	for i := range outside {
		outside[i] = edge{0, i + 1, d.At(0, i+1)}
	}
	var tree []edge
	for len(outside) > 0 {
		next := 0
		for i, e := range outside {
			if e.length < outside[next].length {
				next = i
			}
		}
		joined := outside[next].b
		tree, outside = append(tree, outside[next]), slices.Delete(outside, next, next+1)
		for i, e := range outside {
			if length := d.Row(joined)[e.b]; length < e.length {
				outside[i] = edge{joined, e.b, length}
			}
		}
	}
	slices.SortStableFunc(tree, func(e, f edge) int { return cmp.Compare(e.length, f.length) })
	return tree
}

// Unroll returns coordinates that keep the distances along the cloud (Isomap):
// classical scaling of the shortest paths through near neighbours and the spanning tree.
func Unroll(rows Matrix, dim int) (Matrix, error) {
	d := distances(rows)
	paths := simd.New[float64](d.Rows, d.Cols)
	reach := reaches(d, 3*dim+1)
	for i := range d.Rows {
		for j, length := range d.Row(i) {
			if paths.Row(i)[j] = length; length > min(reach[i], reach[j]) {
				paths.Row(i)[j] = math.Inf(1)
			}
		}
	}
	for _, e := range spanningTree(d) {
		paths.Row(e.a)[e.b], paths.Row(e.b)[e.a] = e.length, e.length
	}
	for k := range paths.Rows {
		for i := range paths.Rows {
			row, first := paths.Row(i), paths.Row(i)[k]
			for j, rest := range paths.Row(k) {
				if first+rest < row[j] {
					row[j] = first + rest
				}
			}
		}
	}
	simd.Prod(paths.Data, paths.Data, paths.Data)
	simd.Affine(paths.Data, -0.5, paths.Data, 0)
	embedding, err := Embed(paths, dim, 1)
	return embedding.Scores, err
}
