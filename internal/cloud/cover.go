// Package cloud finds the coarse structure of a cloud of rows: which rows are
// near copies, which pieces it falls into, and coordinates that run along it.
package cloud

import (
	"math"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// Matrix holds one point in each row.
type Matrix = simd.Matrix[float64]

// Mean returns the mean row, and the root mean square of the rows' distances from it.
func Mean(rows Matrix) (mean []float64, radius float64) {
	mean = linalg.Mean(rows)
	for i := range rows.Rows {
		radius += simd.SquaredDistance(rows.Row(i), mean)
	}
	return mean, math.Sqrt(radius / float64(rows.Rows))
}

// squareWithin returns the squared distance of a and b, or some number above the limit if it is.
func squareWithin(a, b []float64, limit float64) (sum float64) {
	for j, v := range a {
		if sum += (v - b[j]) * (v - b[j]); sum > limit {
			break
		}
	}
	return sum
}

// Cover takes the rows in order, and makes a leader of each that has none
// within the share of the cloud's radius. It returns the leaders' rows, and for
// each row the index of its leader in that list.
func Cover(rows Matrix, share float64) (leaders, owners []int) {
	_, radius := Mean(rows)
	owners = make([]int, rows.Rows)
	for i := range owners {
		least := share * share * radius * radius
		owners[i] = len(leaders)
		for k, leader := range leaders {
			if d := squareWithin(rows.Row(i), rows.Row(leader), least); d <= least {
				least, owners[i] = d, k
			}
		}
		if owners[i] == len(leaders) {
			leaders = append(leaders, i)
		}
	}
	return leaders, owners
}

// NearCopy is the share of a cloud's radius within which two rows count as one design.
const NearCopy = 0.03

// Landmarks returns the means of at most limit cells that cover the rows.
func Landmarks(rows Matrix, limit int) Matrix {
	leaders, owners := Cover(rows, NearCopy)
	for share := NearCopy; len(leaders) > limit; {
		share *= 1.25
		leaders, owners = Cover(rows, share)
	}
	return cellMeans(rows, owners, len(leaders))
}

// Folds deals the rows into count folds, so that what is held out is really unseen: rows
// that lie close together share a fold, and so do those of one run, if runs is not nil.
// It returns nil if the rows make fewer groups than folds.
func Folds(rows Matrix, runs []int, count int) []int {
	const near = 0.1
	groups, points := make([]int, rows.Rows), rows
	for i := range groups {
		groups[i] = i
	}
	if runs != nil {
		points, groups = runMeans(rows, runs)
	}
	leaders, owners := Cover(points, near)
	switch {
	case len(leaders) < count && runs != nil:
		return Folds(rows, nil, count)
	case len(leaders) < count:
		return nil
	}
	for i, group := range groups {
		groups[i] = owners[group] % count
	}
	return groups
}

// runMeans returns the mean row of each run, and for each row the index of that mean.
func runMeans(rows Matrix, runs []int) (means Matrix, owners []int) {
	index := map[int]int{}
	for _, run := range runs {
		if _, known := index[run]; !known {
			index[run] = len(index)
		}
		owners = append(owners, index[run])
	}
	return cellMeans(rows, owners, len(index)), owners
}

func cellMeans(rows Matrix, owners []int, cells int) Matrix {
	means, counts := simd.New[float64](cells, rows.Cols), make([]float64, cells)
	for _, k := range owners {
		counts[k]++
	}
	for i, k := range owners {
		simd.Axpy(means.Row(k), 1/counts[k], rows.Row(i))
	}
	return means
}

// Split returns the rows outside a fold, and those in it.
func Split(folds []int, fold int) (kept, held []int) {
	for i, f := range folds {
		if f == fold {
			held = append(held, i)
		} else {
			kept = append(kept, i)
		}
	}
	return kept, held
}
