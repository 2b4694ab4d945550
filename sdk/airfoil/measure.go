package airfoil

import (
	"math"
	"sort"
)

// The measures below take a contour whose chord lies along the x axis, as
// decoded and normalized ones do, and use its own units. Each writes its
// derivatives by the contour's coordinates to gradient, which is nil or as long
// as the contour, and none allocates. Between points, a surface is the cubic in
// √(x - x of the nose) through the four nearest, which follows a round nose.
// A contour of fewer than three points measures NaN.

// Thickness returns the greatest vertical distance between the surfaces.
func Thickness(gradient []float64, c Contour) float64 { return greatest(gradient, c, 1, -1) }

// ThicknessAt returns the vertical distance between the surfaces at x.
func ThicknessAt(gradient []float64, c Contour, x float64) float64 { return at(gradient, c, 1, -1, x) }

// Camber returns the greatest height of the line midway between the surfaces.
func Camber(gradient []float64, c Contour) float64 { return greatest(gradient, c, 0.5, 0.5) }

// CamberAt returns the height at x of the line midway between the surfaces.
func CamberAt(gradient []float64, c Contour, x float64) float64 { return at(gradient, c, 0.5, 0.5, x) }

// Area returns the area of the polygon through the points: ½ Σ xᵢ (yᵢ₊₁ - yᵢ₋₁).
func Area(gradient []float64, c Contour) float64 {
	n := len(c) &^ 1
	if n < 6 {
		return math.NaN()
	}
	sum := 0.0
	for before, i, after := n-4, n-2, 0; after < n; before, i, after = i, after, after+2 {
		rise := (c[after+1] - c[before+1]) / 2
		sum += (c[i] - c[0]) * rise
		if gradient != nil {
			gradient[i], gradient[i+1] = rise, (c[before]-c[after])/2
		}
	}
	return sum
}

// NoseRadius returns the radius of the circle through the foremost point and its
// two neighbours: abc / 4A, for a triangle of sides a, b, c and area A.
func NoseRadius(gradient []float64, c Contour) float64 {
	if len(c) < 6 {
		return math.NaN()
	}
	from := 2 * (foremost(c) - 1)
	var p [3]complex128
	for i := range p {
		p[i] = complex(c[from+2*i], c[from+2*i+1])
	}
	area := cross(p[1]-p[0], p[2]-p[0]) / 2
	radius := length(p[1]-p[0]) * length(p[2]-p[1]) * length(p[0]-p[2]) / (4 * area)
	if gradient != nil {
		clear(gradient)
		for i := range p {
			a, b := p[i]-p[(i+1)%3], p[i]-p[(i+2)%3]
			g := scaled(scaled(a, 1/dot(a, a))+scaled(b, 1/dot(b, b))-scaled(1i*(a-b), 0.5/area), radius)
			gradient[from+2*i], gradient[from+2*i+1] = real(g), imag(g)
		}
	}
	return radius
}

// foremost returns the inner point of least x.
func foremost(c Contour) int {
	nose, least := 1, c[2]
	for i := 2; i < len(c)/2-1; i++ {
		if c[2*i] < least {
			nose, least = i, c[2*i]
		}
	}
	return nose
}

// surface is one side of a contour, with its points counted from the nose.
type surface struct {
	c               Contour
	nose, way, last int
	weight          float64 // in the sum that is measured
}

func surfaces(c Contour, upper, lower float64) (surface, surface) {
	nose := foremost(c)
	return surface{c, nose, -1, nose, upper}, surface{c, nose, 1, len(c)/2 - 1 - nose, lower}
}

func (s *surface) index(k int) int { return 2 * (s.nose + s.way*k) }
func (s *surface) x(k int) float64 { return s.c[s.index(k)] }
func (s *surface) y(k int) float64 { return s.c[s.index(k)+1] }
func (s *surface) u(k int) float64 { return math.Sqrt(max(s.x(k)-s.x(0), 0)) }

// piece is the polynomial y(u) through a few points from the first on, in Newton's form.
type piece struct {
	first, count int
	u, terms     [4]float64
}

// around returns the piece that holds at x. A neighbour that is crowded against
// the interval would make the cubic swing, and is left out.
func (s *surface) around(x float64) piece {
	k := sort.Search(s.last-1, func(k int) bool { return s.x(k+1) > x })
	from, to := s.u(k), s.u(k+1)
	p := piece{first: k, count: 2}
	if !(to > from) {
		p.count = 1
	} else {
		if k+2 <= s.last && s.u(k+2)-to > (to-from)/8 {
			p.count++
		}
		if k > 0 && from-s.u(k-1) > (to-from)/8 {
			p.first, p.count = k-1, p.count+1
		}
	}
	for i := range p.count {
		p.u[i], p.terms[i] = s.u(p.first+i), s.y(p.first+i)
	}
	for order := 1; order < p.count; order++ {
		for i := p.count - 1; i >= order; i-- {
			p.terms[i] = (p.terms[i] - p.terms[i-1]) / (p.u[i] - p.u[i-order])
		}
	}
	return p
}

func (p *piece) at(u float64) (y, slope, bend float64) {
	for i := p.count - 1; i >= 0; i-- {
		d := u - p.u[i]
		y, slope, bend = y*d+p.terms[i], slope*d+y, bend*d+2*slope
	}
	return y, slope, bend
}

// height returns the weighted height at x and adds its derivatives to gradient.
// With Lagrange's basis L, ∂y/∂yᵢ = Lᵢ(u) and ∂y/∂uᵢ = -Lᵢ(u) y′(uᵢ).
func (s *surface) height(gradient []float64, x float64) float64 {
	p := s.around(x)
	inside := x > s.x(0) && x < s.x(s.last)
	u := math.Sqrt(max(min(x, s.x(s.last))-s.x(0), 0))
	y, slope, _ := p.at(u)
	if gradient == nil {
		return s.weight * y
	}
	if inside {
		gradient[s.index(0)] -= s.weight * slope / (2 * u)
	}
	for i := range p.count {
		basis := s.weight
		for j := range p.count {
			if j != i {
				basis *= (u - p.u[j]) / (p.u[i] - p.u[j])
			}
		}
		gradient[s.index(p.first+i)+1] += basis
		if inside && p.u[i] > 0 {
			_, slope, _ := p.at(p.u[i])
			gradient[s.index(p.first+i)] -= basis * slope / (2 * p.u[i])
			gradient[s.index(0)] += basis * slope / (2 * p.u[i])
		}
	}
	return s.weight * y
}

// at returns a weighted sum of the surfaces' heights at x.
func at(gradient []float64, c Contour, upperWeight, lowerWeight, x float64) float64 {
	if len(c) < 6 {
		return math.NaN()
	}
	clear(gradient)
	upper, lower := surfaces(c, upperWeight, lowerWeight)
	return upper.height(gradient, x) + lower.height(gradient, x)
}

// greatest returns the greatest such sum. Its place needs no derivative, since
// the sum is level there.
func greatest(gradient []float64, c Contour, upperWeight, lowerWeight float64) float64 {
	if len(c) < 6 {
		return math.NaN()
	}
	upper, lower := surfaces(c, upperWeight, lowerWeight)
	k, _ := peak(upper, lower)
	front := upper.x(0)
	u := root(upper.u(max(k-2, 0)), upper.u(min(k+2, upper.last)), func(u float64) (float64, float64) {
		above, below := upper.around(front+u*u), lower.around(front+u*u)
		_, slopeAbove, bendAbove := above.at(u)
		_, slopeBelow, bendBelow := below.at(u)
		return -upperWeight*slopeAbove - lowerWeight*slopeBelow, -upperWeight*bendAbove - lowerWeight*bendBelow
	})
	clear(gradient)
	return upper.height(gradient, front+u*u) + lower.height(gradient, front+u*u)
}

// peak returns the point of the upper surface where the weighted sum is
// greatest, and that sum, with straight lines between the lower one's points.
func peak(upper, lower surface) (best int, most float64) {
	most = math.Inf(-1)
	for k, j := 0, 1; k <= upper.last; k++ {
		x := upper.x(k)
		for j < lower.last && lower.x(j) < x {
			j++
		}
		y := lower.y(j)
		if beyond, width := lower.x(j)-x, lower.x(j)-lower.x(j-1); beyond > 0 && width > 0 {
			y += (lower.y(j-1) - y) * beyond / width
		}
		if sum := upper.weight*upper.y(k) + lower.weight*y; sum > most {
			best, most = k, sum
		}
	}
	return best, most
}
