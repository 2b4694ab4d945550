package airfoil

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
)

// The least and the greatest number of points in a contour.
const (
	MinPoints = 7
	MaxPoints = 1_000_000
)

// Normalize puts x, y pairs into Selig order, with the middle of the tail at
// 1, 0 and the nose at 0, 0. The points may go round the section either way from
// any start, or list one surface and then the other. The nose is the place on a
// spline through the points that is farthest from the tail, so it need not be
// one of them. Repeated points are dropped, and so are points on the base of a
// blunt tail. What is no single, whole airfoil is an error.
func Normalize(xy []float64) (Contour, Transform, error) {
	s, err := newSection(xy)
	if err != nil {
		return nil, Transform{}, err
	}
	return contour(s.own), s.frame, nil
}

// section is a normalized contour with its spline.
type section struct {
	own []complex128
	spline
	front float64 // the spline's parameter at the nose
	frame Transform
}

func newSection(xy []float64) (section, error) {
	p, err := distinct(xy)
	if err != nil {
		return section{}, err
	}
	p, mirrored, err := seligOrder(p)
	if err != nil {
		return section{}, err
	}
	if len(p) < MinPoints {
		return section{}, fmt.Errorf("only %d distinct points on the surfaces; an airfoil needs %d", len(p), MinPoints)
	}
	s := section{own: p, spline: newSpline(p)}
	tail := (p[0] + p[len(p)-1]) / 2
	s.front = s.nose(tail)
	nose, _, _ := s.at(s.front)
	chord := tail - nose
	s.frame = Transform{real(nose), imag(nose), length(chord), -cmplx.Phase(chord) * 180 / math.Pi, mirrored}
	if mirrored {
		s.frame.X = -s.frame.X
	}
	turn := 1 / chord
	for i := range p {
		p[i] = (p[i] - nose) * turn
	}
	s.move(nose, turn)
	return s, check(contour(p))
}

// Real files have small flaws, which pass up to these shares of the chord.
const (
	mostStagger   = 0.2   // between the ends of the surfaces, beyond the tail's gap
	fileStagger   = 0.03  // the same in a file, which may have been cut short
	mostBacktrack = 0.02  // of a surface that should run aft
	mostCrossing  = 0.005 // of the upper surface below the lower
)

// checkEnds refuses a normalized contour whose surfaces end far apart.
func checkEnds(c Contour, most float64) error {
	if stagger := math.Abs(c[0] - c[len(c)-2]); !(stagger < most+math.Abs(c[1]-c[len(c)-1])/4) {
		return fmt.Errorf("one surface ends %.3g chords before the other; are points missing?", stagger)
	}
	return nil
}

// check refuses a normalized contour that is no single, whole airfoil.
func check(c Contour) error {
	upper, lower := surfaces(c, 1, -1)
	for _, side := range []surface{upper, lower} {
		reached := side.x(0)
		for k := range side.last + 1 {
			if reached = max(reached, side.x(k)); side.x(k) < reached-mostBacktrack {
				return fmt.Errorf("a surface turns back from x = %.3g to %.3g chords: points are out of order, or there are several elements", reached, side.x(k))
			}
		}
	}
	if err := checkEnds(c, mostStagger); err != nil {
		return err
	}
	if k, sum := peak(surfaces(c, -1, 1)); sum > mostCrossing {
		return fmt.Errorf("the surfaces cross, by %.2g chords at x = %.3g", sum, upper.x(k))
	}
	if !(Area(nil, c) > 1e-6) {
		return errors.New("the section has no thickness")
	}
	return nil
}

// distinct returns the points without those that repeat the one before.
func distinct(xy []float64) ([]complex128, error) {
	if len(xy)%2 != 0 {
		return nil, fmt.Errorf("%d numbers are not x, y pairs", len(xy))
	}
	if n := len(xy) / 2; n < MinPoints || n > MaxPoints {
		return nil, fmt.Errorf("%d points; an airfoil has from %d to %d", n, MinPoints, MaxPoints)
	}
	for i, v := range xy {
		if !(math.Abs(v) < 1e30) {
			return nil, fmt.Errorf("point %d has the coordinate %v", i/2+1, v)
		}
	}
	p := points(xy)
	size := length(p[farthest(p, p[0])] - p[0])
	if size < 1e-30 {
		return nil, errors.New("all points are the same")
	}
	kept := p[:1]
	for _, q := range p[1:] {
		if length(q-kept[len(kept)-1]) > 1e-9*size {
			kept = append(kept, q)
		}
	}
	return kept, nil
}
