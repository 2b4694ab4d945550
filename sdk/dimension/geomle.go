package dimension

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/neighbor"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
)

const (
	resamples = 20
	ridge     = 5e-3
)

// geoMLE is the estimate of Gomtsyan, Mokrov, Panov and Yanovich, which removes
// the bias of curvature and uneven density. For each row and each k from least to
// 4 least, it averages T_k and the local estimate (k-2) / Σ ln(T_k / T_j) over
// bootstrap resamples of the rows. It extrapolates the estimate to T = 0, and
// averages that over the rows.
//
// A resample holds 63% of the rows, so its neighbours are read from a list that
// is 2.5 times as long, with no new search.
func geoMLE(lists [][]neighbor.Neighbor, least int, rng *rand.Rand, threads int) float64 {
	n, most := len(lists), len(lists[0])*2/5
	drawn := make([]uint32, n) // a bit for each resample that holds the row
	for r := range resamples {
		for range n {
			drawn[rng.IntN(n)] |= 1 << r
		}
	}
	// The ridge would depend on the unit of length, so that is the typical diameter of a neighbourhood.
	unit := 0.0
	for _, list := range lists {
		unit += math.Log(list[most-1].Square) / 2 / float64(n)
	}
	unit = 2 * math.Exp(unit)

	local := make([]float64, n)
	parallel.Blocks(threads, n, 256, func(_, from, to int) {
		logs, scales := make([]float64, len(lists[0])), make([]scale, most+1)
		for i, list := range lists[from:to] {
			logDistances(logs, list)
			clear(scales)
			for r := range resamples {
				resample(scales, least, list, logs, drawn, r)
			}
			local[from+i] = extrapolate(scales[least:], unit)
		}
	})
	local = slices.DeleteFunc(local, math.IsNaN)
	return simd.Sum(local) / float64(len(local))
}

// resample adds to scales[k], for k >= least, what the neighbours within resample r give.
func resample(scales []scale, least int, list []neighbor.Neighbor, logs []float64, drawn []uint32, r int) {
	for j, k, sum := 0, 0, 0.0; j < len(list) && k+1 < len(scales); j++ {
		if drawn[list[j].Point]>>r&1 == 0 {
			continue
		}
		k, sum = k+1, sum+logs[j]
		if spread := float64(k)*logs[j] - sum; k >= least && spread > 1e-6 {
			scales[k].estimate.add(float64(k-2) / spread)
			scales[k].lengths += math.Sqrt(list[j].Square)
		}
	}
}

// scale holds what the resamples gave for one row and one k.
type scale struct {
	estimate moments
	lengths  float64 // sum of T_k
}

// extrapolate returns the d of the ridge regression estimate = d + a T + b T²,
// with the weights 1 / standard deviation.
func extrapolate(scales []scale, unit float64) float64 {
	var total, meanT, meanQ, meanY, tt, tq, qq, ty, qy float64
	for _, s := range scales {
		deviation := s.estimate.deviation()
		if deviation == 0 {
			continue
		}
		t, w := s.lengths/s.estimate.count/unit, 1/deviation
		dt, dq, dy := t-meanT, t*t-meanQ, s.estimate.mean-meanY
		total += w
		share := w / total
		meanT, meanQ, meanY = meanT+share*dt, meanQ+share*dq, meanY+share*dy
		w *= 1 - share
		tt, tq, qq, ty, qy = tt+w*dt*dt, tq+w*dt*dq, qq+w*dq*dq, ty+w*dt*dy, qy+w*dq*dy
	}
	if total == 0 {
		return math.NaN()
	}
	tt, qq = tt+ridge, qq+ridge
	a, b := qq*ty-tq*qy, tt*qy-tq*ty
	return meanY - (a*meanT+b*meanQ)/(tt*qq-tq*tq)
}

// logDistances sets logs[j] = ln T_(j+1).
func logDistances(logs []float64, list []neighbor.Neighbor) {
	for j := range logs {
		logs[j] = max(list[j].Square, 1e-300)
	}
	simd.Log(logs, logs)
	simd.Affine(logs, 0.5, logs, 0)
}
