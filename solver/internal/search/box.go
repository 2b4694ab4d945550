package search

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/seam"
	"github.com/latentopt/latentopt/internal/simd"
)

// matrix holds one point in each row.
type matrix = simd.Matrix[float64]

// box is a part of the unit box.
type box struct{ low, high []float64 }

func wholeBox(dim int) box { return box{make([]float64, dim), slices.Repeat([]float64{1}, dim)} }

// around returns the part of the unit box within a radius of the centre, in every variable.
func around(centre []float64, radius float64) box {
	b := wholeBox(len(centre))
	for j, c := range centre {
		b.low[j], b.high[j] = max(c-radius, 0), min(c+radius, 1)
	}
	return b
}

// chart returns the chart that u lies in.
func (p *Problem) chart(u []float64) int { return seam.Chart(u[0], p.Charts) }

// inChart returns b with its first variable cut to a chart, or spanning the chart if they do not meet.
func (p *Problem) inChart(b box, chart int) box {
	if p.Charts < 2 {
		return b
	}
	low, high := seam.Span(chart, p.Charts)
	if low < b.high[0] && b.low[0] < high {
		low, high = max(low, b.low[0]), min(high, b.high[0])
	}
	return box{append([]float64{low}, b.low[1:]...), append([]float64{high}, b.high[1:]...)}
}

// sample returns uniform random points.
func (b box) sample(count int, rng *rand.Rand) matrix {
	points := simd.New[float64](count, len(b.low))
	for i := range count {
		for j, low := range b.low {
			points.Row(i)[j] = min(low+rng.Float64()*(b.high[j]-low), b.high[j])
		}
	}
	return points
}

func (b box) clamp(u []float64) {
	for j, v := range u {
		u[j] = min(max(v, b.low[j]), b.high[j])
	}
}

// linearize returns f(u) and the gradient of each of its values, by differences toward the middle of the box.
func (b box) linearize(f func(matrix) matrix, u []float64) (values []float64, slopes matrix) {
	dim := len(u)
	points := simd.View(dim+1, dim, slices.Repeat(u, dim+1))
	for j, v := range u {
		points.Row(j)[j] += math.Copysign(1e-7, (b.low[j]+b.high[j])/2-v)
	}
	all := f(points)
	values, slopes = all.Row(dim), simd.New[float64](all.Cols, dim)
	for j, v := range u {
		for i, value := range values {
			slopes.Row(i)[j] = (all.At(j, i) - value) / (points.At(j, j) - v)
		}
	}
	return values, slopes
}

// batched returns the width values that f gives for each row of u, in calls of a bounded size.
func batched(f func(dst, u []float64), width int, u matrix) matrix {
	const size = 128
	out := simd.New[float64](u.Rows, width)
	for from := 0; from < u.Rows && width > 0; from += size {
		to := min(from+size, u.Rows)
		f(out.Band(from, to).Data, u.Band(from, to).Data)
	}
	return out
}

func stack(points [][]float64, dim int) matrix {
	return simd.View(len(points), dim, slices.Concat(points...))
}

// stride returns the greatest difference in any variable.
func stride(a, b []float64) (most float64) {
	for j, v := range a {
		most = max(most, math.Abs(v-b[j]))
	}
	return most
}
