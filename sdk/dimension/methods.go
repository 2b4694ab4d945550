package dimension

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/neighbor"
	"github.com/latentopt/latentopt/internal/simd"
)

// method is an estimator. Below, T_j is the distance from a row to its jth neighbour.
type method struct {
	leastRows, neighbors func(k int) int
	// estimate returns NaN, or a wild number, if the distances are too regular.
	estimate func(lists [][]neighbor.Neighbor, k int, rng *rand.Rand, threads int) float64
}

var methods = map[string]method{
	"mle":    {func(k int) int { return k + 1 }, func(k int) int { return k }, mle},
	"twonn":  {func(int) int { return 3 }, func(int) int { return 2 }, twoNN},
	"geomle": {func(k int) int { return 5*k + 1 }, func(k int) int { return 10 * k }, geoMLE},
}

// mle is the maximum likelihood estimate of Levina and Bickel, with the inverses
// averaged as MacKay and Ghahramani advise: 1/d = the mean of ln(T_k / T_j) over
// the rows and over j < k.
func mle(lists [][]neighbor.Neighbor, k int, _ *rand.Rand, _ int) float64 {
	const together = 64 // lists, whose places in memory are then fetched at once
	sum, logs := 0.0, make([]float64, 0, together*k)
	for some := range slices.Chunk(lists, together) {
		logs = logs[:0]
		for _, list := range some {
			for _, e := range list[:k] {
				logs = append(logs, max(e.Square, 1e-300))
			}
		}
		simd.Log(logs, logs)
		for row := range slices.Chunk(logs, k) {
			for _, v := range row {
				sum += (row[k-1] - v) / 2
			}
		}
	}
	return float64(len(lists)*(k-1)) / sum
}

// twoNN is the estimate of Facco, d'Errico, Rodriguez and Laio. The ratios
// μ = T_2 / T_1 follow 1 - F(μ) = μ^-d, so d is the slope of -ln(1 - i/n) on
// ln μ_i through the origin, for the sorted ratios i = 1, 2, ... without the
// largest tenth. It is NaN if a quarter of the ratios are ties.
func twoNN(lists [][]neighbor.Neighbor, _ int, _ *rand.Rand, _ int) float64 {
	n := len(lists)
	logs := make([]float64, n)
	for i, list := range lists {
		logs[i] = math.Log(list[1].Square/list[0].Square) / 2
	}
	if slices.Sort(logs); logs[n/4] < 1e-6 {
		return math.NaN()
	}
	var xy, xx float64
	for i, x := range logs[:9*n/10] {
		xy -= x * math.Log1p(-float64(i+1)/float64(n))
		xx += x * x
	}
	return xy / xx
}
