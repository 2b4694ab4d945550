package gp

import (
	"math"
	"slices"
)

// Warp is an increasing map of the outputs onto the whole line, a Box-Cox
// transform mirrored about a pivot. With t = |y - pivot| / scale,
//
//	z = sign(y - pivot) ((1 + t)^power - 1) / power
//
// out to the farthest output that it was fitted to, and straight from there on.
type Warp struct {
	pivot, scale, power float64
	reach               float64 // the farthest t
}

// boxCox returns (exp(power l) - 1) / power, which is l at power 0.
func boxCox(l, power float64) float64 {
	if power == 0 {
		return l
	}
	return math.Expm1(power*l) / power
}

// Apply returns z for y.
func (w Warp) Apply(y float64) float64 {
	t := w.distance(y)
	l := math.Log1p(min(t, w.reach))
	z := boxCox(l, w.power)
	if t > w.reach {
		z += (t - w.reach) * math.Exp((w.power-1)*l)
	}
	return math.Copysign(z, y-w.pivot)
}

// Invert returns y for z.
func (w Warp) Invert(z float64) float64 {
	l, t := math.Log1p(w.reach), math.Abs(z)
	switch edge := boxCox(l, w.power); {
	case t >= edge:
		t = w.reach + (t-edge)*math.Exp((1-w.power)*l)
	case w.power == 0:
		t = math.Expm1(t)
	default:
		t = math.Expm1(math.Log1p(w.power*t) / w.power)
	}
	return w.pivot + math.Copysign(t*w.scale, z)
}

// distance returns t, capped so that no square of a warped value overflows.
func (w Warp) distance(y float64) float64 { return min(math.Abs(y-w.pivot)/w.scale, 1e40) }

// gaps returns the least, the median and the greatest of the distances from the
// pivot that are not zero. They are 1 if there is none.
func gaps(y []float64, pivot float64) (least, median, greatest float64) {
	var all []float64
	for _, v := range y {
		if gap := math.Abs(v - pivot); gap > 1e-300 {
			all = append(all, min(gap, 1e300))
		}
	}
	if len(all) == 0 {
		return 1, 1, 1
	}
	slices.Sort(all)
	return all[0], all[(len(all)-1)/2], all[len(all)-1]
}
