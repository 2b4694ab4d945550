package dimension

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/neighbor"
)

// Sample is one point of the convergence study: the mean and standard deviation
// of the estimates from random subsets of so many rows.
type Sample struct {
	Rows      int     `json:"rows"`
	K         int     `json:"k"`
	Dimension float64 `json:"dimension"`
	Deviation float64 `json:"deviation"`
}

// The study halves the rows up to this often, and draws so many subsets of each size.
const halvings, draws = 5, 5

// run is the estimates that one call makes.
type run struct {
	Settings
	method
	cloud       neighbor.Cloud
	rng         *rand.Rand
	sizes, ks   []int // sizes fall, starting with all the rows
	done, total int   // rows whose neighbours are searched
}

func (r *run) plan() {
	n := len(r.cloud.Rows)
	r.sizes, r.ks, r.total = []int{n}, []int{r.K}, n
	if !r.Study {
		return
	}
	if r.Method == "mle" {
		r.ks = slices.Compact([]int{max(2, r.K/2), r.K, 2 * r.K})
	}
	for size := n / 2; size >= max(20, r.leastRows(r.K)) && len(r.sizes) <= halvings; size /= 2 {
		r.sizes, r.total = append(r.sizes, size), r.total+draws*size
	}
}

// samples leaves out the estimates that the method cannot make.
func (r *run) samples(ctx context.Context) (all []Sample, err error) {
	for _, size := range r.sizes {
		estimates := make([][]float64, len(r.ks))
		for draw := 0; draw == 0 || draw < draws && size < r.sizes[0]; draw++ {
			lists, err := r.search(ctx, size)
			if err != nil {
				return nil, err
			}
			for i, k := range r.ks {
				if size < r.leastRows(k) {
					continue
				}
				// Beyond this limit the neighbours are as good as equally far. NaN fails too.
				if d := r.estimate(lists, k, r.rng, r.Threads); d > 0 && d < 4*float64(r.cloud.Matrix.Cols+2) {
					estimates[i] = append(estimates[i], d)
				}
			}
		}
		var row []Sample
		for i, values := range estimates {
			var m moments
			for _, v := range values {
				m.add(v)
			}
			if m.count > 0 {
				row = append(row, Sample{size, r.ks[i], m.mean, m.deviation()})
			}
		}
		all = append(row, all...)
	}
	r.report(0)
	return all, nil
}

// search finds the neighbours within a random subset of the rows.
func (r *run) search(ctx context.Context, size int) ([][]neighbor.Neighbor, error) {
	cloud := r.cloud
	if rows := slices.Clone(cloud.Rows); size < len(rows) {
		r.rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		cloud.Rows = rows[:size]
	}
	defer func() { r.done += size }()
	return neighbor.Nearest(ctx, cloud, min(size-1, r.neighbors(slices.Max(r.ks))), r.Threads, r.report)
}

func (r *run) report(done int) {
	if r.Progress != nil {
		r.Progress(r.done+done, r.total)
	}
}

// moments is a running mean and standard deviation, by Welford's method.
type moments struct{ count, mean, squares float64 }

func (m *moments) add(v float64) {
	m.count++
	step := v - m.mean
	m.mean += step / m.count
	m.squares += step * (v - m.mean)
}

func (m *moments) deviation() float64 { return math.Sqrt(m.squares / max(1, m.count-1)) }
