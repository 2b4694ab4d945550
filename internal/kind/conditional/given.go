package conditional

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/tensor"
)

// GivenType names, in a checkpoint, a model that is narrowed to some conditions.
const GivenType = "given"

// given is the base on a region of its box. The middle of the region's first chart is the prediction.
type given struct {
	base, region kind.Map
	scratch      kind.Scratch
}

// givenSection is a given model of airfoils.
type givenSection struct{ *given }

func narrow(base, region kind.Map) kind.Map {
	m := &given{base: base, region: region}
	if _, ok := base.(kind.Section); ok {
		return givenSection{m}
	}
	return m
}

func (m givenSection) Draw(stations []kind.Station, gap float64) kind.Section {
	return narrow(m.base.(kind.Section).Draw(stations, gap), m.region).(kind.Section)
}

func (m *given) Dims() (latent, size int) { return m.base.Dims() }

func (m *given) Scales() []float64 { return kind.Scales(m.base) }

func (m *given) Charts() int { return kind.Charts(m.region) }

func (m *given) Start() []float64 {
	d, _ := m.Dims()
	z := slices.Repeat([]float64{0.5}, d)
	z[0] /= float64(m.Charts())
	return z
}

func (m *given) Decode(x, z kind.Matrix) {
	points := m.scratch.Get(z.Rows, z.Cols)
	defer m.scratch.Put(points)
	m.region.Decode(*points, z)
	m.base.Decode(x, *points)
}

func (m *given) Push(dx kind.Matrix, z []float64, dz kind.Matrix) {
	held := m.scratch.Get(dz.Rows+1, len(z))
	defer m.scratch.Put(held)
	point, directions := held.Row(dz.Rows), held.Band(0, dz.Rows)
	m.region.Decode(kind.AsRow(point), kind.AsRow(z))
	m.region.Push(directions, z, dz)
	m.base.Push(dx, point, directions)
}

func (m *given) Pull(dz, z, dx []float64) {
	held := m.scratch.Get(2, len(z))
	defer m.scratch.Put(held)
	point, gradient := held.Row(0), held.Row(1)
	m.region.Decode(kind.AsRow(point), kind.AsRow(z))
	m.base.Pull(gradient, point, dx)
	m.region.Pull(dz, z, gradient)
}

func (m *given) Guess(z, x []float64) {
	point := make([]float64, len(z))
	kind.Nearest(m.base, point, x)
	m.region.Guess(z, point)
}

func (m *given) Store(set tensor.Set, prefix string) kind.Stored {
	return kind.Describe(GivenType, nil, set, prefix, m.base, m.region)
}

// RestoreGiven is the kind.Restore of GivenType.
func RestoreGiven(_ json.RawMessage, parts []kind.Map, _ tensor.Set, _ string) (kind.Map, error) {
	if len(parts) == 2 {
		d, _ := parts[0].Dims()
		if latent, size := parts[1].Dims(); latent == d && size == d {
			return narrow(parts[0], parts[1]), nil
		}
	}
	return nil, errors.New("a given model needs a base and a region of its box")
}
