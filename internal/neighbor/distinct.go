package neighbor

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// Distinct returns the cloud of one row from each group of repeats, in their order.
//
// Two rows are repeats if they differ by rounding error: by at most 1e-13 of
// their length. If one holds only float32 values, the limit is 2^-22 of their
// length, but at most 1e-6 of the radius of the data, as such values may be exact.
func Distinct(rows simd.Matrix[float64]) Cloud {
	// Repeats lie close along any direction, so each row is compared with few others.
	direction, rng := make([]float64, rows.Cols), rand.New(rand.NewPCG(1, 1))
	for j := range direction {
		direction[j] = rng.NormFloat64()
	}
	simd.Affine(direction, 1/math.Sqrt(simd.Dot(direction, direction)), direction, 0)
	type entry struct {
		along, length float64
		row           int
	}
	entries, mean, spread := make([]entry, rows.Rows), linalg.Mean(rows), 0.0
	for i := range entries {
		x := rows.Row(i)
		entries[i] = entry{simd.Dot(x, direction), math.Sqrt(simd.Dot(x, x)), i}
		spread += simd.SquaredDistance(x, mean) / float64(rows.Rows)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.along, b.along) })

	radius, kept := math.Sqrt(spread), entries[:0]
	for _, e := range entries {
		double := 1e-13 * e.length
		single := max(double, min(0x1p-22*e.length, 1e-6*radius))
		x, repeat := rows.Row(e.row), false
		for j := len(kept) - 1; j >= 0 && !repeat && e.along-kept[j].along <= 2*single; j-- {
			y := rows.Row(kept[j].row)
			distance := math.Sqrt(simd.SquaredDistance(x, y))
			if repeat = distance <= double || distance <= single && (isSingle(x) || isSingle(y)); repeat {
				kept[j].row = min(kept[j].row, e.row)
			}
		}
		if !repeat {
			kept = append(kept, e)
		}
	}
	stays, cloud := make([]bool, rows.Rows), Cloud{rows, make([]int, 0, len(kept))}
	for _, e := range kept {
		stays[e.row] = true
	}
	for i, ok := range stays {
		if ok {
			cloud.Rows = append(cloud.Rows, i)
		}
	}
	return cloud
}

func isSingle(x []float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return float64(float32(v)) != v })
}
