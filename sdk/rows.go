package sdk

import (
	"context"
	"fmt"
	"math"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/atlas"
	"github.com/latentopt/latentopt/internal/kind/autoencoder"
	"github.com/latentopt/latentopt/internal/kind/columns"
	"github.com/latentopt/latentopt/internal/kind/spectral"
)

// RowSettings are the options of the kinds that take any rows.
type RowSettings struct {
	Bounds []float64 `option:"bounds" min:"-Inf" max:"Inf" help:"low and high of each column, which no decoded design leaves; by default the data's own, if it has any"`
	Scale  string    `option:"scale" default:"auto" choices:"auto,columns,none" help:"columns makes columns in different units count alike; none is for one unit; auto is none for lists of points"`
	Gamma  []float64 `option:"gamma" help:"kpca: values to try in the kernel exp(-gamma d^2), with d between scaled rows; by default five that suit the data"`
	Ridge  []float64 `option:"ridge" help:"kpca: regularizations of the inverse map to try; by default five from 1e-5 to 0.1"`
	Hidden int       `option:"hidden" min:"1" max:"512" zero:"auto" help:"autoencoder and atlas: width of the hidden layers; auto is 8 to 64, by the size of the data"`
	Charts int       `option:"charts" min:"1" max:"16" zero:"auto" help:"atlas: most charts; auto is one for each piece that the data clearly has"`
}

// rowKind is a kind that sees scaled columns and no bounds. The probe, which may be
// a cheaper kind, is what is fitted at several sizes to choose one.
func rowKind(train, probe trainer, codes sizer, options ...string) modelKind {
	return modelKind{prepare: prepareRows, train: train, probe: probe, codes: codes, options: append(options, "bounds", "scale")}
}

func trainKernel(ctx context.Context, job kind.Job, s TrainSettings) (kind.Map, error) {
	return spectral.TrainKernel(ctx, job, s.Gamma, s.Ridge)
}

func trainAutoencoder(ctx context.Context, job kind.Job, s TrainSettings) (kind.Map, error) {
	return autoencoder.Train(ctx, job, s.Hidden)
}

func trainAtlas(ctx context.Context, job kind.Job, s TrainSettings) (kind.Map, error) {
	return atlas.Train(ctx, job, s.Charts, func(ctx context.Context, job kind.Job) (kind.Map, error) {
		return trainAutoencoder(ctx, job, s)
	})
}

// fit trains the kind. A row kind is trained on scaled columns, within the settings' bounds
// or else the data's, and at a size that is chosen if the job has none.
func (k modelKind) fit(ctx context.Context, job kind.Job, data Data, s TrainSettings, info *Info) (kind.Map, error) {
	if k.probe == nil {
		return k.trainSized(ctx, job, s, info)
	}
	bounds := data.Bounds
	if len(s.Bounds) > 0 {
		bounds = s.Bounds
	}
	var err error
	if info.Bounds, err = finiteBounds(bounds, job.Rows.Cols); err != nil {
		return nil, err
	}
	if err := checkOverlap(job.Rows, info.Bounds); err != nil {
		return nil, err
	}
	if most := min(job.Rows.Cols, job.Rows.Rows-1); job.LatentDim > most && k.codes == nil { // noise variables may outnumber the columns
		return nil, fmt.Errorf("latent_dim is %d, and %d rows of %d columns span at most %d", job.LatentDim, job.Rows.Rows, job.Rows.Cols, most)
	}
	oneUnit := s.Scale == "none" || s.Scale == "auto" && len(info.Shape) == 2 && (info.Shape[1] == 2 || info.Shape[1] == 3)
	scaling, standard, err := columns.Fit(job.Rows, info.Bounds, oneUnit, job.Threads)
	if err != nil {
		return nil, err
	}
	if job.Rows = standard; job.LatentDim == 0 {
		if info.Sizing, err = chooseSize(ctx, k.probe, job, s, len(data.Conditions) > 0); err != nil {
			return nil, err
		}
		job.LatentDim = info.Sizing.LatentDim
		if job.CodeDim == 0 {
			job.CodeDim = info.Sizing.CodeDim
		}
	}
	inner, err := k.trainSized(ctx, job, s, info)
	if err != nil {
		return nil, err
	}
	return columns.Wrap(inner, scaling), nil
}

// finiteBounds checks the bounds of some columns, and returns them with the largest number for infinity.
func finiteBounds(bounds []float64, count int) (finite []float64, err error) {
	if len(bounds) != 0 && len(bounds) != 2*count {
		return nil, fmt.Errorf("bounds has %d numbers; want a low and a high for each of %d columns", len(bounds), count)
	}
	for j := range len(bounds) / 2 {
		low, high := max(bounds[2*j], -math.MaxFloat64), min(bounds[2*j+1], math.MaxFloat64)
		if !(low <= high) {
			return nil, fmt.Errorf("the bounds of column %d (counting from 0) are %v and %v, which hold no number", j, bounds[2*j], bounds[2*j+1])
		}
		finite = append(finite, low, high)
	}
	return finite, nil
}

// checkOverlap refuses bounds that miss every value of a column, as those in another order or unit do.
// Equal bounds may: they fix the column.
func checkOverlap(rows kind.Matrix, bounds []float64) error {
	for j := range len(bounds) / 2 {
		low, high := bounds[2*j], bounds[2*j+1]
		least, greatest := math.Inf(1), math.Inf(-1)
		for i := 0; i < rows.Rows && (greatest < low || least > high); i++ {
			least, greatest = min(least, rows.At(i, j)), max(greatest, rows.At(i, j))
		}
		if low < high && (greatest < low || least > high) {
			return fmt.Errorf("column %d (counting from 0) runs from %v to %v, wholly outside its bounds (%v, %v)", j, least, greatest, low, high)
		}
	}
	return nil
}
