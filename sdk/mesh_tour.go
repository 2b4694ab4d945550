package sdk

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
)

// tour returns the nodes of a section in order round it, from its left end and
// back. The result does not depend on the order given.
//
// Both surfaces run one way along the chord, so the outline is the shortest
// bitonic tour. The base of a blunt tail stands across the chord, where rounding
// would shuffle its nodes; a sweep that leans to one side or the other avoids that.
func tour(nodes []float64) []float64 {
	const lean = 0.2 // radians
	var points []complex128
	for p := range slices.Chunk(nodes, 2) {
		points = append(points, complex(p[0], p[1]))
	}
	slices.SortFunc(points, func(a, b complex128) int {
		return cmp.Or(cmp.Compare(real(a), real(b)), cmp.Compare(imag(a), imag(b)))
	})
	if points = slices.Compact(points); len(points) < 3 {
		return nodes
	}
	farthest := func(from complex128) complex128 {
		return slices.MaxFunc(points, func(a, b complex128) int { return cmp.Compare(apart(a, from), apart(b, from)) })
	}
	end := farthest(points[0])
	chord := end - farthest(end)
	if real(chord) < 0 {
		chord = -chord
	}
	var best []complex128
	shortest := math.Inf(1)
	for _, angle := range []float64{0, lean, -lean} {
		turn := cmplx.Conj(chord) * cmplx.Rect(1, angle)
		slices.SortFunc(points, func(a, b complex128) int { return cmp.Compare(real(a*turn), real(b*turn)) })
		if path, length := bitonicTour(points); best == nil || length < shortest {
			best, shortest = path, length
		}
	}
	ordered := make([]float64, 0, 2*len(best))
	for _, p := range best {
		ordered = append(ordered, real(p), imag(p))
	}
	return ordered
}

func apart(a, b complex128) float64 {
	d := a - b
	return math.Sqrt(real(d)*real(d) + imag(d)*imag(d))
}

// bitonicTour returns the shortest closed path that takes some of the points in
// their order and the rest in reverse. With L(i, j) the least length of two chains
// from point 0 that cover the points up to i, and end at i and j < i,
//
//	L(i, j)   = L(i-1, j) + |p[i] - p[i-1]|     for j < i-1
//	L(i, i-1) = min over j of L(i-1, j) + |p[i] - p[j]|
//
// Only the most promising j are kept, which makes the time linear.
func bitonicTour(p []complex128) (path []complex128, length float64) {
	const beam = 24
	type chains struct {
		other  int
		length float64
	}
	live := []chains{{0, apart(p[1], p[0])}}
	joins := make([]int, len(p)) // the j of L(i, i-1)
	for i := 2; i < len(p); i++ {
		least, most, worst, step := math.Inf(1), 0.0, 0, apart(p[i], p[i-1])
		for k, c := range live {
			joined := c.length + apart(p[i], p[c.other])
			if joined < least {
				least, joins[i] = joined, c.other
			}
			if joined > most {
				most, worst = joined, k
			}
			live[k].length += step
		}
		if len(live) == beam {
			live = slices.Delete(live, worst, worst+1)
		}
		live, length = append(live, chains{i - 1, least}), least+step
	}

	// The last point closes the tour by joining both chains.
	last := len(p) - 1
	var sides [2][]complex128
	for i, side, other := last-1, 0, joins[last]; i > 0; i-- {
		sides[side] = append(sides[side], p[i])
		if other == i-1 {
			side, other = 1-side, joins[i]
		}
	}
	slices.Reverse(sides[0])
	return slices.Concat(p[:1], sides[0], p[last:], sides[1], p[:1]), length
}
