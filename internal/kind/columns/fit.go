package columns

import (
	"errors"
	"fmt"
	"math"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	rounding  = 1e-13 // a deviation below this share of the mean is rounding error
	bendShare = 0.02  // of a column's deviation
	mostMuted = 10    // bounds make a column count at most this many times less than its deviation does
)

// Fit returns the columns of the rows, and the rows in standard form.
//
// A column's scale is its standard deviation. Bounds say more: a variable that
// hardly moves between its bounds holds only noise, which is not to be
// magnified. So bounded columns are scaled in proportion to their widths,
// within the limit mostMuted. With oneUnit every column has the scale 1.
func Fit(rows kind.Matrix, bounds []float64, oneUnit bool, threads int) ([]Column, kind.Matrix, error) {
	columns := make([]Column, rows.Cols)
	means, deviations := moments(rows, threads)
	widest, varies := 0.0, false // the largest ratio of a deviation to its bounds' width
	for j := range columns {
		c := Column{Centre: means[j], Scale: deviations[j], Low: -math.MaxFloat64, High: math.MaxFloat64}
		if bounds != nil {
			c.Low, c.High = max(c.Low, bounds[2*j]), min(c.High, bounds[2*j+1])
		}
		switch {
		case !finite.Is(c.Scale):
			return nil, kind.Matrix{}, fmt.Errorf("the numbers of column %d are too large to square: give them a larger unit", j)
		case c.Low == c.High || c.Scale <= rounding*math.Abs(c.Centre):
			c.Centre, c.Scale = rows.At(0, j), 0
		default:
			c.Bend = bendShare * min(c.Scale, c.High-c.Low)
			widest, varies = max(widest, c.Scale/(c.High-c.Low)), true
		}
		columns[j] = c
	}
	if !varies {
		return nil, kind.Matrix{}, errors.New("every row is the same design, so there is nothing to learn")
	}
	for j, c := range columns {
		switch width := c.High - c.Low; {
		case c.Scale == 0:
		case oneUnit:
			columns[j].Scale = 1
		case width < math.MaxFloat64:
			columns[j].Scale = min(widest*width, mostMuted*c.Scale)
		}
	}
	return columns, standardized(rows, columns, threads), nil
}

// moments returns each column's mean and standard deviation, in one pass over the rows' offsets from the first.
func moments(rows kind.Matrix, threads int) (means, deviations []float64) {
	first, share := linalg.Tile(rows.Row(0)), 1/float64(rows.Rows)
	totals := linalg.Sweep(rows, 3, threads, func(_ int, strip []float64, sums kind.Matrix) {
		offsets := sums.Row(2)[:len(strip)] // only workspace
		simd.Combine(offsets, 1, strip, -1, first, 0)
		simd.Axpy(sums.Row(0), share, offsets)
		simd.ProdAdd(sums.Row(1), share, offsets, offsets)
	})
	means, deviations = totals.Row(0), totals.Row(1)
	for j, mean := range means {
		means[j], deviations[j] = first[j]+mean, math.Sqrt(max(deviations[j]-mean*mean, 0))
	}
	return means, deviations
}

// standardized applies Column.Standard to each number: for whole strips at once, and then again within the bends.
func standardized(rows kind.Matrix, columns []Column, threads int) kind.Matrix {
	centres, factors := make([]float64, rows.Cols), make([]float64, rows.Cols)
	for j, c := range columns {
		if centres[j] = c.Centre; c.Scale > 0 {
			factors[j] = 1 / c.Scale
		}
	}
	centres, factors = linalg.Tile(centres), linalg.Tile(factors)
	standard, bent := simd.New[float64](rows.Rows, rows.Cols), bounded(columns)
	linalg.Sweep(rows, 0, threads, func(first int, strip []float64, _ kind.Matrix) {
		out := standard.Data[first*rows.Cols:][:len(strip)]
		simd.Combine(out, 1, strip, -1, centres, 0)
		simd.Prod(out, out, factors)
		for _, j := range bent {
			c := &columns[j]
			for ; j < len(strip); j += rows.Cols {
				if strip[j] < c.Low+c.Bend || strip[j] > c.High-c.Bend {
					out[j] = c.Standard(strip[j])
				}
			}
		}
	})
	return standard
}
