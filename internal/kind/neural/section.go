package neural

import (
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// controlUnit is the size, in chords, of a control value of 1.
const controlUnit = 0.02

// sectionBasis returns, in row i, the Bernstein polynomial i+1 of degree n+1 in
// sqrt(x), times controlUnit. The first and the last polynomial are left out,
// which pins the nose and the tail.
func sectionBasis(n int, x []float64) kind.Matrix {
	basis := simd.New[float64](n, len(x))
	for j, station := range x {
		s := math.Sqrt(min(1, max(0, station)))
		rising, falling := controlUnit, 1.0
		for i := range n {
			rising *= s * float64(n+1-i) / float64(i+1)
			basis.Row(i)[j] = rising
		}
		for i := n - 1; i >= 0; i-- {
			falling *= 1 - s
			if basis.Row(i)[j] *= falling; basis.Row(i)[j] < 1e-100 {
				basis.Row(i)[j] = 0 // no denormals
			}
		}
	}
	return basis
}

// sectionLayer reads its input as the control values of the camber line, then
// of half the thickness, and gives each curve in the basis, side by side. The
// thickness passes through softplus, and a Bezier curve with positive control
// values is positive, so no input can make the surfaces cross. The camber lacks
// the first control value, that of sqrt(x), so both surfaces have one nose radius.
type sectionLayer[T simd.Float] struct {
	basis        simd.Matrix[T]
	half, slopes simd.Matrix[T]
}

func halves[T simd.Float](m simd.Matrix[T]) (left, right simd.Matrix[T]) {
	return m.Slice(0, m.Rows, 0, m.Cols/2), m.Slice(0, m.Rows, m.Cols/2, m.Cols)
}

func (l *sectionLayer[T]) curves(x, camber, half simd.Matrix[T]) {
	left, right := halves(x)
	simd.Mul(left, camber, l.basis.Band(1, l.basis.Rows))
	simd.Mul(right, half, l.basis)
}

func (l *sectionLayer[T]) Forward(x, raw simd.Matrix[T]) {
	camber, half := halves(raw)
	simd.Copy(nn.Resize(&l.half, half.Rows, half.Cols), half)
	simd.Softplus(l.half.Data, nn.Resize(&l.slopes, half.Rows, half.Cols).Data, l.half.Data)
	l.curves(x, camber, l.half)
}

func (l *sectionLayer[T]) Backward(dRaw, dx simd.Matrix[T]) {
	camber, half := halves(dRaw)
	left, right := halves(dx)
	nn.MulTransposed(camber, left, l.basis.Band(1, l.basis.Rows))
	nn.MulTransposed(half, right, l.basis)
	for i := range half.Rows {
		simd.Prod(half.Row(i), half.Row(i), l.slopes.Row(i))
	}
}

func (l *sectionLayer[T]) Tangent(dx, dRaw simd.Matrix[T]) {
	camber, half := halves(dRaw)
	for i := range half.Rows {
		simd.Prod(half.Row(i), half.Row(i), l.slopes.Data)
	}
	l.curves(dx, camber, half)
}

// drawing is the section layer at given stations, as x, y pairs. Stations that
// share an x share a column of the basis.
type drawing struct {
	sectionLayer[float64]
	points []drawnPoint
	values kind.Matrix
}

type drawnPoint struct {
	column         int
	x, side, wedge float64 // y = camber + side half + wedge
}

func (l *drawing) Forward(x, raw kind.Matrix) {
	l.sectionLayer.Forward(nn.Resize(&l.values, x.Rows, 2*l.basis.Cols), raw)
	l.scatter(x, 1)
}

func (l *drawing) Backward(dRaw, dx kind.Matrix) {
	clear(l.values.Data)
	for i := range dx.Rows {
		row, values := dx.Row(i), l.values.Row(i)
		camber, half := values[:l.basis.Cols], values[l.basis.Cols:]
		for j, p := range l.points {
			camber[p.column] += row[2*j+1]
			half[p.column] += p.side * row[2*j+1]
		}
	}
	l.sectionLayer.Backward(dRaw, l.values)
}

func (l *drawing) Tangent(dx, dRaw kind.Matrix) {
	l.sectionLayer.Tangent(nn.Resize(&l.values, dx.Rows, 2*l.basis.Cols), dRaw)
	l.scatter(dx, 0)
}

// scatter writes the points, with the parts that do not depend on the input times fixed.
func (l *drawing) scatter(x kind.Matrix, fixed float64) {
	for i := range x.Rows {
		row, values := x.Row(i), l.values.Row(i)
		camber, half := values[:l.basis.Cols], values[l.basis.Cols:]
		for j, p := range l.points {
			pair := row[2*j : 2*j+2]
			pair[0], pair[1] = fixed*p.x, camber[p.column]+p.side*half[p.column]+fixed*p.wedge
		}
	}
}

// section is the airfoil kind.
type section struct {
	*generator
	project  kind.Matrix // camber and half thickness at the training stations, then 1, to the encoder's input
	stations []kind.Station
	gap      float64
}

func newSection(w Weights, project kind.Matrix, stations []kind.Station, gap float64) *section {
	x := make([]float64, len(stations))
	for i, s := range stations {
		x[i] = s.X
	}
	slices.Sort(x)
	x = slices.Compact(x)
	points := make([]drawnPoint, len(stations))
	for i, s := range stations {
		column, _ := slices.BinarySearch(x, s.X)
		points[i] = drawnPoint{column, s.X, s.Side(), s.Side() * s.X * gap / 2}
	}
	basis := sectionBasis((w.Decoder.Outputs()+1)/2, x)
	g := newGenerator(w, 2*len(stations), func() layer[float64] {
		return &drawing{sectionLayer: sectionLayer[float64]{basis: basis}, points: points}
	})
	return &section{g, project, stations, gap}
}

func (s *section) Draw(stations []kind.Station, gap float64) kind.Section {
	return newSection(s.Weights, s.project, slices.Clone(stations), gap)
}

// splitContour sets curves to the camber, then half the thickness, of a contour at kind.Stations(kind.Points).
func splitContour(curves, xy []float64) {
	const nose = kind.Points / 2
	for j := range nose + 1 {
		upper, lower := xy[2*(nose-j)+1], xy[2*(nose+j)+1]
		curves[j], curves[nose+1+j] = (upper+lower)/2, (upper-lower)/2
	}
}

// Guess can ask the encoder only about a design at the training stations.
func (s *section) Guess(z, x []float64) {
	if len(s.stations) != kind.Points {
		s.guessBySample(z, x)
		return
	}
	curves, scores := simd.New[float64](1, s.project.Rows), simd.New[float64](1, s.project.Cols)
	splitContour(curves.Data, x)
	curves.Data[curves.Cols-1] = 1
	simd.Mul(scores, curves, s.project)
	s.generator.Guess(z, scores.Data)
}

type sectionParams struct {
	layouts
	Gap float64 `json:"gap"`
}

func (s *section) Store(set tensor.Set, prefix string) kind.Stored {
	stations := make([]float64, 0, 2*len(s.stations))
	for _, station := range s.stations {
		stations = append(stations, station.X, station.Side())
	}
	set[prefix+"stations"] = tensor.Of(stations, len(s.stations), 2)
	set[prefix+"project"] = tensor.Of(s.project.Data, s.project.Rows, s.project.Cols)
	return kind.Describe("section", sectionParams{s.store(set, prefix), s.gap}, set, prefix)
}

// RestoreSection is the kind.Restore of the type "section".
func RestoreSection(params json.RawMessage, _ []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	const maxControls = 128
	var p sectionParams
	if err := json.Unmarshal(params, &p); err != nil {
		return nil, err
	}
	w, err := p.restore(set, prefix)
	if err != nil {
		return nil, err
	}
	if n := w.Decoder.Outputs(); w.Encoder.Params == nil || n < 3 || n%2 == 0 || n > 2*maxControls || p.Gap < 0 || p.Gap > 1 {
		return nil, errors.New("its networks or its gap do not describe an airfoil")
	}
	project, err := set.Get(prefix+"project", kind.Points+2, w.Encoder.Inputs())
	if err != nil {
		return nil, err
	}
	pairs, err := set.Get(prefix+"stations", -1, 2)
	if err != nil {
		return nil, err
	}
	if n := pairs.Shape[0]; n == 0 || n > kind.MaxStations {
		return nil, errors.New("its count of stations is out of range")
	}
	stations := make([]kind.Station, pairs.Shape[0])
	for i := range stations {
		stations[i] = kind.Station{X: pairs.Values[2*i], Upper: pairs.Values[2*i+1] > 0}
	}
	return newSection(w, simd.View(project.Shape[0], project.Shape[1], project.Values), stations, p.Gap), nil
}
