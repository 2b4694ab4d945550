package sdk

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/latentopt/latentopt/internal/cloud"
	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/dimension"
)

// Sizing says how training chose a model's size.
type Sizing struct {
	LatentDim int         `json:"latent_dim"`
	CodeDim   int         `json:"code_dim"`           // the estimate, rounded, and at most LatentDim
	Estimate  float64     `json:"estimate,omitempty"` // of the intrinsic dimension; 0 if the distinct rows are too few
	Distinct  int         `json:"distinct"`           // rows that are no near copies, of at most 2000 looked at
	HeldOut   int         `json:"held_out"`           // rows that judged the fits; 0 if all rows were fitted and judged
	Tried     []SizeTried `json:"tried"`
	Summary   string      `json:"summary"` // all this in a sentence
}

// String returns the summary.
func (z *Sizing) String() string { return z.Summary }

// SizeTried is the fit at one size.
type SizeTried struct {
	LatentDim int     `json:"latent_dim"`
	Error     float64 `json:"error"` // typical distance of a row from the model, as a share of the rows' radius
}

const (
	sizingRows  = 2000
	sizingAxes  = 64
	sizingSteps = 300
	closeFit    = 0.02 // an error that needs no more variables
	fairFit     = 0.2
)

var sizes = []int{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32}

// chooseSize fits the probe at growing sizes, and
// takes the first that fits held-out rows closely or leaves of them only noise. Past the estimated
// dimension a gain is sooner taken for noise. A conditional model stops only at a fair fit: its
// regression averages noise away and narrows the search, so spare variables cost it little.
func chooseSize(ctx context.Context, probe trainer, job kind.Job, s TrainSettings, conditional bool) (*Sizing, error) {
	job = job.On(kind.Sample(job.Rows.Rows, sizingRows))
	components, err := spectral.Reduce(job.Rows, sizingAxes, job.Threads)
	if err != nil {
		return nil, err
	}
	job.Rows, job.Steps = components.Scores, min(cmp.Or(job.Steps, sizingSteps), sizingSteps)
	job.Progress, job.Record, job.Chose = func(int, int) {}, func(float64) {}, func(string, float64) {}
	_, radius := cloud.Mean(job.Rows)
	z := &Sizing{}
	z.estimate(ctx, job.Rows, job.Threads)
	held := job.Rows
	if folds := cloud.Folds(job.Rows, job.Runs, 4); folds != nil {
		kept, out := cloud.Split(folds, 1)
		job, held, z.HeldOut = job.On(kept), kind.Pick(job.Rows, out), len(out)
	}
	linear := noSettings(spectral.TrainLinear)
	miss := func(train trainer) float64 {
		manifold, failure := train(ctx, job, s)
		if err = cmp.Or(err, failure); err != nil {
			return 0
		}
		return typicalMiss(manifold, held, job.Threads) / radius
	}
	reason := "the most that is chosen for these rows"
	for _, job.LatentDim = range ladder(min(flatSize(components.Scores, radius), job.Rows.Rows-1)) {
		now := SizeTried{job.LatentDim, miss(probe)}
		if float64(job.LatentDim) > max(z.Estimate, 1) && miss(linear) <= 1.05*now.Error {
			probe = linear // the kind bends to no gain, so the cheap one can judge the larger sizes
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		slight := 0.1
		if z.Estimate > 0 && float64(z.LatentDim) >= z.Estimate {
			slight = 0.33
		}
		z.Tried = append(z.Tried, now)
		if last := z.Tried[max(len(z.Tried)-2, 0)]; last != now && (!conditional || last.Error <= fairFit) && onlyNoise(last, now, job.Rows.Cols, slight) {
			reason = "since more fitted only noise"
			break
		}
		if z.LatentDim = now.LatentDim; now.Error <= closeFit {
			reason = "the fewest that fit closely"
			break
		}
	}
	z.conclude(reason)
	return z, nil
}

// flatSize returns the count of principal axes that hold all the rows closely, which no kind needs to exceed.
func flatSize(scores kind.Matrix, radius float64) int {
	for size := 1; size < scores.Cols; size++ {
		if _, rest := cloud.Mean(scores.Slice(0, scores.Rows, size, scores.Cols)); rest <= closeFit/2*radius {
			return size
		}
	}
	return scores.Cols
}

// ladder returns the sizes to try, up to most.
func ladder(most int) []int {
	var rungs []int
	for _, size := range sizes {
		rungs = append(rungs, min(size, most))
	}
	return slices.Compact(rungs)
}

// estimate measures the intrinsic dimension without near copies. Too few rows for that leave the fit alone to decide.
func (z *Sizing) estimate(ctx context.Context, rows kind.Matrix, threads int) {
	distinct, _ := cloud.Cover(rows, cloud.NearCopy)
	if z.Distinct = len(distinct); z.Distinct < rows.Rows {
		rows = kind.Pick(rows, distinct)
	}
	if result, err := dimension.Estimate(ctx, rows.Data, rows.Cols, dimension.Settings{Threads: threads}); err == nil {
		z.Estimate = result.Dimension
	}
}

// typicalMiss returns the mean distance of rows from a map, without the worst 15%, which in a frontier are strays.
func typicalMiss(manifold kind.Map, rows kind.Matrix, threads int) float64 {
	d, _ := manifold.Dims()
	misses := make([]float64, rows.Rows)
	parallel.For(threads, rows.Rows, func(_, i int) {
		misses[i] = math.Sqrt(kind.Nearest(manifold, make([]float64, d), rows.Row(i)))
	})
	slices.Sort(misses)
	misses = misses[:len(misses)-len(misses)*15/100]
	return simd.Sum(misses) / float64(len(misses))
}

// onlyNoise reports whether the step to a larger size gained as a step into noise does: for each
// added variable, little more than an even share of what was left, and a slight share of what each earlier variable gained.
func onlyNoise(small, large SizeTried, width int, slight float64) bool {
	left := small.Error * small.Error
	gain := (left - large.Error*large.Error) / float64(large.LatentDim-small.LatentDim)
	return gain <= 2*left/float64(width-small.LatentDim) && gain < slight*(1-left)/float64(small.LatentDim)
}

func (z *Sizing) conclude(reason string) {
	z.CodeDim = z.LatentDim
	fit := z.Tried[slices.IndexFunc(z.Tried, func(t SizeTried) bool { return t.LatentDim == z.LatentDim })]
	judged := fmt.Sprintf("%d held-out rows", z.HeldOut)
	if z.HeldOut == 0 {
		judged = "the rows, too few to hold any out,"
	}
	z.Summary = fmt.Sprintf("chose latent_dim %d, %s: it misses %s by %.2g%% of their spread", z.LatentDim, reason, judged, 100*fit.Error)
	if z.Estimate > 0 {
		z.CodeDim = min(max(int(math.Round(z.Estimate)), 1), z.LatentDim)
		z.Summary += fmt.Sprintf("; the estimated dimension is %.1f", z.Estimate)
	}
}
