package sdk

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/seam"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// around is the map
//
//	x(u) = design + base(origin + width (u - start)) - base(origin)
//
// whose unit box is a window on that of the base. Every step is exact at u = start.
type around struct {
	aroundParams
	base         kind.Map
	design, rest []float64 // rest is base(origin)
	start, width []float64
	scratch      kind.Scratch
}

type aroundParams struct {
	Origin []float64 `json:"origin"`
	Radius float64   `json:"radius,omitempty"`
	// Normal, for a base that is a kind.Section, is the direction and the size in the design's frame of one chord of height.
	Normal []float64 `json:"normal,omitempty"`
}

func newAround(base kind.Map, design []float64, params aroundParams) *around {
	a := &around{aroundParams: params, base: base, design: design, rest: make([]float64, len(design))}
	base.Decode(simd.View(1, len(design), a.rest), kind.AsRow(a.Origin))
	for i, z := range a.Origin {
		low, high := 0.0, 1.0
		if a.Radius > 0 {
			if charts := kind.Charts(base); i == 0 { // stay on the design's chart
				low, high = seam.Span(seam.Chart(z, charts), charts)
				low, high = min(z, low), max(z, high)
			}
			low, high = max(low, z-a.Radius), min(high, z+a.Radius)
		}
		width := max(high-low, 1e-300)
		a.start, a.width = append(a.start, (z-low)/width), append(a.width, width)
	}
	return a
}

func (a *around) Dims() (latent, size int) { return a.base.Dims() }
func (a *around) Start() []float64         { return a.start }
func (a *around) Scales() []float64        { return kind.Scales(a.base) }
func (a *around) Guess(z, _ []float64)     { copy(z, a.start) }

func (a *around) Charts() int {
	if a.Radius > 0 {
		return 1
	}
	return kind.Charts(a.base)
}

func (a *around) inBase(z, u []float64) {
	for i, v := range u {
		z[i] = a.Origin[i] + a.width[i]*(v-a.start[i])
	}
}

func (a *around) Decode(x, u kind.Matrix) {
	z := a.scratch.Get(u.Rows, u.Cols)
	for i := range u.Rows {
		a.inBase(z.Row(i), u.Row(i))
	}
	a.base.Decode(x, *z)
	a.scratch.Put(z)
	for i := range x.Rows {
		simd.Axpy(x.Row(i), -1, a.rest)
		a.turn(x.Row(i))
		simd.Axpy(x.Row(i), 1, a.design)
	}
}

func (a *around) Push(dx kind.Matrix, u []float64, du kind.Matrix) {
	rows := a.scratch.Get(du.Rows+1, len(u))
	z, dz := rows.Row(du.Rows), rows.Band(0, du.Rows)
	a.inBase(z, u)
	for i := range du.Rows {
		simd.Prod(dz.Row(i), du.Row(i), a.width)
	}
	a.base.Push(dx, z, dz)
	a.scratch.Put(rows)
	for i := range dx.Rows {
		a.turn(dx.Row(i))
	}
}

func (a *around) Pull(du, u, dx []float64) {
	held := a.scratch.Get(1, len(u)+len(dx))
	defer a.scratch.Put(held)
	z, turned := held.Data[:len(u)], held.Data[len(u):]
	a.inBase(z, u)
	copy(turned, dx)
	for i := 1; a.Normal != nil && i < len(dx); i += 2 { // the transpose of turn
		turned[i-1], turned[i] = 0, a.Normal[0]*dx[i-1]+a.Normal[1]*dx[i]
	}
	a.base.Pull(du, z, turned)
	simd.Prod(du, du, a.width)
}

// turn takes a displacement of the base into the design's frame.
func (a *around) turn(xy []float64) {
	if a.Normal == nil {
		return
	}
	nx, ny := a.Normal[0], a.Normal[1]
	for i := 1; i < len(xy); i += 2 {
		xy[i-1], xy[i] = nx*xy[i], ny*xy[i]
	}
}

func (a *around) Store(set tensor.Set, prefix string) kind.Stored {
	set[prefix+"design"] = tensor.Of(a.design, len(a.design))
	return kind.Describe("around", a.aroundParams, set, prefix, a.base)
}

func restoreAround(text json.RawMessage, parts []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	var params aroundParams
	if err := json.Unmarshal(text, &params); err != nil {
		return nil, err
	}
	if len(parts) != 1 {
		return nil, errors.New("a model around a design needs one model inside it")
	}
	latent, size := parts[0].Dims()
	_, section := parts[0].(kind.Section)
	outside := func(v float64) bool { return v < 0 || v > 1 }
	if len(params.Origin) != latent || slices.ContainsFunc(params.Origin, outside) || outside(params.Radius) ||
		section && len(params.Normal) != 2 || !section && params.Normal != nil {
		return nil, errors.New("the origin, radius or normal of its design does not fit the model inside it")
	}
	design, err := set.Get(prefix+"design", size)
	if err != nil {
		return nil, err
	}
	return newAround(parts[0], design.Values, params), nil
}
