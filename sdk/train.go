package sdk

import (
	"cmp"
	"context"
	"fmt"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/option"
)

// TrainSettings says what Train makes.
type TrainSettings struct {
	Kind      string   `option:"kind" default:"airfoil" help:"kind of model"`
	LatentDim int      `option:"latent_dim" min:"1" max:"256" zero:"auto" help:"latent variables; auto is 12 for the airfoil kind, the codes and 10 more for bezier, and otherwise chosen from the data"`
	CodeDim   int      `option:"code_dim" min:"1" max:"246" zero:"auto" help:"bezier and egan: leading variables that are codes, which carry the main variations; auto is 3 for bezier, and the estimated dimension for egan"`
	Steps     int      `option:"steps" min:"1" max:"100000000" zero:"auto" help:"training steps of a neural kind"`
	Variation *float64 `option:"variation" default:"0.3" min:"0" max:"1" help:"how far the airfoil kind's box reaches past the data's camber and thickness, as a share of their spread"`
	Seed      int      `option:"seed" min:"0" help:"seed of all randomness"`
	Threads   int      `option:"threads" min:"0" help:"threads of a long call; 0 is every core"`
	Note      string   `option:"note" help:"text kept with the model, such as the source of its data"`
	RowSettings

	// Progress, if set, is called from time to time on the caller's goroutine.
	Progress func(done, total int)
}

// Train learns a model from designs. A seed fixes the result, whatever the thread count.
// If the data has conditions, the model is conditional. If the context is
// cancelled well into the training of an airfoil, bezier or egan model, the
// model so far is returned together with the context's error.
func Train(ctx context.Context, data Data, settings TrainSettings) (*Model, error) {
	if err := cmp.Or(option.Resolve(&settings), settings.checkKind(), data.check()); err != nil {
		return nil, err
	}
	conditions, err := data.conditions()
	if err != nil {
		return nil, err
	}
	k := kinds[settings.Kind]
	info := Info{Kind: settings.Kind, Designs: data.Len(), Skipped: data.Skipped, Seed: settings.Seed, Note: settings.Note, Chosen: map[string]float64{}}
	rows, err := k.prepare(data, &info, settings.Threads)
	if err != nil {
		return nil, err
	}
	if rows.Rows < 2 {
		return nil, fmt.Errorf("training needs at least 2 designs, and the data has %d", rows.Rows)
	}
	job := kind.Job{
		Rows: rows, LatentDim: cmp.Or(settings.LatentDim, k.latentDim), CodeDim: settings.CodeDim, Steps: settings.Steps,
		Seed: uint64(settings.Seed), Threads: settings.Threads, Progress: settings.Progress,
		Record: func(loss float64) { info.Loss = append(info.Loss, loss) },
		Chose:  func(option string, value float64) { info.Chosen[option] = value },
	}
	var stopped error
	job.Stopped = func(done, total int) {
		stopped = ctx.Err()
		info.Warnings = append(info.Warnings, fmt.Sprintf("training was stopped at step %d of %d", done, total))
	}
	if job.Progress == nil {
		job.Progress = func(int, int) {}
	}
	if len(data.Runs) > 0 {
		job.Runs = data.Runs
	}
	manifold, err := k.fit(ctx, job, data, settings, &info)
	if err != nil {
		return nil, err
	}
	model := newModel(manifold, info, settings.Threads)
	if conditions.Rows > 0 {
		if stopped != nil {
			ctx = context.WithoutCancel(ctx)
		}
		if model, err = model.conditioned(ctx, rows, conditions, data.ConditionNames); err != nil {
			return nil, err
		}
	}
	return model, stopped
}
