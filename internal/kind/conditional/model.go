// Package conditional makes a conditional model of any other. A local
// regression predicts the latent point from a design's conditions, and the
// model given some conditions is the part of the manifold round that
// prediction which the regression's held-out errors span.
package conditional

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/atlas"
	"github.com/latentopt/latentopt/internal/kind/columns"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/seam"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// Type names a conditional model in a checkpoint.
const Type = "conditional"

// MaxConditions is the most conditions that a design may have.
const MaxConditions = 24

// Range is the span of one condition in training.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	Log  bool    `json:"log,omitempty"`
}

// place scales the range to run from 0 to 1. A trend is followed a little way beyond it, and no further.
func (r Range) place(c float64) float64 {
	const beyond = 0.15
	if r.Log {
		c, r.Low, r.High = math.Log(max(c, 0)), math.Log(r.Low), math.Log(r.High)
	}
	width := r.High/2 - r.Low/2
	if width == 0 {
		return 0
	}
	return min(max((c/2-r.Low/2)/width, -beyond), 1+beyond)
}

type base = kind.Map

// Model decodes as its base does, and also predicts.
type Model struct {
	base
	sites
	ranges []Range
	by     smoother
	reach  kind.Matrix // the orthogonal half-edges of the region round a prediction
}

// Of returns the conditional model that m is, or nil.
func Of(m kind.Map) *Model {
	if section, ok := m.(modelSection); ok {
		return section.Model
	}
	model, _ := m.(*Model)
	return model
}

// modelSection is a Model of airfoils.
type modelSection struct{ *Model }

func (m *Model) wrapped() kind.Map {
	if _, ok := m.base.(kind.Section); ok {
		return modelSection{m}
	}
	return m
}

func (m modelSection) Draw(stations []kind.Station, gap float64) kind.Section {
	drawn := *m.Model
	drawn.base = m.base.(kind.Section).Draw(stations, gap)
	return modelSection{&drawn}
}

// Scales returns those of the base.
func (m *Model) Scales() []float64 { return kind.Scales(m.base) }

// Charts returns the count of the base's.
func (m *Model) Charts() int { return kind.Charts(m.base) }

// Ranges returns the span of each condition in training.
func (m *Model) Ranges() []Range { return m.ranges }

func (m *Model) place(conditions []float64) []float64 {
	place := make([]float64, len(conditions))
	for j, c := range conditions {
		place[j] = m.ranges[j].place(c)
	}
	return place
}

// Predict sets z to the latent point that best suits the conditions.
func (m *Model) Predict(z, conditions []float64) {
	place := m.place(conditions)
	m.predict(z, place, m.likely(place, m.by.Metric)[0])
}

// predict sets z to the prediction within a chart, and returns the chart's part of the box.
func (m *Model) predict(z, place []float64, chart int) []columns.Column {
	m.estimate(z, place, m.by, func(site int) bool { return m.charts[site] == chart })
	box := slices.Repeat([]columns.Column{{Scale: 1, High: 1, Bend: leastReach / 2}}, len(z))
	box[0].Low, box[0].High = seam.Span(chart, m.Charts())
	for j, side := range box {
		z[j] = min(max(z[j], side.Low), side.High)
	}
	return box
}

// Given returns the map onto the designs that suit the conditions. Near a jump
// between an atlas's charts it has a chart for each side, the likelier first.
func (m *Model) Given(conditions []float64) kind.Map {
	place, d := m.place(conditions), m.reach.Rows
	edges := simd.New[float64](d, d)
	simd.Affine(edges.Data, 2, m.reach.Data, 0)
	var regions []kind.Map
	for _, chart := range m.likely(place, m.by.Metric) {
		corner := make([]float64, d)
		box := m.predict(corner, place, chart)
		for j, side := range box {
			corner[j] = side.Standard(corner[j])
		}
		for j := range d {
			simd.Axpy(corner, -1, m.reach.Row(j))
		}
		regions = append(regions, columns.Wrap(spectral.Linear(corner, edges, nil), box))
	}
	return narrow(m.base, atlas.Join(regions))
}

type params struct {
	Ranges   []Range  `json:"ranges"`
	Smoother smoother `json:"smoother"`
}

// Store describes the regression, with the base as its part.
func (m *Model) Store(set tensor.Set, prefix string) kind.Stored {
	kind.Put(set, prefix+"places", m.places)
	kind.Put(set, prefix+"centres", m.centres)
	kind.Put(set, prefix+"reach", m.reach)
	kind.Put(set, prefix+"shares", simd.View(1, len(m.shares), m.shares))
	kind.Put(set, prefix+"lengths", simd.View(1, len(m.lengths), m.lengths))
	return kind.Describe(Type, params{m.ranges, m.by}, set, prefix, m.base)
}

// Restore is the kind.Restore of Type.
func Restore(text json.RawMessage, parts []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	var p params
	if err := json.Unmarshal(text, &p); err != nil {
		return nil, err
	}
	if len(parts) != 1 || !p.valid() {
		return nil, errors.New("the regression of a conditional model is impossible")
	}
	m := &Model{base: parts[0], ranges: p.Ranges, by: p.Smoother}
	d, _ := m.Dims()
	var errs []error
	get := func(name string, rows, cols int) kind.Matrix {
		matrix, err := kind.Get(set, prefix+name, rows, cols)
		errs = append(errs, err)
		return matrix
	}
	m.places = get("places", -1, len(p.Ranges))
	m.centres, m.shares = get("centres", m.places.Rows, d), get("shares", 1, m.places.Rows).Data
	m.reach, m.lengths = get("reach", d, d), get("lengths", 1, d).Data
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if !within(m.shares, 1e-12, 1) || !within(m.places.Data, -1, 2) || !within(m.centres.Data, -1, 2) || !within(m.reach.Data, -1e3, 1e3) {
		return nil, errors.New("the sites of a conditional model are out of range")
	}
	for i := range m.centres.Rows {
		m.charts = append(m.charts, seam.Chart(m.centres.At(i, 0), m.Charts()))
	}
	return m.wrapped(), nil
}

func within(values []float64, low, high float64) bool {
	return slices.Min(values) >= low && slices.Max(values) <= high
}

func (p params) valid() bool {
	s := p.Smoother
	return len(p.Ranges) >= 1 && len(p.Ranges) <= MaxConditions && len(s.Metric) == len(p.Ranges) &&
		!slices.ContainsFunc(p.Ranges, func(r Range) bool { return r.Low > r.High || r.Log && r.Low <= 0 }) &&
		within(s.Metric, 1e-9, 1e9) && s.Ridge > 0 && s.Neighbours >= 1 && s.Neighbours <= mostNeighbours &&
		s.Degree >= 0 && s.Degree <= 2 && s.terms() <= mostTerms
}
