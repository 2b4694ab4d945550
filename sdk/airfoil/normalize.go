package airfoil

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"slices"
)

// The least and the greatest number of points in a contour.
const (
	MinPoints = 7
	MaxPoints = 1_000_000
)

// Normalize puts x, y pairs that go once round a section into Selig order, with
// the middle of the tail at 1, 0 and the nose at 0, 0. The nose is the place on
// a spline through the points that is farthest from the tail, so it need not be
// one of them. Repeated points are dropped, and so are points on the base of a
// blunt tail.
func Normalize(xy []float64) (Contour, Transform, error) {
	s, err := newSection(xy)
	if err != nil {
		return nil, Transform{}, err
	}
	return contour(s.p), s.frame, nil
}

// section is a normalized contour with its spline.
type section struct {
	spline
	front float64 // the spline's parameter at the nose
	frame Transform
}

func newSection(xy []float64) (section, error) {
	p, err := distinct(xy)
	if err != nil {
		return section{}, err
	}
	p, mirrored := seligOrder(p)
	if len(p) < MinPoints {
		return section{}, fmt.Errorf("only %d distinct points on the surfaces; an airfoil needs %d", len(p), MinPoints)
	}
	s := section{spline: newSpline(p)}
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
		s.tangent[i] *= scaled(turn, s.frame.Chord)
	}
	for i := range s.step {
		s.step[i] /= s.frame.Chord
	}
	return s, s.check()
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

// seligOrder makes the points run counterclockwise from the tail.
func seligOrder(p []complex128) (ordered []complex128, mirrored bool) {
	if Area(nil, contour(p)) < 0 {
		slices.Reverse(p)
	}
	return p, false
}

// check refuses what is no single airfoil.
func (s section) check() error {
	if gap := length(s.p[0] - s.p[len(s.p)-1]); !(gap < 0.5) {
		return errors.New("the points do not come back to the tail: this is one surface alone, or the rest is missing")
	}
	return nil
}
