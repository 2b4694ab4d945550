package sdk

import (
	"math"

	"github.com/latentopt/latentopt/internal/kind"
)

// validity returns the limits that a model needs because its own form does not rule out a senseless design.
func (m *Model) validity() []limit {
	a, displaced := m.manifold.(*around)
	var list []limit
	if displaced && len(m.info.Bounds) == 2*m.Size() {
		list = boundLimits(m.info.Bounds, a.design)
	}
	if _, safe := m.manifold.(kind.Section); safe || !m.info.Airfoil {
		return list
	}
	const least = 1e-3
	margin := 0.01 // of the chord at each end, where a free contour's surfaces may overlap by a hair
	if displaced && a.Normal != nil {
		margin = 1e-6
	}
	measure := func(design []float64) float64 { return clearance(design, margin) }
	return append(list, limit{"that the surfaces do not cross", measure, atLeast, least, least + startAllowance})
}

// boundLimits keeps displaced designs within the bounds that the model was trained
// with, or no further out than the user's own. Where there are many columns, each limit takes several.
func boundLimits(bounds, own []float64) []limit {
	const maxLimits = 64
	list := make([]limit, min(len(own), maxLimits))
	for first := range list {
		list[first] = limit{name: "that designs stay within their bounds", sense: atMost, measure: func(design []float64) float64 {
			worst := -1.0
			for j := first; j < len(design); j += maxLimits {
				low, high := min(bounds[2*j], own[j]), max(bounds[2*j+1], own[j])
				if span := min(high-low, 1+math.Abs(own[j])); span > 0 { // a bound may be endless
					worst = max(worst, (low-design[j])/span, (design[j]-high)/span)
				}
			}
			return worst
		}}
	}
	return list
}

// clearance returns the least of thickness / (x (1 - x)) at the points of a
// contour of unit chord, but for a margin at each end. Two polylines cross only
// if a point of one is beyond the other, so it is positive if the surfaces are apart.
func clearance(c []float64, margin float64) float64 {
	nose := 0
	for i := 2; i < len(c); i += 2 {
		if c[i] < c[nose] {
			nose = i
		}
	}
	least := 1.0
	for _, way := range []int{-2, 2} { // along the upper surface, then the lower
		other := nose - way
		for i := nose + way; i >= 0 && i < len(c); i += way {
			x := c[i]
			for other >= 0 && other < len(c) && c[other] < x {
				other -= way
			}
			if other < 0 || other >= len(c) {
				break
			}
			if before := other + way; x > margin && x < 1-margin && c[other] > c[before] {
				y := c[other+1] + (c[before+1]-c[other+1])*(c[other]-x)/(c[other]-c[before])
				least = min(least, (y-c[i+1])*float64(way/2)/(x*(1-x)))
			}
		}
	}
	return least
}
