package airfoil

import "math"

// spline is a cubic curve through points. Its parameter runs from 0 to
// len(p)-1, and is i at point i.
type spline struct {
	p       []complex128
	step    []float64    // the distance from each point to the next
	tangent []complex128 // at each point, by that distance
}

// newSpline fits the not-a-knot spline in chord length to at least four
// points, of which no two neighbours are equal.
func newSpline(p []complex128) spline {
	n := len(p)
	h, way := make([]float64, n-1), make([]complex128, n-1)
	for i := range h {
		h[i] = length(p[i+1] - p[i])
		way[i] = scaled(p[i+1]-p[i], 1/h[i])
	}
	end := func(h0, h1 float64, w0, w1 complex128) complex128 {
		return scaled(scaled(w0, (3*h0+2*h1)*h1)+scaled(w1, h0*h0), 1/(h0+h1))
	}
	// Thomas's algorithm, on h[i] t[i-1] + 2 (h[i-1] + h[i]) t[i] + h[i-1] t[i+1] = 3 (h[i] way[i-1] + h[i-1] way[i]).
	t, above := make([]complex128, n), make([]float64, n)
	t[0], above[0] = scaled(end(h[0], h[1], way[0], way[1]), 1/h[1]), (h[0]+h[1])/h[1]
	for i := 1; i < n-1; i++ {
		pivot := 1 / (2*(h[i-1]+h[i]) - h[i]*above[i-1])
		t[i] = scaled(scaled(way[i-1], 3*h[i])+scaled(way[i], 3*h[i-1])-scaled(t[i-1], h[i]), pivot)
		above[i] = h[i-1] * pivot
	}
	below := h[n-2] + h[n-3]
	t[n-1] = scaled(end(h[n-2], h[n-3], way[n-2], way[n-3])-scaled(t[n-2], below), 1/(h[n-3]-below*above[n-2]))
	for i := n - 2; i >= 0; i-- {
		t[i] -= scaled(t[i+1], above[i])
	}
	return spline{p, h, t}
}

// at returns the point at parameter u and its first two derivatives.
func (s spline) at(u float64) (point, first, second complex128) {
	i := min(max(int(u), 0), len(s.step)-1)
	u -= float64(i)
	chord, a, b := s.p[i+1]-s.p[i], scaled(s.tangent[i], s.step[i]), scaled(s.tangent[i+1], s.step[i])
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
