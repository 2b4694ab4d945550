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

const batch = 32

// given is the base on a region of its box. The middle of the region's first chart is the prediction.
type given struct {
	base, region kind.Map
	scratch      *kind.Scratch // a batch of the base's latent points
}

// givenSection is a given model of airfoils.
type givenSection struct{ *given }

func narrow(base, region kind.Map) kind.Map {
	d, _ := base.Dims()
	m := &given{base, region, kind.NewScratch(batch, d)}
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
	points := m.scratch.Get()
	defer m.scratch.Put(points)
	for from := 0; from < z.Rows; from += batch {
		to := min(from+batch, z.Rows)
		m.region.Decode(points.Band(0, to-from), z.Band(from, to))
		m.base.Decode(x.Band(from, to), points.Band(0, to-from))
	}
}

func (m *given) Push(dx kind.Matrix, z []float64, dz kind.Matrix) {
	points, directions := m.scratch.Get(), m.scratch.Get()
	defer m.scratch.Put(points)
	defer m.scratch.Put(directions)
	copy(directions.Data, z)
	m.region.Decode(points.Band(0, 1), directions.Band(0, 1))
	for from := 0; from < dz.Rows; from += batch {
		to := min(from+batch, dz.Rows)
		m.region.Push(directions.Band(0, to-from), z, dz.Band(from, to))
		m.base.Push(dx.Band(from, to), points.Row(0), directions.Band(0, to-from))
	}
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
