package sdk

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/sdk/airfoil"
)

// AroundSettings is the settings of Model.Around.
type AroundSettings struct {
	Radius float64 `option:"radius" min:"0" max:"1" help:"how far each latent variable may move from the design's; 0 is the whole box"`
}

// Around returns a model that passes exactly through the design: the design
// plus this model's displacements from its own nearest one. Start gives the
// latent point of the design, which an optimizer tries first.
//
// With the airfoil kind, the design keeps its own points, in their order, and its
// position, chord, incidence and trailing edge. Points move at right angles to
// the chord. Other kinds take a design of their own shape.
func (m *Model) Around(design []float64, settings AroundSettings) (*Model, error) {
	if err := option.Resolve(&settings); err != nil {
		return nil, err
	}
	m = m.whole()
	base, info := unwrap(m.manifold), m.Info()
	if info.Given == nil {
		info.Conditions = nil // the displacements alone predict nothing
	}
	params := aroundParams{Origin: make([]float64, m.LatentDim()), Radius: settings.Radius}
	if _, err := newModel(base, info, m.threads).Fit(params.Origin, design); err != nil {
		return nil, err
	}
	if section, ok := base.(kind.Section); ok {
		contour, frame, err := airfoil.Normalize(design)
		if err != nil {
			return nil, err
		}
		if clearance(contour, 1e-6) < -1e-2 {
			return nil, errors.New("the surfaces of the design cross")
		}
		base, params.Normal = section.Draw(stationsOn(contour, inChords(design, frame)), 0), upward(frame)
		info.Shape, info.TEGap = []int{len(design) / 2, 2}, math.Abs(contour[1]-contour[len(contour)-1])
	} else if len(design) != m.Size() {
		return nil, fmt.Errorf("the design has %d points: resample it to this model's %d, or use a model of the airfoil kind, which takes any count", len(design)/2, m.Size()/2)
	}
	return newModel(newAround(base, slices.Clone(design), params), info, m.threads), nil
}

// Start returns the latent point at which a search begins: that of the design
// for a model from Around, and the prediction for one from Given. Other models have none.
func (m *Model) Start() []float64 { return slices.Clone(kind.Start(m.manifold)) }

// unwrap returns the map that m was put around a design from, or m itself.
func unwrap(m kind.Map) kind.Map {
	if a, ok := m.(*around); ok {
		return a.base
	}
	return m
}

// aroundAirfoil returns m if it is the airfoil kind put around a design, and otherwise nil.
func aroundAirfoil(m kind.Map) *around {
	if a, ok := m.(*around); ok && a.Normal != nil {
		return a
	}
	return nil
}

// axes returns the nose of a frame, and its chord along and across the chord line.
func axes(frame airfoil.Transform) (nose, along, across complex128) {
	frame.X, frame.Y, nose = 0, 0, complex(frame.X, frame.Y)
	p := frame.Undo(airfoil.Contour{1, 0, 0, 1})
	return nose, complex(p[0], p[1]), complex(p[2], p[3])
}

// upward returns what one chord of height is in the frame.
func upward(frame airfoil.Transform) []float64 {
	_, _, across := axes(frame)
	return []float64{real(across), imag(across)}
}

// inChords undoes frame.Undo.
func inChords(xy []float64, frame airfoil.Transform) []float64 {
	nose, along, across := axes(frame)
	local := make([]float64, 0, len(xy))
	for point := range slices.Chunk(xy, 2) {
		p := complex(point[0], point[1]) - nose
		local = append(local, real(p/along), real(p/across))
	}
	return local
}

// stationsOn returns the station of each point on or near a normalized contour.
// The points may be in any order. Those on the base of a blunt tail are at 1, where nothing moves.
func stationsOn(contour airfoil.Contour, xy []float64) []kind.Station {
	points := slices.Collect(slices.Chunk([]float64(contour), 2))
	split := 1 // the first point of the lower surface
	for i, p := range points {
		if p[0] < points[split][0] {
			split = i
		}
	}
	if points[split][1] > 0 {
		split++
	}
	nose := [][]float64{{0, 0}}
	upper, lower := slices.Concat(points[:split], nose), slices.Concat(nose, points[split:])
	slices.Reverse(upper)
	tail := min(contour[0], contour[len(contour)-2]) * (1 - 1e-12)

	stations := make([]kind.Station, 0, len(xy)/2)
	for p := range slices.Chunk(xy, 2) {
		x := min(1, p[0]/tail)
		if x < 1e-12 { // heights go with the root of x, which would magnify a rounding error
			x = 0
		}
		stations = append(stations, kind.Station{X: x, Upper: 2*p[1] >= heightOn(upper, p[0])+heightOn(lower, p[0])})
	}
	return stations
}

// redraw returns another airfoil at the stations and in the frame of the map's own
// design, and with its tail gap. One that is there already is returned as it is.
func (a *around) redraw(xy []float64) ([]float64, error) {
	if err := checkInput("the airfoil", xy, len(xy)); err != nil || a.atStations(xy) {
		return xy, err
	}
	contour, frame, err := airfoil.Normalize(a.design)
	if err != nil {
		return nil, err
	}
	local := inChords(a.design, frame)
	stations := stationsOn(contour, local)
	x := make([]float64, len(stations), len(stations)+1)
	for i, s := range stations {
		x[i] = s.X
	}
	upper, lower, err := airfoil.Ordinates(xy, append(x, 1))
	if err != nil {
		return nil, err
	}
	opening := contour[1] - contour[len(contour)-1] - (upper[len(x)] - lower[len(x)])
	for i, s := range stations {
		if height := lower[i]; s.X < 1 {
			if s.Upper {
				height = upper[i]
			}
			local[2*i+1] = height + s.Side()*s.X*opening/2
		}
	}
	return frame.Undo(local), nil
}

// atStations reports whether each point of xy lies straight above or below that of the map's design.
func (a *around) atStations(xy []float64) bool {
	if len(xy) != len(a.design) {
		return false
	}
	normal := complex(a.Normal[0], a.Normal[1])
	for i := 0; i < len(xy); i += 2 {
		if math.Abs(imag(complex(xy[i]-a.design[i], xy[i+1]-a.design[i+1])/normal)) > 1e-9 {
			return false
		}
	}
	return true
}

// heightOn returns y at x on a polyline of rising x, or 0 if it is a single point.
func heightOn(line [][]float64, x float64) float64 {
	if len(line) < 2 {
		return 0
	}
	i := sort.Search(len(line)-2, func(i int) bool { return line[i+1][0] >= x })
	a, b := line[i], line[i+1]
	if b[0] <= a[0] {
		return b[1]
	}
	return a[1] + (b[1]-a[1])*(x-a[0])/(b[0]-a[0])
}

// outline returns the model whose designs are measured and compared in place of
// this one's. For an airfoil from Around these are the same shapes, in Selig order
// and at unit chord, and from a share of the points where there are very many.
func (m *Model) outline() (*Model, error) {
	const maxPoints = 1000
	m = m.whole()
	a := aroundAirfoil(m.manifold)
	if a == nil {
		return m, nil
	}
	contour, _, err := airfoil.Normalize(a.design)
	if err != nil {
		return nil, fmt.Errorf("the model's own design: %w", err)
	}
	kept := contour
	if n := len(contour) / 2; n > maxPoints {
		kept = nil
		for k := range maxPoints {
			kept = append(kept, contour[2*(k*(n-1)/(maxPoints-1)):][:2]...)
		}
	}
	base, info := a.base.(kind.Section).Draw(stationsOn(contour, kept), 0), m.info
	info.Shape = []int{len(kept) / 2, 2}
	return newModel(newAround(base, kept, aroundParams{a.Origin, a.Radius, []float64{0, 1}}), info, m.threads), nil
}
