package neural

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

// Limits on the points of a contour of the bezier kind.
const (
	minCurvePoints = 4
	maxCurvePoints = 10_000
)

// Bezier is the recipe of the bezier kind.
var Bezier = Entropic{
	Width: 64, Steps: 1000, Batch: 64, Stretch: 0.3, Rate: 3e-3, Decay: 0.2, Blur: 1, Dependency: 0.1, DependencyBlur: 1, CodeCost: 2,
	Iter: 10, Controls: 32, Modes: 16, Reach: 1, Gain: 0.1, Ridge: 1e-4, Clear: 1, Margin: 0.04, Quiet: 0.3,
}

// curveFrame returns the frame of a curveLayer that draws the mean contour at
// an input of zero. Each control point's unit is the spread of the contour near it, so
// that ends that all the data shares hardly move.
func (e Entropic) curveFrame(standard kind.Matrix, mean []float64, spread float64) (kind.Matrix, error) {
	points := len(mean) / 2
	n := min(e.Controls, points)
	frame, t, basis := simd.New[float64](2, 2*n), make([]float64, points), simd.New[float64](n, points)
	for j := range t {
		t[j] = float64(j) / float64(points-1)
	}
	newCurveLayer[float64](frame, 0, points).bernstein(basis, t)

	// Least squares, with a ridge on the spacing of the control points.
	gram, target := simd.New[float64](n, n), simd.New[float64](n, 2)
	simd.Mul(gram, basis, basis.T())
	simd.Mul(target, basis, simd.View(points, 2, mean))
	for i, ridge := 1, e.Ridge*float64(points)/192; i < n; i++ {
		simd.Axpy(gram.Row(i - 1)[i-1:i+1], ridge, []float64{1, -1})
		simd.Axpy(gram.Row(i)[i-1:i+1], ridge, []float64{-1, 1})
	}
	var control mat.Dense
	if err := control.Solve(mat.NewDense(n, n, gram.Data), mat.NewDense(n, 2, target.Data)); err != nil {
		return frame, fmt.Errorf("no curve fits the mean contour: %w", err)
	}
	variances := make([]float64, 2*points)
	for i := range standard.Rows {
		simd.ProdAdd(variances, 1/float64(standard.Rows), standard.Row(i), standard.Row(i))
	}
	for i := range n {
		j := i * (points - 1) / (n - 1)
		for c := range 2 {
			frame.Row(0)[c*n+i], frame.Row(1)[c*n+i] = control.At(i, c), e.Reach*spread*math.Sqrt(variances[2*j]+variances[2*j+1])
		}
	}
	return frame, nil
}

// bezierLoss returns the frame, the untrained generator and its loss.
func bezierLoss[T simd.Float](e Entropic, job kind.Job) (frame kind.Matrix, nets networks[T], terms []*matching[T], err error) {
	points := job.Rows.Cols / 2
	if points < minCurvePoints || points > maxCurvePoints {
		return frame, nil, nil, fmt.Errorf("the contours have %d points, and the bezier kind takes from %d to %d", points, minCurvePoints, maxCurvePoints)
	}
	standard, mean, spread, err := standardize(job.Rows)
	if err == nil {
		frame, err = e.curveFrame(standard, mean, spread)
	}
	if err != nil {
		return frame, nil, nil, err
	}
	// Training draws in units of the spread and about the first point, which float32 can hold wherever the data lies.
	n, local, centre := frame.Cols/2, frame.Clone(), make([]T, len(mean))
	for i, v := range mean {
		centre[i] = T((v - mean[i%2]) / spread)
	}
	for k := range frame.Cols {
		local.Row(0)[k], local.Row(1)[k] = (frame.At(0, k)-mean[k/n])/spread, frame.At(1, k)/spread
	}
	job.Rows = standard
	nets, terms = entropicLoss(e, job, 3*n+e.Modes, func() layer[T] {
		l := newCurveLayer[T](local, e.Modes, points)
		l.centre = centre
		return l
	})
	for _, m := range terms {
		if e.Airfoils {
			m.criteria = append(m.criteria, (&clearance[T]{centre: centre, chord: T(1 / spread), weight: m.weight * T(e.Clear), wedge: T(e.Margin)}).add)
		}
	}
	return frame, nets, terms, nil
}

// TrainBezier trains the bezier kind on contours of x, y pairs.
func (e Entropic) TrainBezier(ctx context.Context, job kind.Job) (kind.Map, error) {
	frame, nets, terms, err := bezierLoss[float32](e, job)
	if err != nil {
		return nil, err
	}
	return e.train(ctx, job, nets, terms, func(w Weights) kind.Map { return newBezier(w, frame, job.Rows.Cols/2) })
}

// bezier is the generator with a curveLayer.
type bezier struct {
	*generator
	frame kind.Matrix
}

func newBezier(w Weights, frame kind.Matrix, points int) *bezier {
	modes := w.Decoder.Outputs() - 3*frame.Cols/2
	return &bezier{newGenerator(w, 2*points, func() layer[float64] { return newCurveLayer[float64](frame, modes, points) }), frame}
}

type bezierParams struct {
	layouts
	Points int `json:"points"`
}

func (b *bezier) Store(set tensor.Set, prefix string) kind.Stored {
	set[prefix+"frame"] = tensor.Of(b.frame.Data, 2, b.frame.Cols)
	return kind.Describe("bezier", bezierParams{b.store(set, prefix), b.size / 2}, set, prefix)
}

// RestoreBezier is the kind.Restore of the type "bezier".
func RestoreBezier(params json.RawMessage, _ []kind.Map, set tensor.Set, prefix string) (kind.Map, error) {
	const most = 128 // control points, and terms of the series
	var p bezierParams
	if err := json.Unmarshal(params, &p); err != nil {
		return nil, err
	}
	w, err := p.restore(set, prefix)
	if err != nil {
		return nil, err
	}
	frame, err := set.Get(prefix+"frame", 2, -1)
	if err != nil {
		return nil, err
	}
	n := frame.Shape[1] / 2
	if modes := w.Decoder.Outputs() - 3*n; frame.Shape[1] != 2*n || n < 2 || n > most || modes < 1 || modes > most ||
		p.Points < minCurvePoints || p.Points > maxCurvePoints || w.Encoder.Params != nil {
		return nil, errors.New("its network, frame and count of points do not describe a Bezier curve")
	}
	return newBezier(w, simd.View(2, 2*n, frame.Values), p.Points), nil
}
