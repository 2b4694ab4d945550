package search

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/simd"
)

// acquisition scores a point by the logarithm of what a run there is expected to gain.
type acquisition struct {
	ensemble
	front     [][2]float64 // the predicted objectives of the best feasible points; none if no point is feasible
	reference [2]float64   // the corner that bounds a hypervolume
}

// newAcquisition takes the levels to beat from the surrogates and not from the
// told values, which may be noisy. Pending points count with what is expected of them.
func newAcquisition(e ensemble, h History, s standing) acquisition {
	a, p := acquisition{ensemble: e}, e.p
	leaders := s.front
	if len(p.Objectives) == 1 {
		leaders = slices.DeleteFunc(slices.Clone(s.order[:min(len(s.order), 5)]), func(i int) bool { return s.violation[i] > 0 })
	}
	var points [][2]float64
	for k, warped := range e.predict(p.inputsOf(h, leaders)) {
		if points = append(points, a.medians(warped)); len(p.Objectives) == 2 {
			points[k] = s.objectives[leaders[k]]
		}
	}
	for _, warped := range e.predict(p.inputs(stack(h.Pending, p.Dim))) {
		if a.logFeasible(warped, e.outlook(warped)) > math.Log(0.4) {
			points = append(points, a.medians(warped))
		}
	}
	slices.SortFunc(points, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	for _, point := range points {
		if a.front == nil || point[1] < a.front[len(a.front)-1][1] {
			a.front = append(a.front, point)
		}
	}
	if a.front == nil {
		return a
	}
	for k := range p.Objectives {
		low, high := a.front[0][k], a.front[len(a.front)-1][k]
		low, high = min(low, high), max(low, high)
		for _, i := range s.order {
			high = max(high, s.objectives[i][k])
		}
		a.reference[k] = high + 0.1*max(high-low, 1e-9*math.Abs(high), 1e-200)
	}
	return a
}

func (a acquisition) medians(warped []normal) (objectives [2]float64) {
	y := a.outlook(warped).median
	for k, g := range a.p.Objectives {
		objectives[k] = g.Value(y)
	}
	return objectives
}

// against returns the distribution of a goal and a level of it in the same units:
// the surrogate's own for a plain goal, where the distribution is exact.
func (a acquisition) against(g Goal, level float64, warped []normal, o outlook) (normal, float64) {
	if !g.plain() {
		return g.spread(o), level
	}
	j, sign := g.Terms[0].Output, math.Copysign(1, g.Terms[0].Weight)
	return normal{sign * warped[j].mean, warped[j].deviation}, sign * a.surrogates[j].warped(g.output(level))
}

// logFeasible returns the logarithm of the chance that all constraints hold.
func (a acquisition) logFeasible(warped []normal, o outlook) (sum float64) {
	for _, g := range a.p.Constraints {
		n, level := a.against(g, 0, warped, o)
		sum += logCDF(n.standard(level))
	}
	return sum
}

// score adds the logarithms of the gain, of the chance that the constraints hold, and of the chance that the run succeeds.
func (a acquisition) score(warped []normal) float64 {
	var o outlook
	goals, composite := a.p.Objectives, func(g Goal) bool { return !g.plain() }
	if len(goals) == 2 || composite(goals[0]) || slices.ContainsFunc(a.p.Constraints, composite) {
		o = a.outlook(warped)
	}
	score := a.logFeasible(warped, o)
	if failure := a.surrogates[a.p.Outputs]; failure.Model != nil {
		label := warped[a.p.Outputs]
		label.deviation = math.Sqrt(label.deviation*label.deviation + failure.Noise())
		score += 2 * logCDF(label.standard(0)) // squared: a failed run teaches the other surrogates nothing
	}
	switch {
	case a.front == nil:
	case len(goals) == 2:
		score += logHypervolumeImprovement(goals[0].spread(o), goals[1].spread(o), a.front, a.reference)
	default:
		score += a.p.Gain(a.against(goals[0], a.front[0][0], warped, o))
	}
	return score
}

// gradient returns the score at the surrogates' input x and sets its gradient:
// the surrogates' own gradients, chained with central differences of the score in their means and deviations.
// Each surrogate's deviation is first widened by its blur.
func (a acquisition) gradient(grad, x, blur []float64) float64 {
	warped := make([]normal, len(a.surrogates))
	slopes := simd.New[float64](2*len(warped), len(x))
	for j, s := range a.surrogates {
		if s.Model != nil {
			mean, deviation := s.Gradient(slopes.Row(2*j), slopes.Row(2*j+1), x)
			warped[j] = normal{mean, math.Hypot(deviation, blur[j])}
			simd.Affine(slopes.Row(2*j+1), deviation/warped[j].deviation, slopes.Row(2*j+1), 0)
		}
	}
	clear(grad)
	for j, s := range a.surrogates {
		if s.Model == nil {
			continue
		}
		step := 1e-3 * warped[j].deviation
		for k, moment := range []*float64{&warped[j].mean, &warped[j].deviation} {
			at := *moment
			*moment = at + step
			rise := a.score(warped)
			*moment = at - step
			simd.Axpy(grad, (rise-a.score(warped))/(2*step), slopes.Row(2*j+k))
			*moment = at
		}
	}
	return a.score(warped)
}
