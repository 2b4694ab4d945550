package airfoil

import (
	"errors"
	"math"
	"math/cmplx"
	"slices"
)

// seligOrder makes the points run counterclockwise from the tail, with the nose
// to the left. It says whether it had to mirror them for that.
func seligOrder(p []complex128) (ordered []complex128, mirrored bool, err error) {
	p = joined(p)
	front := p[farthest(p, p[0])]
	back := p[farthest(p, front)]
	if real(front) > real(back) {
		front, back = back, front
	}
	if !(length(p[0]-p[len(p)-1]) < length(back-front)/2) {
		return nil, false, errors.New("the points do not come back to their start: this is one surface alone, or the rest is missing")
	}
	// In this frame the section reaches from 0 to 1.
	turn := 1 / (back - front)
	local := func(q complex128) complex128 { return (q - front) * turn }
	start := real(local((p[0] + p[len(p)-1]) / 2))
	if start < 0.75 && width(p, local, 0.05) < 0.6*width(p, local, 0.95) {
		mirrored, start = true, 1-start
		for i := range p {
			p[i] = -cmplx.Conj(p[i])
		}
		front, back = -cmplx.Conj(back), -cmplx.Conj(front)
	}
	if start < 0.75 {
		if length(p[0]-p[len(p)-1]) < 1e-9*length(back-front) {
			p = p[:len(p)-1]
		}
		tail := farthest(p, front)
		p = slices.Concat(p[tail:], p[:tail+1])
	}
	if Area(nil, contour(p)) < 0 {
		slices.Reverse(p)
	}
	return withoutBase(p, back-front), mirrored, nil
}

// joined makes one path of two surfaces that are listed in the same direction,
// as in Lednicer's format. They show by a jump from the end of one back to near its start.
func joined(p []complex128) []complex128 {
	second, jump := 0, 0.0
	for i := 1; i < len(p); i++ {
		if step := length(p[i] - p[i-1]); step > jump {
			second, jump = i, step
		}
	}
	if second < 2 || len(p)-second < 2 || length(p[second]-p[0]) > jump/3 || length(p[second-1]-p[len(p)-1]) > jump/2 {
		return p
	}
	slices.Reverse(p[:second])
	if length(p[second]-p[second-1]) < 1e-9*jump {
		return slices.Delete(p, second, second+1)
	}
	return p
}

// width returns the thickness of the closed polygon at x, in the given frame.
func width(p []complex128, local func(complex128) complex128, x float64) float64 {
	sum, a := 0.0, local(p[len(p)-1])
	for _, q := range p {
		b := local(q)
		if (real(a) < x) != (real(b) < x) {
			sum += (imag(a)*(real(b)-x) + imag(b)*(x-real(a))) / math.Abs(real(b)-real(a))
		}
		a = b
	}
	return math.Abs(sum)
}

// withoutBase drops the points that close a blunt tail: a straight line across
// the chord, from a corner to a corner. A rounded tail is no base.
func withoutBase(p []complex128, chord complex128) []complex128 {
	path := 0.0
	corner := func(end, way int) int {
		i := end
		for range len(p)/2 - 1 {
			step := p[i+way] - p[i]
			if math.Abs(dot(step, chord)) > math.Abs(cross(step, chord))/2 {
				if before := p[i] - p[max(min(i-way, len(p)-1), 0)]; dot(before, step) > 0.7*length(before)*length(step) {
					path = math.Inf(1)
				}
				break
			}
			i, path = i+way, path+length(step)
		}
		return i
	}
	first, last := corner(0, 1), corner(len(p)-1, -1)
	if path+length(p[0]-p[len(p)-1]) > 1.01*length(p[first]-p[last]) {
		return p
	}
	return p[first : last+1]
}
