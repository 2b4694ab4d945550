package metrics

import (
	"math"
	"sort"
)

// surfaces is an airfoil cut at its point of least x.
type surfaces struct {
	xy   []float64
	nose int
}

func cut(xy []float64) surfaces {
	s := surfaces{xy: xy}
	for i := range len(xy) / 2 {
		if xy[2*i] < xy[2*s.nose] {
			s.nose = i
		}
	}
	return s
}

// at returns the ordinates at x, along straight lines between the points and level beyond the ends.
func (s surfaces) at(x float64) (upper, lower float64) {
	walk := func(direction, count int) float64 {
		point := func(k int) []float64 { return s.xy[2*(s.nose+direction*k):] }
		k := sort.Search(count, func(k int) bool { return point(k)[0] > x })
		if k == 0 || k == count {
			return point(max(k-1, 0))[1]
		}
		a, b := point(k-1), point(k)
		return a[1] + (b[1]-a[1])*(x-a[0])/(b[0]-a[0])
	}
	return walk(-1, s.nose+1), walk(1, len(s.xy)/2-s.nose)
}

// Valid reports whether an airfoil runs from tail to nose to tail without turning
// back, with its upper surface above its lower at 1%, 2%, ... 99% of chord.
func Valid(xy []float64) bool {
	if len(xy) < 6 || len(xy)%2 != 0 {
		return false
	}
	s := cut(xy)
	for i := range len(xy)/2 - 1 {
		if step := xy[2*i+2] - xy[2*i]; !(i < s.nose && step <= 0 || i >= s.nose && step >= 0) {
			return false
		}
	}
	for percent := 1.0; percent < 100; percent++ {
		if upper, lower := s.at(percent / 100); !(upper > lower) {
			return false
		}
	}
	return true
}

// OrdinateGap returns the root mean square gap between two airfoils' ordinates, in
// chords, at 100 cosine-spaced stations from 1% to 99% of chord on both surfaces.
// Their counts of points may differ. It is NaN if either has none.
func OrdinateGap(a, b []float64) float64 {
	const stations = 100
	if len(a) < 2 || len(b) < 2 {
		return math.NaN()
	}
	first, second, sum := cut(a), cut(b), 0.0
	for k := range stations {
		x := 0.01 + 0.98*(1-math.Cos(math.Pi*float64(k)/(stations-1)))/2
		upperA, lowerA := first.at(x)
		upperB, lowerB := second.at(x)
		sum += (upperA-upperB)*(upperA-upperB) + (lowerA-lowerB)*(lowerA-lowerB)
	}
	return math.Sqrt(sum / (2 * stations))
}
