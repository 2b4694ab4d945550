package conditional

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/simd"
)

// sites are what the regression knows: one for each chart that holds designs of one set of conditions.
type sites struct {
	places  kind.Matrix // the conditions, each scaled to the range 0 to 1
	centres kind.Matrix // the middle of those designs, as a latent point
	shares  []float64   // of the conditions' designs that lie in this chart
	charts  []int
	lengths []float64 // how far a step of each latent variable moves the design
}

// smoother holds the choices of a local regression.
type smoother struct {
	Metric     []float64 `json:"metric"` // the weight of each condition in a distance
	Neighbours int       `json:"neighbours"`
	Degree     int       `json:"degree"`
	Ridge      float64   `json:"ridge"`
}

const (
	mostNeighbours = 48
	mostTerms      = 28
	reweightings   = 8
)

// terms returns the count of the polynomial's terms.
func (s smoother) terms() int {
	m := len(s.Metric)
	return [...]int{1, 1 + m, (m + 1) * (m + 2) / 2}[s.Degree]
}

type neighbour struct {
	site   int
	square float64
}

// nearest returns up to count of the sites that the function admits, the nearest first.
func (s *sites) nearest(place, metric []float64, count int, admit func(site int) bool) []neighbour {
	found := make([]neighbour, 0, count+1)
	for i := range s.places.Rows {
		square := 0.0
		for j, v := range s.places.Row(i) {
			gap := metric[j] * (v - place[j])
			square += gap * gap
		}
		if len(found) == count && square >= found[count-1].square || !admit(i) {
			continue
		}
		at := len(found)
		for at > 0 && found[at-1].square > square {
			at--
		}
		found = slices.Insert(found, at, neighbour{i, square})
		found = found[:min(count, len(found))]
	}
	return found
}

// estimate sets z to the latent point that the admitted sites suggest at a place, and reports whether there are any.
//
// It is the constant term of the polynomial p that minimizes Σ w |p(place) - centre|,
// with w = share exp(-2 d²/h²), d the site's distance and h that of the kth nearest.
// The sum is of distances, not of squares: runs that ended in another optimum are outvoted, not averaged in.
func (s *sites) estimate(z, place []float64, by smoother, admit func(site int) bool) bool {
	near := s.nearest(place, by.Metric, 2*by.Neighbours, admit)
	if len(near) == 0 {
		return false
	}
	k := min(by.Neighbours, len(near))
	h := max(math.Sqrt(near[k-1].square)*float64(by.Neighbours)/float64(k), 1e-12)
	if by.terms() > len(near) {
		by.Degree = min(by.Degree, 1)
	}
	basis, targets, weights := simd.New[float64](len(near), by.terms()), simd.New[float64](len(near), len(z)), make([]float64, len(near))
	for i, n := range near {
		row := append(basis.Row(i)[:0], 1)
		for j := 0; j < len(place) && by.Degree > 0; j++ {
			row = append(row, by.Metric[j]*(s.places.At(n.site, j)-place[j])/h)
		}
		for j := 1; j <= len(place) && by.Degree > 1; j++ {
			for _, other := range row[1 : j+1] {
				row = append(row, row[j]*other)
			}
		}
		copy(targets.Row(i), s.centres.Row(n.site))
		weights[i] = s.shares[n.site] * math.Exp(-2*n.square/(h*h))
	}
	robustFit(z, basis, targets, weights, s.lengths, by.Ridge)
	return true
}

// robustFit sets z to the first row of the B that minimizes Σ w |(basis B - targets) lengths|,
// by reweighted least squares with a ridge on the other rows. The first column of the basis is ones.
func robustFit(z []float64, basis, targets kind.Matrix, weights, lengths []float64, ridge float64) {
	copy(z, targets.Row(0))
	n, terms := basis.Rows, basis.Cols
	weighted, fitted, now := simd.New[float64](n, terms), simd.New[float64](n, len(z)), slices.Clone(weights)
	gram, b := simd.New[float64](terms, terms), simd.New[float64](terms, len(z))
	for range reweightings {
		total := simd.Sum(now)
		for i, w := range now {
			simd.Affine(weighted.Row(i), w/total, basis.Row(i), 0)
		}
		simd.Mul(gram, weighted.T(), basis)
		simd.Mul(b, weighted.T(), targets)
		for j := 1; j < terms; j++ {
			gram.Row(j)[j] += ridge
		}
		if linalg.Cholesky(gram, 1) != nil {
			return
		}
		linalg.Solve(gram, b, 1)
		copy(z, b.Row(0))
		simd.Mul(fitted, basis, b)
		for i := range now {
			now[i] = distance(fitted.Row(i), targets.Row(i), lengths)
		}
		floor := 0.02*simd.Dot(now, weights)/simd.Sum(weights) + 1e-30
		for i, w := range weights {
			now[i] = w / (now[i] + floor)
		}
	}
}

func distance(a, b, lengths []float64) (d float64) {
	for j, length := range lengths {
		gap := length * (a[j] - b[j])
		d += gap * gap
	}
	return math.Sqrt(d)
}

// likely returns the charts that the sites round a place vote for, the favourite first.
func (s *sites) likely(place, metric []float64) []int {
	votes := make([]float64, slices.Max(s.charts)+1)
	for _, n := range s.nearest(place, metric, 2*len(place)+2, func(int) bool { return true }) {
		votes[s.charts[n.site]] += s.shares[n.site] / (n.square + 1e-12)
	}
	var charts []int
	for least := 0.1 * slices.Max(votes); slices.Max(votes) > least; {
		favourite := slices.Index(votes, slices.Max(votes))
		charts, votes[favourite] = append(charts, favourite), 0
	}
	return charts
}
