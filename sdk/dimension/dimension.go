// Package dimension estimates the intrinsic dimension of a set of rows: how many
// variables it takes to move about in them. The estimate tells how small a
// latent space can be.
//
// All three methods read the dimension from how fast the distances to a row's
// neighbours grow. They drop repeated rows first, use exact neighbours, and give
// the same answer in any unit of length. Columns of unlike units should be
// standardized beforehand.
package dimension

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latentopt/latentopt/internal/finite"
	"github.com/latentopt/latentopt/internal/neighbor"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/simd"
)

// Settings are the options of Estimate.
type Settings struct {
	Method  string `option:"method" default:"mle" choices:"mle,twonn,geomle" help:"estimator of the dimension"`
	K       int    `option:"k" default:"10" min:"2" max:"500" help:"neighbours of each row; geomle uses k to 4k, and twonn always 2"`
	Study   bool   `option:"study" help:"also estimate on random subsets of the rows and at other k, to show convergence"`
	Seed    int    `option:"seed" min:"0" help:"seed of the random choices"`
	Threads int    `option:"threads" min:"0" help:"threads to use; 0 is every core"`

	// Progress, if set, is called on the caller's goroutine.
	Progress func(done, total int)
}

// Result is an estimate and what it rests on.
type Result struct {
	Dimension float64  `json:"dimension"`
	Method    string   `json:"method"`
	K         int      `json:"k"`
	Rows      int      `json:"rows"`     // distinct rows
	Repeats   int      `json:"repeats"`  // rows dropped as repeats of others
	Reliable  bool     `json:"reliable"` // there are no warnings
	Warnings  []string `json:"warnings"` // reasons not to trust the estimate
	Study     []Sample `json:"study"`    // by rising Rows, then K; empty unless asked for
}

// mostNeighbors bounds the lists of neighbours, at 6 GiB.
const mostNeighbors = 1 << 28

// Estimate returns the intrinsic dimension of rows, which holds one row of width
// values after another.
func Estimate(ctx context.Context, rows []float64, width int, s Settings) (Result, error) {
	if err := option.Resolve(&s); err != nil {
		return Result{}, err
	}
	matrix, err := check(rows, width)
	if err != nil {
		return Result{}, err
	}
	cloud := neighbor.Distinct(matrix)
	n, m := len(cloud.Rows), methods[s.Method]
	if s.Method == "twonn" {
		s.K = 2
	}
	switch {
	case s.Method == "geomle" && s.K < 3:
		return Result{}, fmt.Errorf("option k: geomle needs at least 3, not %d", s.K)
	case n < m.leastRows(s.K):
		return Result{}, fmt.Errorf("%s with k = %d needs at least %d distinct rows, and the data has %d among its %d", s.Method, s.K, m.leastRows(s.K), n, matrix.Rows)
	}
	r := run{Settings: s, method: m, cloud: cloud, rng: rand.New(rand.NewPCG(uint64(s.Seed), 0))}
	r.plan()
	if count := m.neighbors(slices.Max(r.ks)); n > mostNeighbors/count {
		return Result{}, fmt.Errorf("%d rows with %d neighbours each are over the limit of %d: use a sample of the rows, or a smaller k", n, count, mostNeighbors)
	}
	result := Result{Method: s.Method, K: s.K, Rows: n, Repeats: matrix.Rows - n, Study: []Sample{}}
	samples, err := r.samples(ctx)
	if err != nil {
		return Result{}, err
	}
	whole := slices.IndexFunc(samples, func(e Sample) bool { return e.Rows == n && e.K == s.K })
	if whole < 0 {
		return Result{}, fmt.Errorf("%s cannot read these rows: their neighbours are at equal distances, as on a regular grid; try mle with a larger k", s.Method)
	}
	if result.Dimension = samples[whole].Dimension; s.Study {
		result.Study = samples
	}
	result.Warnings = warnings(result, width)
	result.Reliable = len(result.Warnings) == 0
	return result, nil
}

// check returns the rows as a matrix, rescaled if their squares would leave the range of float64.
func check(rows []float64, width int) (m simd.Matrix[float64], err error) {
	switch {
	case width < 1 || len(rows) == 0:
		return m, fmt.Errorf("there is no data: %d values in rows of %d", len(rows), width)
	case len(rows)%width != 0:
		return m, fmt.Errorf("row %d has %d values, and the others have %d", len(rows)/width, len(rows)%width, width)
	}
	if square := simd.Dot(rows, rows); !(square > 1e-150 && square < 1e150) {
		if i := finite.FirstNot(rows); i >= 0 {
			return m, fmt.Errorf("row %d, column %d (counting from 0) is %v", i/width, i%width, rows[i])
		}
		rows = slices.Clone(rows)
		simd.Affine(rows, 1/max(simd.Max(rows), -simd.Min(rows), 1e-300), rows, 0)
	}
	return simd.View(len(rows)/width, width, rows), nil
}

// warnings gives the reasons to doubt an estimate d. Neighbours are only near if
// there are 10^(d/2) rows (Eckmann and Ruelle's bound), and under 100 rows chance
// alone moves an estimate by a tenth.
func warnings(r Result, width int) []string {
	all := []string{}
	if needed := max(100, math.Pow(10, r.Dimension/2)); float64(r.Rows) < needed {
		count := fmt.Sprintf("%.0f", math.Ceil(needed))
		if needed > 1e6 {
			count = "millions"
		}
		all = append(all, fmt.Sprintf("too little data: %d distinct rows, where a dimension of %.1f takes %s; the true one may well be higher", r.Rows, r.Dimension, count))
	}
	if r.Dimension > 1.25*float64(width) {
		all = append(all, fmt.Sprintf("the estimate is above the %d columns: the rows are few, or more evenly spaced than a random sample", width))
	}
	for _, e := range r.Study {
		if e.K == r.K && e.Rows == r.Rows/4 && math.Abs(e.Dimension-r.Dimension) > 0.1*r.Dimension+e.Deviation {
			all = append(all, fmt.Sprintf("not converged: a quarter of the rows gives %.1f, and all give %.1f", e.Dimension, r.Dimension))
		}
	}
	return all
}
