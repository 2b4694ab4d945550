// Package atlas models a manifold in pieces, with a chart for each. The charts
// lie side by side along the first latent variable.
package atlas

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/seam"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// Type names an atlas in a checkpoint.
const Type = "atlas"

const (
	mostRows = 1500 // that are searched for pieces
	mostAxes = 64   // along which distances are measured
)

// Train finds the pieces of the rows, and fits a chart to each. A count of 0 leaves the count of pieces to the data.
func Train(ctx context.Context, job kind.Job, count int, chart func(context.Context, kind.Job) (kind.Map, error)) (kind.Map, error) {
	sample := kind.Sample(job.Rows.Rows, mostRows)
	components, err := spectral.Reduce(kind.Pick(job.Rows, sample), mostAxes, job.Threads)
	if err != nil {
		return nil, err
	}
	pieces := cloud.Pieces(components.Scores, count)
	charts := make([]kind.Map, slices.Max(pieces)+1)
	job.Chose("charts", float64(len(charts)))
	for i := range charts {
		var rows []int
		for k, piece := range pieces {
			if piece == i {
				rows = append(rows, sample[k])
			}
		}
		part := job.On(rows)
		part.Progress = func(done, total int) { job.Progress(i*total+done, len(charts)*total) }
		if charts[i], err = chart(ctx, part); err != nil {
			return nil, err
		}
	}
	return Join(charts), nil
}

// atlas gives chart i of k the interval from i/k to (i+1)/k of the first variable.
type atlas struct {
	charts  []kind.Map
	scratch kind.Scratch
}

// Join returns the atlas of charts that have the same dimensions. One chart is its own atlas.
func Join(charts []kind.Map) kind.Map {
	if len(charts) == 1 {
		return charts[0]
	}
	return &atlas{charts: charts}
}

// locate sets local to z in its chart's variables, and returns the chart.
func (m *atlas) locate(local, z []float64) kind.Map {
	i := seam.Chart(z[0], len(m.charts))
	copy(local, z)
	local[0] = z[0]*float64(len(m.charts)) - float64(i)
	return m.charts[i]
}

func (m *atlas) Dims() (latent, size int) { return m.charts[0].Dims() }

func (m *atlas) Charts() int { return len(m.charts) }

func (m *atlas) Scales() []float64 { return kind.Scales(m.charts[0]) }

// Decode gathers the points of each chart into batches, which share a pass over its weights.
func (m *atlas) Decode(x, z kind.Matrix) {
	var waiting [cloud.MaxPieces][kind.Batch]int32
	var counts [cloud.MaxPieces]int
	for i := range z.Rows {
		c := seam.Chart(z.Data[i*z.Cols], len(m.charts))
		waiting[c][counts[c]] = int32(i)
		if counts[c]++; counts[c] == kind.Batch {
			m.decodeRows(x, z, waiting[c][:])
			counts[c] = 0
		}
	}
	for c, count := range counts {
		if count > 0 {
			m.decodeRows(x, z, waiting[c][:count])
		}
	}
}

// decodeRows decodes some rows of z that lie in one chart.
func (m *atlas) decodeRows(x, z kind.Matrix, rows []int32) {
	points, designs := m.scratch.Get(len(rows), z.Cols), m.scratch.Get(len(rows), x.Cols)
	var chart kind.Map
	for k, row := range rows {
		chart = m.locate(points.Data[k*z.Cols:][:z.Cols], z.Data[int(row)*z.Cols:][:z.Cols])
	}
	chart.Decode(*designs, *points)
	for k, row := range rows {
		copy(x.Data[int(row)*x.Cols:], designs.Data[k*x.Cols:][:x.Cols])
	}
	m.scratch.Put(designs)
	m.scratch.Put(points)
}

func (m *atlas) Push(dx kind.Matrix, z []float64, dz kind.Matrix) {
	held := m.scratch.Get(dz.Rows+1, len(z))
	defer m.scratch.Put(held)
	local, directions := held.Row(dz.Rows), held.Band(0, dz.Rows)
	simd.Copy(directions, dz)
	for i := range dz.Rows {
		directions.Row(i)[0] *= float64(len(m.charts))
	}
	m.locate(local, z).Push(dx, local, directions)
}

func (m *atlas) Pull(dz, z, dx []float64) {
	local := m.scratch.Get(1, len(z))
	defer m.scratch.Put(local)
	m.locate(local.Data, z).Pull(dz, local.Data, dx)
	dz[0] *= float64(len(m.charts))
}

func (m *atlas) Guess(z, x []float64) {
	local, least := make([]float64, len(z)), math.Inf(1)
	for i, chart := range m.charts {
		if cost := kind.Nearest(chart, local, x); i == 0 || cost < least {
			least = cost
			copy(z, local)
			low, high := seam.Span(i, len(m.charts))
			simd.Affine(z[:1], high-low, z[:1], low)
		}
	}
}

// GuessesNearest holds since Guess has searched each chart.
func (m *atlas) GuessesNearest() bool { return true }

func (m *atlas) Store(set tensor.Set, prefix string) kind.Stored {
	return kind.Describe(Type, nil, set, prefix, m.charts...)
}

// Restore is the kind.Restore of Type.
func Restore(_ json.RawMessage, parts []kind.Map, _ tensor.Set, _ string) (kind.Map, error) {
	if len(parts) < 2 || len(parts) > cloud.MaxPieces {
		return nil, errors.New("an atlas has an impossible count of charts")
	}
	latent, size := parts[0].Dims()
	for _, chart := range parts {
		if l, s := chart.Dims(); l != latent || s != size {
			return nil, errors.New("the charts of an atlas differ in size")
		}
	}
	return Join(parts), nil
}
