package search

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/internal/simd"
)

var (
	// errExhausted says that the limits leave no point that has not been tried.
	errExhausted = errors.New("every point that meets the limits has been tried")
	// errNoResult says that there is nothing to predict from.
	errNoResult = errors.New("no run has succeeded yet")
)

// Propose returns the next point to run, which meets the limits and is not in
// the history, and the warm state for the next call. Any warm state is accepted.
func Propose(p *Problem, h History, warm []float64, rng *rand.Rand) (u, nextWarm []float64, err error) {
	if u := p.nextStart(h); u != nil {
		return u, warm, nil
	}
	s, n := newStanding(p, h), len(h.Points)+len(h.Pending)
	if n < p.initial() || len(s.order) == 0 {
		u, err = p.spreadOut(h, p.designBox(n), rng)
		return u, warm, err
	}
	leaders, radius := s.order[:min(len(s.order), 5)], s.radius(p, h)
	if len(p.Objectives) == 2 && s.front != nil {
		leaders, radius = nil, 1
		for _, k := range rng.Perm(len(s.front)) {
			leaders = append(leaders, s.front[k])
		}
	}
	points := make([][]float64, len(leaders))
	for k, i := range leaders {
		points[k] = h.Points[i]
	}
	// The surrogates see the whole of a short history, and a part of a long one.
	count := min(max(len(h.Points)/2, 200), 600)
	e, warm, err := fit(p, h, s, leaders[0], count, warm)
	if err == nil {
		err = e.believeUnknown(h, s, points[0], count/2)
	}
	// A covariance that cannot be factored costs one well-chosen point, and does not end the run.
	if err == nil {
		u = newClimb(newAcquisition(e, h, s), points[0], radius).best(h, points, rng)
	}
	if u == nil {
		u, err = p.spreadOut(h, wholeBox(p.Dim), rng)
	}
	return u, warm, err
}

// believeUnknown tells the surrogates of the points that have no result: at most
// count failed ones, as no better than the best tenth of the runs, and the latest pending ones.
func (e ensemble) believeUnknown(h History, s standing, centre []float64, count int) error {
	var failed []int
	for i, v := range s.violation {
		if math.IsInf(v, 1) {
			failed = append(failed, i)
		}
	}
	floor := h.Outputs[s.order[len(s.order)/10]]
	if err := e.believe(e.p.inputsOf(h, nearest(failed, h, centre, count)), floor); err != nil {
		return err
	}
	return e.believe(e.p.inputs(stack(h.Pending[max(len(h.Pending)-2*count, 0):], e.p.Dim)), nil)
}

// Predict returns the median and the deviation of each goal, objectives first, at each of the points u.
func Predict(p *Problem, h History, warm []float64, u []float64) (mean, deviation []float64, err error) {
	s := newStanding(p, h)
	if len(s.order) == 0 {
		return nil, nil, errNoResult
	}
	e, _, err := fit(p, h, s, s.order[0], 1500, warm)
	if err != nil {
		return nil, nil, err
	}
	for _, warped := range e.predict(p.inputs(simd.View(len(u)/p.Dim, p.Dim, u))) {
		o := e.outlook(warped)
		for _, goals := range [][]Goal{p.Objectives, p.Constraints} {
			for _, g := range goals {
				n := g.spread(o)
				mean, deviation = append(mean, n.mean), append(deviation, n.deviation)
			}
		}
	}
	return mean, deviation, nil
}
