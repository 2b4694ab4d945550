package sdk

import (
	"errors"
	"fmt"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// MaxDataValues is the most numbers that the designs of one Data may have.
const MaxDataValues = 1 << 29

// Data is a set of designs: an array in Values and Shape, or else Contours.
type Data struct {
	Values   []float64         // one design after another
	Shape    []int             // the count of designs, then the shape of one
	Contours []airfoil.Contour // airfoils, each with its own count of points

	Names   []string          // of the designs, if they have any
	Columns []string          // of the numbers of a design, if they have any
	Skipped []airfoil.Skipped // files that could not be used
	Notes   []string          // what else was passed over in reading

	Conditions     []float64 // if given, the conditions of one design after another
	ConditionNames []string
	Runs           []int     // if given, the run that each design came from
	Bounds         []float64 // if known, the low and the high of each column
}

// Len returns the count of designs.
func (d Data) Len() int {
	if len(d.Shape) == 0 {
		return len(d.Contours)
	}
	return d.Shape[0]
}

// Design returns the numbers of design i.
func (d Data) Design(i int) []float64 {
	if len(d.Shape) == 0 {
		return d.Contours[i]
	}
	size := len(d.Values) / d.Shape[0]
	return d.Values[i*size:][:size]
}

// name returns what messages call design i.
func (d Data) name(i int) string {
	if len(d.Names) == d.Len() {
		return d.Names[i]
	}
	return fmt.Sprintf("row %d (counting from 0)", i)
}

func (d Data) check() error {
	switch size := tensor.Size(d.Shape); {
	case d.Len() == 0:
		return errors.New("the data has no designs")
	case len(d.Shape) == 0:
	case len(d.Contours) > 0:
		return errors.New("the data has both an array and contours")
	case size < 0 || size > MaxDataValues:
		return fmt.Errorf("the data's shape %v is negative, or over the limit of %d numbers", d.Shape, MaxDataValues)
	case len(d.Shape) < 2 || size == 0:
		return fmt.Errorf("the data has shape %v; want the count of designs, then the shape of one", d.Shape)
	case size != len(d.Values):
		return fmt.Errorf("the data has %d numbers, and its shape %v has %d", len(d.Values), d.Shape, size)
	case len(d.Columns) > 0 && len(d.Columns) != size/d.Len():
		return fmt.Errorf("the data has %d column names for %d columns", len(d.Columns), size/d.Len())
	}
	if len(d.Shape) > 0 && checkInput("", d.Values, len(d.Values)) == nil {
		return nil
	}
	for i := range d.Len() {
		if design := d.Design(i); checkInput("", design, len(design)) != nil {
			return checkInput(d.name(i), design, len(design))
		}
	}
	return nil
}

// IsAirfoils reports whether the designs are contours: lists of x, y pairs.
func (d Data) IsAirfoils() bool { return len(d.Shape) == 0 || len(d.Shape) == 3 && d.Shape[2] == 2 }

// Rows returns the designs as the rows of one array, and the shape of one.
// An array is returned as it is, and Contours are drawn at common stations.
func (d Data) Rows(threads int) (values []float64, shape []int, err error) {
	if err := d.check(); err != nil {
		return nil, nil, err
	}
	if len(d.Shape) > 0 {
		return d.Values, slices.Clone(d.Shape[1:]), nil
	}
	rows, err := d.convert(2*kind.Points, threads, standardContour)
	return rows.Data, []int{kind.Points, 2}, err
}

// convert returns the rows that redraw makes of the designs.
func (d Data) convert(size, threads int, redraw func([]float64) ([]float64, error)) (kind.Matrix, error) {
	rows, errs := simd.New[float64](d.Len(), size), make([]error, d.Len())
	parallel.For(threads, d.Len(), func(_, i int) {
		var row []float64
		row, errs[i] = redraw(d.Design(i))
		copy(rows.Row(i), row)
	})
	for i, err := range errs {
		if err != nil {
			return rows, fmt.Errorf("%s: %w", d.name(i), err)
		}
	}
	return rows, nil
}
