package airfoil

import (
	"fmt"
	"math"
)

// Ordinates normalizes a contour as [Normalize] does and returns the height of
// each surface at the stations x, which lie from 0 to 1 and are found fastest
// in rising order. The tail gap stays as it is. Where the base of the tail is
// slanted, each surface is stretched to end at x = 1.
func Ordinates(xy, x []float64) (upper, lower []float64, err error) {
	for _, station := range x {
		if !(station >= 0 && station <= 1) {
			return nil, nil, fmt.Errorf("station %v is not between 0 and 1", station)
		}
	}
	s, err := newSection(xy)
	if err != nil {
		return nil, nil, err
	}
	return s.heights(x, 0), s.heights(x, len(s.p)-1), nil
}

// heights returns y at the stations x, on the surface that ends at the given point.
func (s section) heights(x []float64, end int) []float64 {
	first, way := int(math.Floor(s.front))+1, 1
	if end == 0 {
		first, way = int(math.Ceil(s.front))-1, -1
	}
	first = min(max(first, 0), len(s.p)-1)
	y, i := make([]float64, len(x)), first
	for k, station := range x {
		if k > 0 && station < x[k-1] {
			i = first
		}
		target := station * real(s.p[end])
		for i != end && real(s.p[i]) < target {
			i += way
		}
		switch station {
		case 0:
		case 1:
			y[k] = imag(s.p[end])
		default:
			from := float64(i - way)
			if i == first {
				from = s.front
			}
			p, _, _ := s.at(root(from, float64(i), func(u float64) (float64, float64) {
				p, slope, _ := s.at(u)
				return real(p) - target, real(slope)
			}))
			y[k] = imag(p)
		}
	}
	return y
}
