// Package columns lets a kind of model for rows ignore units and bounds. The
// kind is trained on centred and scaled columns, and its map is wrapped in one
// that restores the units and bends each column smoothly into its bounds.
package columns

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// Type names the wrapper in a checkpoint.
const Type = "columns"

// Column turns a standard number s into the design's number bend(Centre + Scale s).
type Column struct {
	Centre, Scale float64 // a Scale of 0 makes the column constant
	Low, High     float64 // finite
	Bend          float64 // half the width of the bend at each bound, at most half of High - Low
}

// bend returns the design's number, given v = Centre + Scale s, and its derivative by s. With
// w = Bend, it is v between the bends, Low + (v - Low + w)²/4w within w of Low, and Low
// beyond; likewise at High. So an optimum on a bound is reached exactly, with no kink.
func (c *Column) bend(v float64) (x, slope float64) {
	w := c.Bend
	switch {
	case v <= c.Low-w:
		return c.Low, 0
	case v >= c.High+w:
		return c.High, 0
	case v < c.Low+w:
		t := (v - c.Low + w) / (2 * w)
		return min(c.Low+w*t*t, c.High), c.Scale * t
	case v > c.High-w:
		t := (c.High + w - v) / (2 * w)
		return max(c.High-w*t*t, c.Low), c.Scale * t
	}
	return v, c.Scale
}

// Standard returns the standard number that decodes to x, or to the bound that x has passed.
func (c *Column) Standard(x float64) float64 {
	w := c.Bend
	switch {
	case c.Scale == 0:
		return 0
	case x < c.Low+w:
		x = c.Low - w + 2*math.Sqrt(w)*math.Sqrt(max(x-c.Low, 0))
	case x > c.High-w:
		x = c.High + w - 2*math.Sqrt(w)*math.Sqrt(max(c.High-x, 0))
	}
	return (x - c.Centre) / c.Scale
}

// wrapper is an inner map of standard rows, followed by the columns.
type wrapper struct {
	inner           kind.Map
	columns         []Column
	centres, scales []float64 // of the columns, tiled
	units           []float64 // the scales, with one for each constant column too
	bounded         []int
	scratch         kind.Scratch
}

// Wrap returns the map that passes each number of inner's designs through its column.
func Wrap(inner kind.Map, columns []Column) kind.Map {
	n := len(columns)
	centres, scales, units := make([]float64, n), make([]float64, n), make([]float64, n)
	for j, c := range columns {
		centres[j], scales[j], units[j] = c.Centre, c.Scale, cmp.Or(c.Scale, max(math.Abs(c.Centre), 1))
	}
	return &wrapper{inner: inner, columns: columns, centres: linalg.Tile(centres), scales: linalg.Tile(scales), units: units, bounded: bounded(columns)}
}

// bounded lists the columns that have a bound.
func bounded(columns []Column) (list []int) {
	for j, c := range columns {
		if c.Low > -math.MaxFloat64 || c.High < math.MaxFloat64 {
			list = append(list, j)
		}
	}
	return list
}

func (m *wrapper) Dims() (latent, size int) { return m.inner.Dims() }

func (m *wrapper) Charts() int { return kind.Charts(m.inner) }

func (m *wrapper) Scales() []float64 { return m.units }

func (m *wrapper) Decode(x, z kind.Matrix) {
	m.inner.Decode(x, z)
	for _, strip := range linalg.Strips(x) {
		simd.Prod(strip, strip, m.scales)
		simd.Axpy(strip, 1, m.centres[:len(strip)])
		for _, j := range m.bounded {
			for c := &m.columns[j]; j < len(strip); j += x.Cols {
				strip[j], _ = c.bend(strip[j])
			}
		}
	}
}

// slopes returns the derivative of each column at z, in the first row of a matrix of the scratch.
func (m *wrapper) slopes(z []float64) *kind.Matrix {
	held := m.scratch.Get(2, len(m.columns))
	slopes, standard := held.Row(0), held.Row(1)
	copy(slopes, m.scales)
	if len(m.bounded) > 0 {
		m.inner.Decode(kind.AsRow(standard), kind.AsRow(z))
	}
	for _, j := range m.bounded {
		c := &m.columns[j]
		_, slopes[j] = c.bend(c.Centre + c.Scale*standard[j])
	}
	return held
}

func (m *wrapper) Push(dx kind.Matrix, z []float64, dz kind.Matrix) {
	slopes := m.slopes(z)
	defer m.scratch.Put(slopes)
	m.inner.Push(dx, z, dz)
	for i := range dx.Rows {
		simd.Prod(dx.Row(i), dx.Row(i), slopes.Row(0))
	}
}

func (m *wrapper) Pull(dz, z, dx []float64) {
	slopes := m.slopes(z)
	defer m.scratch.Put(slopes)
	simd.Prod(slopes.Row(0), slopes.Row(0), dx)
	m.inner.Pull(dz, z, slopes.Row(0))
}

func (m *wrapper) Guess(z, x []float64) {
	standard := make([]float64, len(x))
	for j, c := range m.columns {
		standard[j] = c.Standard(x[j])
	}
	m.inner.Guess(z, standard)
}

// GuessesNearest holds only without bends, which change distances.
func (m *wrapper) GuessesNearest() bool { return len(m.bounded) == 0 && kind.GuessesNearest(m.inner) }

func (m *wrapper) Store(set tensor.Set, prefix string) kind.Stored {
	var values []float64
	for _, c := range m.columns {
		values = append(values, c.Centre, c.Scale, c.Low, c.High, c.Bend)
	}
	set[prefix+"columns"] = tensor.Tensor{Shape: []int{len(m.columns), 5}, Values: values}
	return kind.Describe(Type, nil, set, prefix, m.inner)
}

// Restore is the kind.Restore of Type.
func Restore(_ json.RawMessage, parts []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	if len(parts) != 1 {
		return nil, errors.New("scaled columns need one map inside them")
	}
	_, size := parts[0].Dims()
	stored, err := set.Get(prefix+"columns", size, 5)
	if err != nil {
		return nil, err
	}
	var columns []Column
	for v := range slices.Chunk(stored.Values, 5) {
		c := Column{Centre: v[0], Scale: v[1], Low: v[2], High: v[3], Bend: v[4]}
		if c.Scale < 0 || c.Bend < 0 || c.Bend > c.High/2-c.Low/2 || c.Low > c.High {
			return nil, fmt.Errorf("column %d has an impossible scale or bounds", len(columns))
		}
		columns = append(columns, c)
	}
	return Wrap(parts[0], columns), nil
}
