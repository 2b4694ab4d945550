package sdk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/airfoil"
	"github.com/latentopt/latentopt/solver"
)

// Limits are geometric constraints on airfoils. They cost no run, and hold in
// every design offered. Lengths are in chords, as package airfoil measures them. Zero is no limit.
type Limits struct {
	Thickness      float64   `json:"thickness,omitempty" option:"thickness" min:"0" max:"1" help:"exact thickness, in chords"`
	MinThickness   float64   `json:"min_thickness,omitempty" option:"min_thickness" min:"0" max:"1" help:"least thickness, in chords"`
	MaxThickness   float64   `json:"max_thickness,omitempty" option:"max_thickness" min:"0" max:"1" help:"greatest thickness, in chords"`
	MinThicknessAt []float64 `json:"min_thickness_at,omitempty" option:"min_thickness_at" min:"0" max:"1" help:"pairs of a station x/c and the least thickness there, as for a spar"`
	MaxThicknessAt []float64 `json:"max_thickness_at,omitempty" option:"max_thickness_at" min:"0" max:"1" help:"pairs of a station x/c and the greatest thickness there"`
	MinArea        float64   `json:"min_area,omitempty" option:"min_area" min:"0" max:"1" help:"least area of the section, in chords squared"`
	MaxArea        float64   `json:"max_area,omitempty" option:"max_area" min:"0" max:"1" help:"greatest area of the section, in chords squared"`
}

// The senses of a limit.
const (
	atLeast = -1.0
	exactly = 0.0
	atMost  = 1.0
)

const (
	maxLimitStations = 200
	// startAllowance is how far a start may miss a limit and still count as meeting
	// it, so that "as thick as my design" does not move that design by a rounding error.
	startAllowance = 1e-7
)

// limit bounds one measure of a design.
type limit struct {
	name    string
	measure func(design []float64) float64
	sense   float64
	bound   float64
	give    float64 // how far the bound yields to the start
}

// excess is positive where an inequality is broken, and 0 where an equality holds.
func (l limit) excess(design []float64) float64 {
	return math.Copysign(1, l.sense) * (l.measure(design) - l.bound)
}

// list returns the limits that are set, equalities first. A least and a greatest value that are the same make one equality.
func (l Limits) list() ([]limit, error) {
	var list []limit
	add := func(prefix, quantity string, measure func([]float64, airfoil.Contour) float64, sense, bound float64) {
		name := fmt.Sprint(quantity, " = ", bound)
		if i := slices.IndexFunc(list, func(l limit) bool { return l.name == "min_"+name }); i >= 0 && sense == atMost {
			list[i].name, list[i].sense = name, exactly
		} else if bound > 0 {
			measureOnly := func(design []float64) float64 { return measure(nil, design) }
			list = append(list, limit{prefix + name, measureOnly, sense, bound, startAllowance})
		}
	}
	add("", "thickness", airfoil.Thickness, exactly, l.Thickness)
	for _, side := range []struct {
		prefix                 string
		sense, thickness, area float64
		pairs                  []float64
	}{{"min_", atLeast, l.MinThickness, l.MinArea, l.MinThicknessAt}, {"max_", atMost, l.MaxThickness, l.MaxArea, l.MaxThicknessAt}} {
		if side.thickness != l.Thickness {
			add(side.prefix, "thickness", airfoil.Thickness, side.sense, side.thickness)
		}
		add(side.prefix, "area", airfoil.Area, side.sense, side.area)
		if n := len(side.pairs); n%2 != 0 || n > 2*maxLimitStations {
			return nil, fmt.Errorf("option %sthickness_at: want up to %d pairs of a station and a thickness, got %d numbers", side.prefix, maxLimitStations, n)
		}
		for pair := range slices.Chunk(side.pairs, 2) {
			at := func(gradient []float64, c airfoil.Contour) float64 { return airfoil.ThicknessAt(gradient, c, pair[0]) }
			add(side.prefix, fmt.Sprint("thickness_at ", pair[0]), at, side.sense, pair[1])
		}
	}
	slices.SortStableFunc(list, func(a, b limit) int { return cmp.Compare(math.Abs(a.sense), math.Abs(b.sense)) })
	return list, nil
}

// addLimits gives a space the user's limits, and those that keep the model's designs valid.
func (m *Model) addLimits(space *solver.Space, limits Limits) error {
	list, err := limits.list()
	if err != nil {
		return err
	}
	if shape := m.info.Shape; len(list) > 0 && (len(shape) != 2 || shape[1] != 2 || shape[0] < airfoil.MinPoints) {
		return fmt.Errorf("the limit %s needs a model of airfoils, and this one has designs of shape %v", list[0].name, shape)
	}
	if list = append(list, m.validity()...); len(list) == 0 {
		return nil
	}
	if space.Start != nil {
		design := make([]float64, m.Size())
		m.decodeOne(design, space.Start)
		for i, l := range list {
			if excess := l.excess(design); math.Abs(excess) <= l.give && (excess > 0 || l.sense == exactly) {
				list[i].bound = l.measure(design)
			}
		}
	}
	for _, l := range list {
		if space.LimitNames = append(space.LimitNames, l.name); l.sense == exactly {
			space.Equalities++
		}
	}
	space.Limits = func(dst, z []float64) { m.excesses(dst, z, list) }
	return nil
}

// excesses sets dst to the excess of each limit, at one point of z after another.
func (m *Model) excesses(dst, z []float64, list []limit) {
	const block = 48 // designs that stay in cache while they are measured
	d := m.LatentDim()
	for points := range slices.Chunk(z, block*d) {
		designs := m.scratch.Get(len(points)/d, m.Size())
		m.manifold.Decode(*designs, simd.View(designs.Rows, d, points))
		for i := range designs.Rows {
			for j, l := range list {
				dst[j] = l.excess(designs.Row(i))
			}
			dst = dst[len(list):]
		}
		m.scratch.Put(designs)
	}
}
