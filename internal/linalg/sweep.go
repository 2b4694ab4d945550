package linalg

import (
	"iter"
	"slices"

	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

// bands is parallel.Blocks, on one thread if the operations are too few to repay more.
func bands(threads, operations, n, size int, do func(from, to int)) {
	if operations < 1<<21 {
		threads = 1
	}
	parallel.Blocks(threads, n, size, func(_, from, to int) { do(from, to) })
}

// sumBands returns the total of what add adds, for each band of the rows, to a matrix of zeros of the given shape.
func sumBands(rows Matrix, height, width, threads int, add func(sum Matrix, from, to int)) Matrix {
	const most, leastRows, leastNumbers = 16, 32, 1 << 17
	count := max(1, min(most, rows.Rows/leastRows, rows.Rows*rows.Cols/leastNumbers)&^1) // even, to suit two threads
	sums := make([]Matrix, count)
	parallel.For(threads, count, func(_, i int) {
		sums[i] = simd.New[float64](height, width)
		add(sums[i], i*rows.Rows/count, (i+1)*rows.Rows/count)
	})
	for _, sum := range sums[1:] {
		simd.Axpy(sums[0].Data, 1, sum.Data)
	}
	return sums[0]
}

// stripRows returns the most rows in a strip. A kernel call on one short row would be mostly overhead.
func stripRows(width int) int {
	if width > 64 {
		return 1
	}
	return 512 / width
}

// Tile repeats a row so that it lines up with any of the Strips.
func Tile(row []float64) []float64 { return slices.Repeat(row, stripRows(len(row))) }

// Strips yields the numbers of one or more whole rows at a time, after the index of the first.
func Strips(rows Matrix) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		step := 1
		if rows.Rows > 1 && rows.RowStride == rows.Cols {
			step = stripRows(rows.Cols)
		}
		for i := 0; i < rows.Rows && yield(i, rows.Data[i*rows.RowStride:][:min(step, rows.Rows-i)*rows.Cols]); {
			i += step
		}
	}
}

// Sweep calls do with each of the Strips, and with count rows as long as a Tile, to add to. It returns their totals by column.
func Sweep(rows Matrix, count, threads int, do func(first int, strip []float64, sums Matrix)) Matrix {
	width := rows.Cols
	tiled := sumBands(rows, count, stripRows(width)*width, threads, func(sums Matrix, from, to int) {
		for i, strip := range Strips(rows.Band(from, to)) {
			do(from+i, strip, sums)
		}
	})
	totals := simd.New[float64](count, width)
	for i := range count {
		for sum := range slices.Chunk(tiled.Row(i), width) {
			simd.Axpy(totals.Row(i), 1, sum)
		}
	}
	return totals
}

// Mean returns the mean of the rows.
func Mean(rows Matrix) []float64 {
	return Sweep(rows, 1, 1, func(_ int, strip []float64, sums Matrix) {
		simd.Axpy(sums.Data, 1/float64(rows.Rows), strip)
	}).Data
}

// Subtract sets each row of dst, which may be rows, to that of rows less the given one.
// The rows of dst lie one after another.
func Subtract(dst, rows Matrix, row []float64, threads int) {
	tiled := Tile(row)
	Sweep(rows, 0, threads, func(first int, strip []float64, _ Matrix) {
		simd.Combine(dst.Data[first*dst.Cols:], 1, strip, -1, tiled, 0)
	})
}
