package sdk

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// Encode sets z to the nearest latent point of each design in x. The length of
// z gives the count of designs. Airfoils may have any count of points, the same
// for each.
func (m *Model) Encode(z, x []float64) error {
	d := m.info.LatentDim
	n := len(z) / d
	switch {
	case len(z)%d != 0:
		return fmt.Errorf("the array for the latent points has length %d, and the model has %d latent variables", len(z), d)
	case n == 0:
		return checkLength("x", x, 0)
	case len(x)%n != 0:
		return fmt.Errorf("x has length %d, which is not %d designs of one size", len(x), n)
	}
	size, errs := len(x)/n, make([]error, n)
	parallel.For(m.threads, n, func(_, i int) {
		if errs[i] = m.encodeOne(z[i*d:][:d], x[i*size:][:size]); errs[i] != nil && n > 1 {
			errs[i] = fmt.Errorf("design %d: %w", i, errs[i])
		}
	})
	return cmp.Or(errs...)
}

// encodeOne is Fit, without the decode that only measures the distance.
func (m *Model) encodeOne(z, design []float64) error {
	if !kind.GuessesNearest(m.manifold) {
		_, err := m.Fit(z, design)
		return err
	}
	redrawn, err := m.redraw(design, false)
	if err == nil {
		m.manifold.Guess(z, redrawn)
	}
	return err
}

// Fit is Encode for one design, and also returns its distance from the decoded
// one: the root mean square gap of the points of an airfoil, in chords, or of
// the numbers of a row, each over its column's scale.
//
// The airfoil kind first normalizes the contour and closes its tail, so position,
// chord, incidence and the trailing-edge gap do not count. Other kinds that were
// trained on airfoils redraw one that has another count of points.
func (m *Model) Fit(z, design []float64) (distance float64, err error) {
	if err := checkLength("the array for the latent point", z, m.info.LatentDim); err != nil {
		return 0, err
	}
	redrawn, err := m.redraw(design, false)
	if err != nil {
		return 0, err
	}
	distance = m.nearest(m.encoder(), z, redrawn)
	if points := len(design) / 2; m.standard != nil && len(design) == m.Size() && points != kind.Points {
		// The spline through the model's own points is not quite its curve, so end on the points themselves.
		if stations := kind.Stations(points); isLevelAt(design, stations) {
			own := withGap(slices.Clone(design), stations, m.info.TEGap)
			distance = math.Sqrt(kind.Descend(m.manifold, z, own) / float64(points))
		}
	}
	return distance, nil
}

// encoder returns the map that redrawn designs are fitted with.
func (m *Model) encoder() kind.Map {
	if m.standard != nil {
		return m.standard()
	}
	return m.manifold
}

// redraw returns a design with the points that training would give it. Except with
// the airfoil kind, one of the model's size is taken as it is, unless it is from a file.
func (m *Model) redraw(design []float64, file bool) ([]float64, error) {
	if a := aroundAirfoil(m.manifold); a != nil {
		return a.redraw(design)
	}
	other := m.info.Airfoil && (file || len(design) != m.Size())
	switch {
	case m.standard != nil, other && m.info.Kind != "bezier" && m.info.Shape[0] == kind.Points:
		return standardContour(design)
	case other && m.info.Kind == "bezier":
		if err := checkInput("the airfoil", design, len(design)); err != nil {
			return nil, err
		}
		return airfoil.Resample(design, m.info.Shape[0])
	}
	return design, checkInput("the design", design, m.Size())
}

// nearest sets z to the point of the encoder that is nearest to a redrawn design, and returns Fit's distance.
func (m *Model) nearest(encoder kind.Map, z, design []float64) float64 {
	count := len(design)
	if m.info.Airfoil {
		count /= 2
	}
	chord := 1.0
	if a := aroundAirfoil(encoder); a != nil {
		chord = math.Hypot(a.Normal[0], a.Normal[1])
	}
	return math.Sqrt(kind.Nearest(encoder, z, design)/float64(count)) / chord
}

var standardStations = kind.Stations(kind.Points)

// standardContour returns an airfoil at the standard stations, with both
// surfaces sheared so that the tail is closed.
func standardContour(xy []float64) ([]float64, error) {
	const nose = kind.Points / 2
	if err := checkInput("the airfoil", xy, len(xy)); err != nil {
		return nil, err
	}
	contour := slices.Clone(xy)
	if !isLevelAt(xy, standardStations) {
		x := make([]float64, nose+1)
		for j := range x {
			x[j] = standardStations[nose+j].X
		}
		upper, lower, err := airfoil.Ordinates(xy, x)
		if err != nil {
			return nil, err
		}
		contour = make([]float64, 2*kind.Points)
		for j, station := range x {
			copy(contour[2*(nose-j):], []float64{station, upper[j]})
			copy(contour[2*(nose+j):], []float64{station, lower[j]})
		}
	}
	return withGap(contour, standardStations, 0), nil
}

// withGap shears both surfaces of a contour at the stations, in place, so that its tail has the gap.
func withGap(xy []float64, stations []kind.Station, gap float64) []float64 {
	opening := gap - (xy[1] - xy[len(xy)-1])
	for i, s := range stations {
		xy[2*i+1] += s.Side() * s.X * opening / 2
	}
	return xy
}

// isLevelAt reports whether xy lies at the stations, as when a model has drawn it. Tools
// differ by some 1e-4 chords on where a nose is, so a contour that is level within
// that is not turned again, which would fit a slightly other one than was given.
func isLevelAt(xy []float64, stations []kind.Station) bool {
	const level = 5e-4
	nose := len(stations) / 2
	if len(xy) != 2*len(stations) || math.Abs(xy[2*nose+1])+math.Abs(xy[1]+xy[len(xy)-1])/2 > level || xy[2*(nose/2)+1] <= xy[len(xy)-1-2*(nose/2)] {
		return false
	}
	for i, s := range stations {
		if math.Abs(xy[2*i]-s.X) > 1e-12 {
			return false
		}
	}
	return true
}
