package conditional

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/linalg"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/seam"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	mostJudged = 800       // sites whose held-out errors choose the smoother
	mostPairs  = 4_000_000 // of a judged site and any other, which bounds the time of that choice
	mostMisses = 4000      // rows whose held-out errors size the region
	leastReach = 0.01      // of the region along any axis, in the base's box
)

// Check says why no model can be learned from the conditions, if none can.
func Check(conditions kind.Matrix) error {
	if conditions.Cols > MaxConditions {
		return fmt.Errorf("there are %d conditions for each design, and at most %d are taken", conditions.Cols, MaxConditions)
	}
	if low, high := kind.Range(conditions); slices.Equal(low, high) {
		return errors.New("every design has the same conditions, so their effect cannot be learned")
	}
	return nil
}

// Train returns the base with a regression of the latent points, one in each row, on their conditions, which pass Check.
func Train(ctx context.Context, base kind.Map, latent, conditions kind.Matrix, threads int) (kind.Map, error) {
	m := &Model{base: base, ranges: ranges(conditions)}
	members := m.gather(latent, conditions)
	if err := m.tune(ctx, threads); err != nil {
		return nil, err
	}
	var misses []float64
	z := make([]float64, latent.Cols)
	for _, site := range kind.Sample(len(members), mostMisses) {
		if !m.heldOut(z, site, m.by) {
			continue
		}
		for _, k := range kind.Sample(len(members[site]), 1+mostMisses/len(members)) {
			for j, v := range latent.Row(members[site][k]) {
				misses = append(misses, v-z[j])
			}
		}
	}
	var err error
	m.reach, err = reach(simd.View(len(misses)/len(z), len(z), misses))
	return m.wrapped(), err
}

// ranges measures each condition. One that is positive and crowds at the low end
// of its range, as a Reynolds number over decades does, is taken by its logarithm.
func ranges(conditions kind.Matrix) []Range {
	low, high := kind.Range(conditions)
	all, column := make([]Range, conditions.Cols), make([]float64, conditions.Rows)
	for j := range all {
		for i := range column {
			column[i] = conditions.At(i, j)
		}
		plain, log := Range{Low: low[j], High: high[j]}, Range{Low: low[j], High: high[j], Log: true}
		middle := cloud.Median(column)
		if all[j] = plain; low[j] > 0 && high[j] > 5*low[j] && math.Abs(log.place(middle)-0.5) < math.Abs(plain.place(middle)-0.5) {
			all[j] = log
		}
	}
	return all
}

// gather makes the sites, and returns the rows of each.
func (m *Model) gather(latent, conditions kind.Matrix) (members [][]int) {
	charts := kind.Charts(m.base)
	totals, index := map[string]float64{}, map[string]int{}
	for i := range latent.Rows {
		place, chart := fmt.Sprint(conditions.Row(i)), seam.Chart(latent.At(i, 0), charts)
		key := fmt.Sprint(place, chart)
		if _, known := index[key]; !known {
			index[key], members, m.charts = len(members), append(members, nil), append(m.charts, chart)
		}
		members[index[key]] = append(members[index[key]], i)
		totals[place]++
	}
	m.lengths = lengths(m.base, kind.Thin(latent, 32))
	m.places, m.centres = simd.New[float64](len(members), conditions.Cols), simd.New[float64](len(members), latent.Cols)
	for site, rows := range members {
		copy(m.places.Row(site), m.place(conditions.Row(rows[0])))
		ones := slices.Repeat([]float64{1}, len(rows))
		robustFit(m.centres.Row(site), simd.View(len(rows), 1, ones), kind.Pick(latent, rows), ones, m.lengths, 0)
		m.shares = append(m.shares, float64(len(rows))/totals[fmt.Sprint(conditions.Row(rows[0]))])
	}
	return members
}

// lengths returns the mean length of each latent variable's derivative at the points.
func lengths(base kind.Map, points kind.Matrix) []float64 {
	d, size := base.Dims()
	mean, jacobian, scales := make([]float64, d), simd.New[float64](d, size), kind.Scales(base)
	for i := range points.Rows {
		base.Push(jacobian, points.Row(i), kind.Identity(d))
		for j := range mean {
			row := jacobian.Row(j)
			if scales != nil {
				simd.Quot(row, row, scales)
			}
			mean[j] += math.Sqrt(simd.Dot(row, row)) / float64(points.Rows)
		}
	}
	return mean
}

// heldOut estimates a site's centre from the other sites of its chart.
func (m *Model) heldOut(z []float64, site int, by smoother) bool {
	return m.estimate(z, m.places.Row(site), by, func(i int) bool { return i != site && m.charts[i] == m.charts[site] })
}

// tune chooses the smoother with the least mean held-out error: in turn the
// polynomial and its neighbours, and the weight of each condition. A change has
// to gain more the fewer the sites are, since few sites favour some by chance.
func (m *Model) tune(ctx context.Context, threads int) error {
	judged := kind.Sample(m.places.Rows, min(mostJudged, 100+mostPairs/m.places.Rows))
	errs, least := make([]float64, len(judged)), math.Inf(1)
	try := func(by smoother, gain float64) bool {
		if ctx.Err() != nil {
			return false
		}
		parallel.For(threads, len(judged), func(_, k int) {
			z, site := make([]float64, m.centres.Cols), judged[k]
			if m.heldOut(z, site, by) {
				errs[k] = m.shares[site] * distance(z, m.centres.Row(site), m.lengths)
			}
		})
		total := simd.Sum(errs)
		better := total < least*(1-gain)
		if better {
			m.by, least = by, total
		}
		return better
	}
	gain := 0.5 / float64(len(judged))
	try(smoother{Metric: slices.Repeat([]float64{1}, m.places.Cols), Neighbours: 5, Ridge: 1e-6}, 0)
	for round, changed := 0, true; round < 3 && changed; round++ {
		for _, by := range m.by.shapes() {
			try(by, gain/4)
		}
		changed = false
		for j := 0; j < m.places.Cols && m.places.Cols > 1; j++ {
			from := m.by
			for _, factor := range []float64{0.5, 2, 0.2, 5, 0.06, 16} {
				changed = try(from.weighing(j, factor), gain) || changed
			}
		}
	}
	return ctx.Err()
}

// shapes returns the smoothers to try with s's metric, the simplest first.
func (s smoother) shapes() (all []smoother) {
	for s.Degree = 0; s.Degree <= 2 && s.terms() <= mostTerms; s.Degree++ {
		for _, s.Neighbours = range []int{2, 3, 5, 8, 14, 25, mostNeighbours} {
			for _, s.Ridge = range []float64{1e-6, 0.02}[:min(2, 1+s.Degree)] {
				if 2*s.Neighbours > s.terms() {
					all = append(all, s)
				}
			}
		}
	}
	return all
}

func (s smoother) weighing(condition int, factor float64) smoother {
	s.Metric = slices.Clone(s.Metric)
	s.Metric[condition] *= factor
	return s
}

// reach returns the half-edges of a box that holds nearly all the misses: along
// each of their principal axes, a quarter more than the size of 19 in 20.
func reach(misses kind.Matrix) (kind.Matrix, error) {
	d := misses.Cols
	if misses.Rows == 0 { // each chart has one site: nothing says how near the optimum lies
		whole := kind.Identity(d)
		simd.Affine(whole.Data, 0.5, whole.Data, 0)
		return whole, nil
	}
	moments := simd.New[float64](d, d)
	simd.Mul(moments, misses.T(), misses)
	_, axes, err := linalg.Eigen(moments)
	if err != nil {
		return axes, err
	}
	sizes := make([]float64, misses.Rows)
	for j := range d {
		for i := range sizes {
			sizes[i] = math.Abs(simd.Dot(misses.Row(i), axes.Row(j)))
		}
		slices.Sort(sizes)
		simd.Affine(axes.Row(j), max(1.25*sizes[len(sizes)*19/20], leastReach), axes.Row(j), 0)
	}
	return axes, nil
}
