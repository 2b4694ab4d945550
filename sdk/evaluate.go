package sdk

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/parallel"
	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/sdk/metrics"
)

// EvaluateSettings says how a model is compared with data.
type EvaluateSettings struct {
	Samples int `option:"samples" default:"2000" min:"2" max:"50000" help:"designs drawn from the box, and the most that are taken from the data"`
	Seed    int `option:"seed" min:"0" help:"seed of all randomness"`

	// Progress, if set, is called from time to time on the caller's goroutine.
	Progress func(done, total int)
}

// Evaluation is how well a model matches some data. Package metrics defines the figures.
type Evaluation struct {
	MMD         float64  `json:"mmd"`             // lower is better
	Consistency float64  `json:"consistency"`     // of the codes, or else of all the variables; 1 is best
	Diversity   float64  `json:"diversity"`       // 1 is a match
	RVOD        *float64 `json:"rvod,omitempty"`  // of contours; 1 is a match
	Valid       *float64 `json:"valid,omitempty"` // of airfoils: the share of the box that is one

	// The distances of the data's designs from the model's nearest. For airfoils
	// these are gaps of the ordinates in chords, and otherwise as Fit gives them.
	FitMedian float64 `json:"fit_median"`
	FitP90    float64 `json:"fit_p90"`
	FitMax    float64 `json:"fit_max"`

	Designs int `json:"designs"` // taken from the data
	Samples int `json:"samples"` // drawn from the box
}

// Evaluate compares designs drawn uniformly from the box with the data, which
// for an honest figure the model was not trained on. It takes what Fit takes,
// and measures columns in the model's scales.
func (m *Model) Evaluate(ctx context.Context, data Data, settings EvaluateSettings) (Evaluation, error) {
	if err := cmp.Or(option.Resolve(&settings), data.check()); err != nil {
		return Evaluation{}, err
	}
	if data.Len() < 2 {
		return Evaluation{}, fmt.Errorf("a comparison needs at least 2 designs, and the data has %d", data.Len())
	}
	judged := newModel(m.encoder(), m.info, m.threads)
	size := judged.Size()
	if settings.Samples > MaxDataValues/size {
		return Evaluation{}, fmt.Errorf("%d samples of %d numbers are over the limit of %d numbers: lower the option samples", settings.Samples, size, MaxDataValues)
	}
	rows, err := data.convert(size, m.threads, func(design []float64) ([]float64, error) { return m.redraw(design, len(data.Contours) > 0) })
	if err != nil {
		return Evaluation{}, err
	}
	rows = kind.Thin(rows, settings.Samples)
	e, airfoils := Evaluation{Designs: rows.Rows, Samples: settings.Samples}, m.standard != nil || m.drawsContours() && areAirfoils(rows)
	if err := judged.measureFits(ctx, &e, rows, airfoils, settings.Progress); err != nil {
		return Evaluation{}, err
	}
	if err := judged.measureSample(&e, rows, airfoils, rand.New(rand.NewPCG(uint64(settings.Seed), 0))); err != nil {
		return Evaluation{}, err
	}
	return e, nil
}

func (m *Model) drawsContours() bool {
	return len(m.info.Shape) == 2 && m.info.Shape[0] >= 3 && m.info.Shape[1] == 2
}

// areAirfoils reports whether most of the contours are valid airfoils from about 0 to 1 in x.
func areAirfoils(contours kind.Matrix) bool {
	count := 0
	for i := range contours.Rows {
		xy, nose := contours.Row(i), math.Inf(1)
		for point := range slices.Chunk(xy, 2) {
			nose = min(nose, point[0])
		}
		if math.Abs(nose) < 0.05 && math.Abs(xy[0]-1) < 0.05 && metrics.Valid(xy) {
			count++
		}
	}
	return 2*count > contours.Rows
}

func (m *Model) measureFits(ctx context.Context, e *Evaluation, rows kind.Matrix, airfoils bool, progress func(done, total int)) error {
	gaps, block := make([]float64, rows.Rows), 16*parallel.Threads(m.threads)
	for done := 0; done < rows.Rows; done += block {
		if progress != nil {
			progress(done, rows.Rows)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		parallel.For(m.threads, min(block, rows.Rows-done), func(_, k int) {
			z, design := simd.New[float64](1, m.LatentDim()), rows.Row(done+k)
			if gaps[done+k] = m.nearest(m.manifold, z.Data, design); airfoils {
				fitted := simd.New[float64](1, rows.Cols)
				m.manifold.Decode(fitted, z)
				gaps[done+k] = metrics.OrdinateGap(fitted.Data, design)
			}
		})
	}
	slices.Sort(gaps)
	n := len(gaps)
	e.FitMedian, e.FitP90, e.FitMax = (gaps[(n-1)/2]+gaps[n/2])/2, stat.Quantile(0.9, stat.Empirical, gaps, nil), gaps[n-1]
	return nil
}

// measureSample sets the figures that compare a sample of the box with the rows. It overwrites the rows.
func (m *Model) measureSample(e *Evaluation, rows kind.Matrix, airfoils bool, rng *rand.Rand) (err error) {
	d, size, scales := m.LatentDim(), rows.Cols, kind.Scales(m.manifold)
	scale := func(designs []float64) {
		for i := 0; scales != nil && i < len(designs); i += size {
			simd.Quot(designs[i:i+size], designs[i:i+size], scales)
		}
	}
	z, sample := make([]float64, e.Samples*d), make([]float64, e.Samples*size)
	for i := range z {
		z[i] = rng.Float64()
	}
	if err := m.Decode(sample, z); err != nil {
		return err
	}
	if airfoils {
		valid := slices.DeleteFunc(slices.Collect(slices.Chunk(sample, size)), func(xy []float64) bool { return !metrics.Valid(xy) })
		e.Valid = new(float64(len(valid)) / float64(e.Samples))
	}
	if m.drawsContours() {
		if rvod, err := metrics.RVOD(sample, rows.Data, size); err == nil { // straight lines have none
			e.RVOD = &rvod
		}
	}
	scale(sample)
	scale(rows.Data)
	if e.MMD, err = metrics.MMD(sample, rows.Data, size, m.threads); err != nil {
		return err
	}
	if e.Diversity, err = metrics.Diversity(sample, rows.Data, size); err != nil {
		return err
	}
	codeDim, noise := cmp.Or(m.info.CodeDim, d), slices.Repeat([]float64{0.5}, d)
	e.Consistency, err = metrics.Consistency(func(designs, codes []float64) error {
		var z []float64
		for code := range slices.Chunk(codes, codeDim) {
			z = append(append(z, code...), noise[codeDim:]...)
		}
		defer scale(designs)
		return m.Decode(designs, z)
	}, codeDim, size, m.threads, rng)
	return err
}
