package columns

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/latentopt/latentopt/internal/kind"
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
func Fit(rows kind.Matrix, bounds []float64, oneUnit bool) ([]Column, kind.Matrix, error) {
	columns := make([]Column, rows.Cols)
	column := make([]float64, rows.Rows)
	widest, varies := 0.0, false // the largest ratio of a deviation to its bounds' width
	for j := range columns {
		for i := range column {
			column[i] = rows.At(i, j)
		}
		c := Column{Low: -math.MaxFloat64, High: math.MaxFloat64}
		if bounds != nil {
			c.Low, c.High = max(c.Low, bounds[2*j]), min(c.High, bounds[2*j+1])
		}
		c.Centre, c.Scale = stat.PopMeanStdDev(column, nil)
		switch {
		case math.IsNaN(c.Scale) || math.IsInf(c.Scale, 0):
			return nil, kind.Matrix{}, fmt.Errorf("the numbers of column %d are too large to square: give them a larger unit", j)
		case c.Low == c.High || floats.Max(column)-floats.Min(column) <= rounding*math.Abs(c.Centre) || c.Scale == 0:
			c.Centre, c.Scale = column[0], 0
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
	standard := simd.New[float64](rows.Rows, rows.Cols)
	for i := range rows.Rows {
		for j, c := range columns {
			standard.Row(i)[j] = c.Standard(rows.At(i, j))
		}
	}
	return columns, standard, nil
}
