package neural

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/nn"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/internal/tensor"
)

const (
	minCurvePoints, maxCurvePoints = 4, 10_000
	curveControls, curveModes      = 32, 32
)

// meanCurve returns the control points of the Bezier curve that is nearest to a contour at
// even parameters. A ridge on their spacing is as weak as it can be while they stay near the
// contour: far ones would make the curve leap at the least change of a weight.
func meanCurve(contour kind.Matrix, n int) (kind.Matrix, error) {
	t, basis := make([]float64, contour.Rows), simd.New[float64](n, contour.Rows)
	for j := range t {
		t[j] = float64(j) / float64(len(t)-1)
	}
	newCurveLayer[float64](simd.New[float64](2, 2*n), 0, len(t)).bernstein(basis, t)
	extent := func(points kind.Matrix) float64 {
		low, high := kind.Range(points)
		return math.Hypot(high[0]-low[0], high[1]-low[1])
	}
	for ridge := 1e-9 * float64(len(t)); ; ridge *= 4 {
		gram, control := linalg.Gram(basis, 1), simd.New[float64](n, 2)
		for i := 1; i < n; i++ {
			simd.Axpy(gram.Row(i - 1)[i-1:i+1], ridge, []float64{1, -1})
			simd.Axpy(gram.Row(i)[i-1:i+1], ridge, []float64{-1, 1})
		}
		if err := linalg.Cholesky(gram, 1); err != nil {
			return control, fmt.Errorf("no curve fits the mean contour: %w", err)
		}
		simd.Mul(control, basis, contour)
		if linalg.Solve(gram, control, 1); extent(control) <= 4*extent(contour) || ridge > 1 {
			return control, nil
		}
	}
}

// curveFrame returns the frame of a curveLayer that draws the given mean of some centred
// contours at an input of zero. Each control point's unit follows the contours' spread near
// it, so that ends that they all share do not move.
func curveFrame(centred kind.Matrix, mean []float64) (kind.Matrix, error) {
	points := len(mean) / 2
	n := min(curveControls, points)
	control, err := meanCurve(simd.View(points, 2, mean), n)
	frame, variances := simd.New[float64](2, 2*n), make([]float64, 2*points)
	simd.Copy(simd.View(2, n, frame.Row(0)), control.T())
	for i := range centred.Rows {
		simd.ProdAdd(variances, 1/float64(centred.Rows), centred.Row(i), centred.Row(i))
	}
	for k := range frame.Cols {
		j := k % n * (points - 1) / (n - 1)
		frame.Row(1)[k] = 2 * math.Sqrt(variances[2*j]+variances[2*j+1])
	}
	return frame, err
}

// bezierLoss returns the frame, the untrained generator and its loss.
func bezierLoss[T simd.Float](e Entropic, job kind.Job) (frame kind.Matrix, nets networks[T], terms []*matching[T], err error) {
	points := job.Rows.Cols / 2
	if points < minCurvePoints || points > maxCurvePoints {
		return frame, nil, nil, fmt.Errorf("the contours have %d points, and the bezier kind takes from %d to %d", points, minCurvePoints, maxCurvePoints)
	}
	mean, spread, err := spreadOf(job.Rows)
	if err != nil {
		return frame, nil, nil, err
	}
	standard := simd.New[float64](job.Rows.Rows, job.Rows.Cols)
	linalg.Subtract(standard, job.Rows, mean, job.Threads)
	simd.Affine(standard.Data, 1/spread, standard.Data, 0)
	// Training draws in units of the spread and about the first point, which float32 can hold wherever the data lies.
	centre := make([]float64, len(mean))
	for i, v := range mean {
		centre[i] = (v - mean[i%2]) / spread
	}
	local, err := curveFrame(standard, centre)
	if err != nil {
		return frame, nil, nil, err
	}
	n := local.Cols / 2
	frame = local.Clone()
	simd.Affine(frame.Data, spread, frame.Data, 0)
	for k := range frame.Cols {
		frame.Row(0)[k] += mean[k/n]
	}
	job.Rows = standard
	nets, terms = entropicLoss(e, job, 3*n+curveModes, func() layer[T] {
		l := newCurveLayer[T](local, curveModes, points)
		l.centre = nn.Convert[T](centre)
		return l
	})
	if e.Airfoils {
		for _, m := range terms {
			m.criteria = append(m.criteria, (&clearance[T]{centre: nn.Convert[T](centre), chord: T(1 / spread), weight: m.weight}).add)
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
