package airfoil

import (
	"math"
	"math/cmplx"
)

// Contour is an airfoil as x, y pairs in Selig order.
type Contour []float64

// Transform says where a normalized contour lay before: it was Chord long, had
// its nose at X, Y, and was turned nose up by Angle degrees.
type Transform struct {
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Chord    float64 `json:"chord"`
	Angle    float64 `json:"angle"`
	Mirrored bool    `json:"mirrored"` // the nose pointed to the right
}

// Undo returns the points of a normalized contour in their original frame.
func (t Transform) Undo(c Contour) []float64 {
	turn := cmplx.Rect(t.Chord, -t.Angle*math.Pi/180)
	p := points(c)
	for i := range p {
		if p[i] *= turn; t.Mirrored {
			p[i] = -cmplx.Conj(p[i])
		}
		p[i] += complex(t.X, t.Y)
	}
	return contour(p)
}

// Stations returns n cosine-spaced values of x from 0 to 1.
func Stations(n int) []float64 {
	x := make([]float64, max(n, 0))
	for i := 1; i < n; i++ {
		x[i] = (1 - math.Cos(math.Pi*float64(i)/float64(n-1))) / 2
	}
	return x
}

// Inside the package a point is the complex number x + iy, so that a turn and
// a scaling are one product.
func points(xy []float64) []complex128 {
	p := make([]complex128, len(xy)/2)
	for i := range p {
		p[i] = complex(xy[2*i], xy[2*i+1])
	}
	return p
}

func contour(p []complex128) Contour {
	c := make(Contour, 2*len(p))
	for i, q := range p {
		c[2*i], c[2*i+1] = real(q), imag(q)
	}
	return c
}

func dot(a, b complex128) float64   { return real(a)*real(b) + imag(a)*imag(b) }
func cross(a, b complex128) float64 { return real(a)*imag(b) - imag(a)*real(b) }
func length(a complex128) float64   { return math.Sqrt(dot(a, a)) }

func scaled(a complex128, s float64) complex128 { return complex(real(a)*s, imag(a)*s) }

// farthest returns the index of the point that is farthest from the given one.
func farthest(p []complex128, from complex128) int {
	best := 0
	for i, q := range p {
		if dot(q-from, q-from) > dot(p[best]-from, p[best]-from) {
			best = i
		}
	}
	return best
}
