package airfoil

import "math"

// NACA returns a four-digit section with the given number of points, at least
// five. The arguments are shares of the chord: NACA 2412 is 0.02, 0.4, 0.12.
// The tail is blunt, as the series defines it.
//
//	half thickness = 5t (0.2969 √x - 0.1260 x - 0.3516 x² + 0.2843 x³ - 0.1015 x⁴)
//
// is laid off at right angles to a mean line of two parabolas.
func NACA(camber, position, thickness float64, points int) Contour {
	c := make(Contour, 0, 2*points)
	for i := range points {
		angle := 2 * math.Pi * float64(i) / float64(points-1)
		x := (1 + math.Cos(angle)) / 2
		half := 5 * thickness * (0.2969*math.Sqrt(x) + x*(-0.1260+x*(-0.3516+x*(0.2843-0.1015*x))))
		if angle > math.Pi {
			half = -half
		}
		reach := 1 - position
		if x < position || position == 1 {
			reach = position
		}
		u := (x - position) / reach
		sin, cos := math.Sincos(math.Atan(-2 * camber * u / reach))
		c = append(c, x-half*sin, camber*(1-u*u)+half*cos)
	}
	return c
}
