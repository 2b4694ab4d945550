package airfoil

import "math"

// spline is a piecewise cubic curve through points. Its parameter is i at point
// i, and each piece is given by its ends and its derivatives there.
type spline struct {
	p             []complex128
	leave, arrive []complex128 // of the piece from each point to the next
}

// newSpline fits the not-a-knot spline in chord length. Such a spline swings
// wide where a sharp turn meets a long step, so there the curve is given a
// corner and each side a spline of its own.
func newSpline(p []complex128) spline {
	nose := p[farthest(p, p[0])]
	size := length(nose - p[0])
	p = thinned(p, size)
	n := len(p) - 1
	h, way := make([]float64, n), make([]complex128, n)
	for i := range h {
		h[i] = length(p[i+1] - p[i])
		way[i] = scaled(p[i+1]-p[i], 1/h[i])
	}
	s := spline{p, make([]complex128, n), make([]complex128, n)}
	corner, t, work := make([]bool, n+1), make([]complex128, n+1), make([]float64, n+1)
	corner[0], corner[n] = true, true
	for pass, again := 0, true; again; pass++ {
		for from, to := 0, 1; to <= n; to++ {
			if corner[to] {
				tangents(t[from:to+1], h[from:to], way[from:to], work)
				copy(s.leave[from:to], t[from:])
				copy(s.arrive[from:to], t[from+1:])
				from = to
			}
		}
		swing := s.swings(work, h, way, corner)
		for i := range swing {
			if swing[i] > 0 && length(p[i]-nose) < noseReach*size {
				swing[i] *= mostSwing / mostNoseSwing
			}
		}
		again = false
		for i := 1; i < n; i++ {
			// A swing dies away along the spline, so at first only its source is blamed.
			source := swing[i] >= swing[i-1] && swing[i] >= swing[i+1]
			if !corner[i] && (pass > 30 || swing[i] > mostSwing*size && (source || pass > 10)) {
				corner[i], again = true, true
			}
		}
	}
	for i := range h {
		s.leave[i], s.arrive[i] = scaled(s.leave[i], h[i]), scaled(s.arrive[i], h[i])
	}
	return s
}

// thinned copies the points but for those so close to the one before that the
// direction between them is only rounding.
func thinned(p []complex128, size float64) []complex128 {
	kept := append(make([]complex128, 0, len(p)), p[0])
	for i := 1; i < len(p); i++ {
		last := len(kept) - 1
		around := 0.008 * size
		if last > 0 {
			around = min(around, length(kept[last]-kept[last-1]))
		}
		if i+1 < len(p) {
			around = min(around, length(p[i+1]-p[i]))
		}
		if step := length(p[i] - kept[last]); step > around/8 && step > 0 {
			kept = append(kept, p[i])
		} else if i+1 == len(p) {
			kept[last] = p[i]
		}
	}
	return kept
}

// tangents solves for the derivatives t at the points, given the steps' lengths
// h and unit directions w, by Thomas's algorithm on
//
//	hᵢ tᵢ₋₁ + 2 (hᵢ₋₁ + hᵢ) tᵢ + hᵢ₋₁ tᵢ₊₁ = 3 (hᵢ wᵢ₋₁ + hᵢ₋₁ wᵢ).
func tangents(t []complex128, h []float64, w []complex128, above []float64) {
	n := len(h)
	if n < 3 { // a line or a parabola
		bend := scaled(w[n-1]-w[0], 1/(h[0]+h[n-1]))
		t[1] = w[0] + scaled(bend, h[0])
		t[0], t[n] = w[0]-scaled(bend, h[0]), w[n-1]+scaled(bend, h[n-1])
		return
	}
	end := func(h0, h1 float64, w0, w1 complex128) complex128 {
		return scaled(scaled(w0, (3*h0+2*h1)*h1)+scaled(w1, h0*h0), 1/(h0+h1))
	}
	t[0], above[0] = scaled(end(h[0], h[1], w[0], w[1]), 1/h[1]), (h[0]+h[1])/h[1]
	for i := 1; i < n; i++ {
		pivot := 1 / (2*(h[i-1]+h[i]) - h[i]*above[i-1])
		t[i] = scaled(scaled(w[i-1], 3*h[i])+scaled(w[i], 3*h[i-1])-scaled(t[i-1], h[i]), pivot)
		above[i] = h[i-1] * pivot
	}
	below := h[n-1] + h[n-2]
	t[n] = scaled(end(h[n-1], h[n-2], w[n-1], w[n-2])-scaled(t[n-1], below), 1/(h[n-2]-below*above[n-1]))
	for i := n - 1; i >= 0; i-- {
		t[i] -= scaled(t[i+1], above[i])
	}
}

// How far, in chords, a piece may bulge beyond what its points suggest. A nose
// is round however few points a printed table gives it, so there it is more.
const (
	mostSwing     = 5e-4
	mostNoseSwing = 3e-3
	noseReach     = 0.06
)

// swings returns for each point how far the tangent there throws a piece beyond
// what the points suggest. A piece of length h whose tangent is off its chord by
// the angle α bulges by 4hα/27. On a smooth curve α is about half the turn of the
// polygon at the piece's other end; four times that turn is allowed.
func (s spline) swings(swing, h []float64, way []complex128, corner []bool) []float64 {
	clear(swing)
	turn := func(i int) float64 { return length(way[i] - way[i-1]) }
	for i := 1; i < len(h); i++ {
		if corner[i] {
			continue
		}
		for _, side := range [2]struct{ piece, other, far int }{{i - 1, i, i - 1}, {i, i - 1, i + 1}} {
			// A short step beside a long one says little of the long one's bend.
			off, allowed := length(s.leave[i]-way[side.piece]), 0.0
			if corner[side.far] { // it has no turn to go by, and its own tangent follows from this one
				off = max(length(s.leave[side.piece]-way[side.piece]), length(s.arrive[side.piece]-way[side.piece]))
				allowed = 2 * turn(i) * min(1, 2*h[side.other]/h[side.piece])
			} else {
				allowed = 4 * turn(side.far) * min(1, 4*h[2*side.piece-side.other]/h[side.piece])
			}
			swing[i] = max(swing[i], 4./27*h[side.piece]*(off-min(allowed, 1.5)))
		}
	}
	return swing
}

// move takes each point p of the curve to (p - origin) turn.
func (s spline) move(origin, turn complex128) {
	for i := range s.p {
		s.p[i] = (s.p[i] - origin) * turn
	}
	for i := range s.leave {
		s.leave[i] *= turn
		s.arrive[i] *= turn
	}
}

// at returns the point at parameter u and its first two derivatives.
func (s spline) at(u float64) (point, first, second complex128) {
	i := min(max(int(u), 0), len(s.leave)-1)
	u -= float64(i)
	chord, a, b := s.p[i+1]-s.p[i], s.leave[i], s.arrive[i]
	c2, c3 := scaled(chord, 3)-scaled(a, 2)-b, a+b-scaled(chord, 2)
	point = s.p[i] + scaled(a+scaled(c2+scaled(c3, u), u), u)
	return point, a + scaled(scaled(c2, 2)+scaled(c3, 3*u), u), scaled(c2, 2) + scaled(c3, 6*u)
}

// nose returns the parameter of the point that is farthest from the tail.
func (s spline) nose(tail complex128) float64 {
	i := float64(min(max(farthest(s.p, tail), 1), len(s.p)-2))
	return root(i-1, i+1, func(u float64) (float64, float64) {
		p, first, second := s.at(u)
		return -dot(p-tail, first), -dot(first, first) - dot(p-tail, second)
	})
}

// root finds where f, which returns a value and a slope, passes zero between a
// place where it is negative and one where it is positive: Newton's method,
// with bisection wherever a step would leave the bracket.
func root(negative, positive float64, f func(float64) (float64, float64)) float64 {
	u := (negative + positive) / 2
	for range 60 {
		value, slope := f(u)
		if value == 0 {
			break
		}
		if value < 0 {
			negative = u
		} else {
			positive = u
		}
		next := u - value/slope
		if !((next-negative)*(next-positive) <= 0) {
			next = (negative + positive) / 2
		}
		if math.Abs(next-u) < 1e-11 {
			return next
		}
		u = next
	}
	return u
}
