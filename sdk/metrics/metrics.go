package metrics

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// rows returns at least so many finite designs as a matrix.
func rows(name string, values []float64, size, least int) (linalg.Matrix, error) {
	if size < 1 || len(values)%size != 0 || len(values)/size < least {
		return linalg.Matrix{}, fmt.Errorf("the %s designs have %d numbers; want %d or more designs of %d", name, len(values), least, size)
	}
	if i := slices.IndexFunc(values, func(v float64) bool { return !(math.Abs(v) < 1e100) }); i >= 0 {
		return linalg.Matrix{}, fmt.Errorf("%s design %d (counting from 0) holds %v; want finite numbers below 1e100", name, i/size, values[i])
	}
	return simd.View(len(values)/size, size, values), nil
}

// both is rows for the two sets that a metric compares.
func both(generated, data []float64, size, least int) (a, b linalg.Matrix, err error) {
	a, errA := rows("generated", generated, size, least)
	b, errB := rows("data's", data, size, least)
	return a, b, cmp.Or(errA, errB)
}

// less returns a copy of the rows with centre taken from each.
func less(m linalg.Matrix, centre []float64) linalg.Matrix {
	moved := simd.New[float64](m.Rows, m.Cols)
	linalg.Subtract(moved, m, centre, 1)
	return moved
}

// MMD returns the maximum mean discrepancy, by its biased estimate: with K the mean
// over all pairs of exp(-|x - y| / 2), the root of K(g, g) - 2 K(g, d) + K(d, d). Lower
// is better. It depends on the unit of length, and small sets raise it. 0 threads is every core.
func MMD(generated, data []float64, size, threads int) (float64, error) {
	g, d, err := both(generated, data, size, 1)
	if err != nil {
		return 0, err
	}
	centre := linalg.Mean(d)
	g, d = less(g, centre), less(d, centre)
	return math.Sqrt(max(0, meanKernel(g, g, threads)-2*meanKernel(g, d, threads)+meanKernel(d, d, threads))), nil
}

func meanKernel(a, b linalg.Matrix, threads int) float64 {
	const block = 192
	symmetric, sums := &a.Data[0] == &b.Data[0], make([]float64, (a.Rows+block-1)/block)
	parallel.Blocks(threads, a.Rows, block, func(_, from, to int) {
		buffer := make([]float64, block*block)
		for first := 0; first < b.Rows && (!symmetric || first <= from); first += block {
			last := min(b.Rows, first+block)
			k := simd.View(to-from, last-first, buffer)
			linalg.SquaredDistances(k, a.Band(from, to), b.Band(first, last))
			simd.Sqrt(k.Data, k.Data, 0)
			simd.Exp(k.Data, -0.5, k.Data, 0, -100)
			sum := simd.Sum(k.Data)
			if symmetric && first < from {
				sum *= 2
			}
			sums[from/block] += sum
		}
	})
	return simd.Sum(sums) / float64(a.Rows) / float64(b.Rows)
}

// Diversity returns the total variance of the generated designs over that of the data. 1 is a match.
func Diversity(generated, data []float64, size int) (float64, error) {
	g, d, err := both(generated, data, size, 2)
	if err != nil {
		return 0, err
	}
	variance := func(m linalg.Matrix) float64 {
		m = less(m, m.Row(0)) // so that equal designs give exactly 0
		m = less(m, linalg.Mean(m))
		return simd.Dot(m.Data, m.Data) / float64(m.Rows-1)
	}
	return ratio(variance(g), variance(d), "the data's designs are all the same")
}

// RVOD returns the relative variance of difference: the variance of the steps between
// neighbouring points of a contour, in the data over that in the generated contours.
// At 1 they are as smooth as the data, and below it rougher.
func RVOD(generated, data []float64, size int) (float64, error) {
	g, d, err := both(generated, data, size, 1)
	if err != nil {
		return 0, err
	}
	if size%2 != 0 || size < 6 {
		return 0, fmt.Errorf("%d numbers are not a contour of 3 or more points", size)
	}
	variation := func(m linalg.Matrix) (sum float64) {
		steps := make([]float64, size/2-1)
		for k := range 2 * m.Rows {
			coordinates := m.Row(k / 2)[k%2:]
			for j := range steps {
				steps[j] = coordinates[2*j+2] - coordinates[2*j]
			}
			sum += stat.Variance(steps, nil)
		}
		return sum / float64(m.Rows)
	}
	return ratio(variation(d), variation(g), "the generated contours are evenly divided straight lines")
}

func ratio(a, b float64, ifZero string) (float64, error) {
	if r := a / b; finite.Is(r) {
		return r, nil
	}
	return 0, errors.New(ifZero)
}

// Consistency returns how evenly designs change along the codes: the mean, over 100
// random lines parallel to an axis of the unit cube of codes, of the correlation
// between the distance along the line and the distance from its first design.
// 1 is best, and a line whose designs do not change counts as 0. The function
// decode sets designs to those of a batch of codes, and is called from the threads; 0 is every core.
func Consistency(decode func(designs, codes []float64) error, codeDim, size, threads int, rng *rand.Rand) (float64, error) {
	const lines, points = 100, 50
	if codeDim < 1 || size < 1 {
		return 0, fmt.Errorf("%d codes and designs of %d numbers; want at least 1 of each", codeDim, size)
	}
	starts, along := simd.New[float64](lines, codeDim), floats.Span(make([]float64, points), 0, 1)
	for i := range starts.Data {
		starts.Data[i] = rng.Float64()
	}
	buffers := make([]linalg.Matrix, parallel.Threads(threads))
	correlations, errs := make([]float64, lines), make([]error, lines)
	parallel.For(threads, lines, func(worker, line int) {
		codes, apart := slices.Repeat(starts.Row(line), points), make([]float64, points)
		for i, t := range along {
			codes[i*codeDim+line%codeDim] = t
		}
		designs := nn.Resize(&buffers[worker], points, size)
		errs[line] = decode(designs.Data, codes)
		for i := range apart {
			apart[i] = math.Sqrt(simd.SquaredDistance(designs.Row(i), designs.Row(0)))
		}
		if correlation := stat.Correlation(along, apart, nil); !math.IsNaN(correlation) {
			correlations[line] = correlation
		}
	})
	return simd.Sum(correlations) / lines, cmp.Or(errs...)
}
