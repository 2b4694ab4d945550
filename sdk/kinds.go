package sdk

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/atlas"
	"github.com/latentopt/latentopt/internal/kind/columns"
	"github.com/latentopt/latentopt/internal/kind/conditional"
	"github.com/latentopt/latentopt/internal/kind/neural"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/internal/simd"
)

// modelKind is how one kind of model is trained.
type modelKind struct {
	// prepare returns the rows to train on, and sets the Shape of info and what else depends on them.
	prepare func(data Data, info *Info, threads int) (kind.Matrix, error)
	train   trainer
	// latentDim is the default size of the box; 0 lets the data choose.
	latentDim int
	// probe is set for the kinds that take any rows; see rowKind.
	probe trainer
	// codes is set for the kinds that have codes.
	codes sizer
	// options names those of its options that not every kind has.
	options []string
}

// A sizer completes the sizes of a job.
type sizer = func(ctx context.Context, job kind.Job) (latentDim, codeDim int)

type trainer = func(ctx context.Context, job kind.Job, settings TrainSettings) (kind.Map, error)

// kinds has a line for each kind. Every language, the flags and the manual list them from here.
var kinds = map[string]modelKind{
	"airfoil":     {prepare: prepareSections, train: trainSection, latentDim: 12, options: []string{"variation"}},
	"bezier":      {prepare: prepareCurves, train: noSettings(trainCurves), codes: curveCodes, options: []string{"code_dim"}},
	"egan":        rowKind(noSettings(neural.Rows.TrainRows), trainAutoencoder, rowCodes, "code_dim"),
	"pca":         rowKind(noSettings(spectral.TrainLinear), noSettings(spectral.TrainLinear), nil),
	"kpca":        rowKind(trainKernel, trainKernel, nil, "gamma", "ridge"),
	"autoencoder": rowKind(trainAutoencoder, trainAutoencoder, nil, "hidden"),
	"atlas":       rowKind(trainAtlas, trainAtlas, nil, "hidden", "charts"),
}

// Choices lists the values of the option kind.
func (TrainSettings) Choices() map[string][]string {
	return map[string][]string{"kind": slices.Sorted(maps.Keys(kinds))}
}

// checkKind refuses an option that the chosen kind would ignore.
func (s TrainSettings) checkKind() error {
	for _, name := range option.Changed(&s) {
		owners := slices.DeleteFunc(slices.Sorted(maps.Keys(kinds)), func(k string) bool { return !slices.Contains(kinds[k].options, name) })
		if len(owners) > 0 && !slices.Contains(owners, s.Kind) {
			return fmt.Errorf("the option %s does not apply to the kind %s, only to: %s", name, s.Kind, strings.Join(owners, ", "))
		}
	}
	if s.LatentDim > 0 && s.CodeDim > s.LatentDim {
		return fmt.Errorf("code_dim is %d, and the codes are among the %d variables of latent_dim", s.CodeDim, s.LatentDim)
	}
	return nil
}

// restorers has a line for each type of stored map.
var restorers = map[string]kind.Restore{
	"around":  restoreAround,
	"bezier":  neural.RestoreBezier,
	"mesh":    restoreMesh,
	"network": neural.RestorePlain,
	"section": neural.RestoreSection,

	atlas.Type:            atlas.Restore,
	columns.Type:          columns.Restore,
	conditional.Type:      conditional.Restore,
	conditional.GivenType: conditional.RestoreGiven,
	spectral.LinearType:   spectral.RestoreLinear,
	spectral.InverseType:  spectral.RestoreInverse,
}

// noSettings adapts the trainer of a kind that has no options of its own.
func noSettings(train func(context.Context, kind.Job) (kind.Map, error)) trainer {
	return func(ctx context.Context, job kind.Job, _ TrainSettings) (kind.Map, error) { return train(ctx, job) }
}

func trainSection(ctx context.Context, job kind.Job, s TrainSettings) (kind.Map, error) {
	return neural.TrainSection(ctx, job, *s.Variation)
}

func prepareSections(data Data, info *Info, threads int) (kind.Matrix, error) {
	if !data.IsAirfoils() {
		return kind.Matrix{}, fmt.Errorf("the airfoil kind needs contours, of shape (count, points, 2), and the data has shape %v: set the option kind", data.Shape)
	}
	info.Shape, info.Airfoil, info.TEGap = []int{kind.Points, 2}, true, neural.DefaultGap
	return data.convert(2*kind.Points, threads, standardContour)
}

func prepareRows(data Data, info *Info, threads int) (kind.Matrix, error) {
	values, shape, err := data.Rows(threads)
	if err != nil {
		return kind.Matrix{}, err
	}
	info.Shape, info.Airfoil, info.Columns = shape, len(data.Contours) > 0, data.Columns
	return simd.View(data.Len(), len(values)/data.Len(), values), nil
}
