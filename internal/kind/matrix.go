package kind

import (
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// AsRow returns the values as a matrix of one row.
func AsRow(values []float64) Matrix { return simd.View(1, len(values), values) }

// Put stores a matrix, which must not change afterwards.
func Put(set tensor.Set, name string, m Matrix) {
	if m.RowStride != m.Cols || m.ColStride != 1 {
		m = m.Clone()
	}
	set[name] = tensor.Of(m.Data[:m.Rows*m.Cols], m.Rows, m.Cols)
}

// Get returns a stored matrix of the given shape, in which -1 is any length above 0.
func Get(set tensor.Set, name string, rows, cols int) (Matrix, error) {
	t, err := set.Get(name, rows, cols)
	if err != nil {
		return Matrix{}, err
	}
	if len(t.Values) == 0 {
		return Matrix{}, fmt.Errorf("tensor %q is empty", name)
	}
	return simd.View(t.Shape[0], t.Shape[1], t.Values), nil
}

// Pick returns a copy of the listed rows.
func Pick(m Matrix, rows []int) Matrix {
	picked := simd.New[float64](len(rows), m.Cols)
	for i, row := range rows {
		copy(picked.Row(i), m.Row(row))
	}
	return picked
}

// Sample returns the indices of at most limit of n rows, evenly spaced.
func Sample(n, limit int) []int {
	rows := make([]int, min(n, limit))
	for i := range rows {
		rows[i] = i * n / len(rows)
	}
	return rows
}

// Thin returns at most limit of the rows, evenly spaced: m itself if it has no more, and otherwise a copy.
func Thin(m Matrix, limit int) Matrix {
	if m.Rows <= limit {
		return m
	}
	return Pick(m, Sample(m.Rows, limit))
}

// NearestRow returns the index of the first row that is nearest to x.
func NearestRow(m Matrix, x []float64) int {
	best, least := 0, math.Inf(1)
	for i := range m.Rows {
		if d := simd.SquaredDistance(x, m.Row(i)); d < least {
			best, least = i, d
		}
	}
	return best
}

// Range returns the least and the greatest number of each column.
func Range(m Matrix) (low, high []float64) {
	low, high = slices.Clone(m.Row(0)), slices.Clone(m.Row(0))
	for i := range m.Rows {
		for j, v := range m.Row(i) {
			if v < low[j] {
				low[j] = v
			} else if v > high[j] {
				high[j] = v
			}
		}
	}
	return low, high
}
