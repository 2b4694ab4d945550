// Package spectral holds the models that come from an eigenproblem: principal
// components, and kernel principal components with a learned inverse map.
package spectral

import (
	"encoding/json"
	"errors"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// LinearType names a linear map in a checkpoint.
const LinearType = "linear"

// linear is x = origin + s axes, where s is z itself or the design of an inner map.
type linear struct {
	origin         []float64 // tiled
	axes           kind.Matrix
	inverseSquares []float64 // of the axes' lengths; 0 for an axis of none
	inner          kind.Map  // or nil
	scratch        kind.Scratch
}

// Linear returns the map x = origin + s axes, whose axes are orthogonal rows. If inner
// is nil, s is the latent point. Otherwise it is inner's design, and the axes have one length.
func Linear(origin []float64, axes kind.Matrix, inner kind.Map) kind.Map {
	m := &linear{origin: linalg.Tile(origin), axes: axes, inverseSquares: make([]float64, axes.Rows), inner: inner}
	for i := range axes.Rows {
		if square := simd.Dot(axes.Row(i), axes.Row(i)); square > 1e-300 {
			m.inverseSquares[i] = 1 / square
		}
	}
	return m
}

func (m *linear) Dims() (latent, size int) {
	latent = m.axes.Rows
	if m.inner != nil {
		latent, _ = m.inner.Dims()
	}
	return latent, m.axes.Cols
}

func (m *linear) Decode(x, z kind.Matrix) {
	if m.inner == nil {
		simd.Mul(x, z, m.axes)
	} else {
		m.spread(x, z, func(s, z kind.Matrix) { m.inner.Decode(s, z) })
	}
	for _, strip := range linalg.Strips(x) {
		simd.Axpy(strip, 1, m.origin[:len(strip)])
	}
}

func (m *linear) Push(dx kind.Matrix, z []float64, dz kind.Matrix) {
	if m.inner != nil {
		m.spread(dx, dz, func(ds, dz kind.Matrix) { m.inner.Push(ds, z, dz) })
		return
	}
	for i := range dz.Rows {
		clear(dx.Row(i))
		for j, step := range dz.Row(i) {
			if step != 0 { // as all but one are in a Jacobian
				simd.Axpy(dx.Row(i), step, m.axes.Row(j))
			}
		}
	}
}

func (m *linear) Pull(dz, z, dx []float64) {
	if m.inner == nil {
		simd.MulVec(dz, m.axes, dx)
		return
	}
	ds := m.scratch.Get(1, m.axes.Rows)
	defer m.scratch.Put(ds)
	simd.MulVec(ds.Data, m.axes, dx)
	m.inner.Pull(dz, z, ds.Data)
}

// spread sets out = s axes, where the function makes s of in.
func (m *linear) spread(out, in kind.Matrix, inner func(s, in kind.Matrix)) {
	held := m.scratch.Get(min(in.Rows, kind.Batch), m.axes.Rows)
	defer m.scratch.Put(held)
	for from := 0; from < in.Rows; from += kind.Batch {
		to := min(from+kind.Batch, in.Rows)
		s := held.Band(0, to-from)
		inner(s, in.Band(from, to))
		simd.Mul(out.Band(from, to), s, m.axes)
	}
}

// Guess projects x on the axes. They are orthogonal, so each variable is then clamped on its own, or
// the search goes on in the inner map's shorter designs.
func (m *linear) Guess(z, x []float64) {
	held := m.scratch.Get(1, len(x)+m.axes.Rows)
	defer m.scratch.Put(held)
	offset, s := held.Data[:len(x)], held.Data[len(x):]
	simd.Combine(offset, 1, x, -1, m.origin, 0)
	simd.MulVec(s, m.axes, offset)
	simd.Prod(s, s, m.inverseSquares)
	if m.inner != nil {
		kind.Nearest(m.inner, z, s)
		return
	}
	for i, v := range s {
		z[i] = min(max(v, 0), 1)
	}
}

func (m *linear) GuessesNearest() bool { return true }

func (m *linear) Store(set tensor.Set, prefix string) kind.Stored {
	set[prefix+"origin"] = tensor.Tensor{Shape: []int{m.axes.Cols}, Values: m.origin[:m.axes.Cols]}
	kind.Put(set, prefix+"axes", m.axes)
	if m.inner == nil {
		return kind.Describe(LinearType, nil, set, prefix)
	}
	return kind.Describe(LinearType, nil, set, prefix, m.inner)
}

// RestoreLinear is the kind.Restore of LinearType.
func RestoreLinear(_ json.RawMessage, parts []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	var inner kind.Map
	count := -1
	switch len(parts) {
	case 0:
	case 1:
		inner = parts[0]
		_, count = inner.Dims()
	default:
		return nil, errors.New("a linear map holds at most one other map")
	}
	axes, err := kind.Get(set, prefix+"axes", count, -1)
	if err != nil {
		return nil, err
	}
	origin, err := set.Get(prefix+"origin", axes.Cols)
	if err != nil {
		return nil, err
	}
	return Linear(origin.Values, axes, inner), nil
}
