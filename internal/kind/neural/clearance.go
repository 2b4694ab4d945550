package neural

import "github.com/latentopt/latentopt/internal/simd"

// clearance penalizes what makes a contour no airfoil, by the length of each fault:
// a step that turns back in x, and an upper point that is not clear of the lower
// surface. The room asked for opens from the tail as a narrow wedge.
type clearance[T simd.Float] struct {
	centre        []T // the mean contour, which the layer took from each design
	chord, weight T
	xy            []T
}

func (c *clearance[T]) add(b Batch[T]) (value float64) {
	weight := c.weight / T(b.Fake.Rows)
	for i := range b.Fake.Rows {
		c.xy = append(c.xy[:0], c.centre...)
		simd.Axpy(c.xy, 1, b.Fake.Row(i))
		value += float64(weight * c.faults(b.DFake.Row(i), c.xy, weight))
	}
	return value
}

// faults returns the sum of a contour's faults, and adds weight times its gradient to grad.
func (c *clearance[T]) faults(grad, xy []T, weight T) (sum T) {
	const wedgeSlope, wedgeLength, noseLength = 0.04, 0.05, 0.05 // the lengths are in chords
	nose := 0
	for k := 0; k < len(xy); k += 2 {
		if xy[k] < xy[nose] {
			nose = k
		}
	}
	for k := 0; k+2 < len(xy); k += 2 {
		side := T(1)
		if k >= nose {
			side = -1
		}
		if back := side * (xy[k+2] - xy[k]); back > 0 {
			sum, grad[k], grad[k+2] = sum+back, grad[k]-side*weight, grad[k+2]+side*weight
		}
	}
	for k, below := 0, len(xy)-4; k < nose && xy[k] > xy[nose]+noseLength*c.chord; k += 2 {
		for below > nose && xy[below] > xy[k] {
			below -= 2
		}
		run, rise := xy[below+2]-xy[below], xy[below+3]-xy[below+1]
		if run < 1e-4*c.chord {
			continue
		}
		share := (xy[k] - xy[below]) / run
		room := wedgeSlope * min(c.centre[0]-c.centre[k], wedgeLength*c.chord)
		if short := room - (xy[k+1] - xy[below+1] - share*rise); short > 0 {
			sum += short
			for _, end := range []struct {
				at   int
				pull T
			}{{k, -weight}, {below, weight * (1 - share)}, {below + 2, weight * share}} {
				grad[end.at], grad[end.at+1] = grad[end.at]-end.pull*rise/run, grad[end.at+1]+end.pull
			}
		}
	}
	return sum
}
