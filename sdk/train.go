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
	Kind      string `option:"kind" default:"airfoil" choices:"airfoil" help:"kind of model"`
	LatentDim int    `option:"latent_dim" min:"1" max:"256" zero:"auto" help:"latent variables; auto is 12 for the airfoil kind, 13 for bezier, and otherwise chosen from the data"`
	Steps     int    `option:"steps" min:"1" max:"100000000" zero:"auto" help:"training steps of a neural kind"`
	Seed      int    `option:"seed" min:"0" help:"seed of all randomness"`
	Threads   int    `option:"threads" min:"0" help:"threads of a long call; 0 is every core"`
	Note      string `option:"note" help:"text kept with the model, such as the source of its data"`

	// Progress, if set, is called from time to time on the caller's goroutine.
	Progress func(done, total int)
}

// Train learns a model from designs. A seed fixes the result, whatever the thread count.
func Train(ctx context.Context, data Data, settings TrainSettings) (*Model, error) {
	if err := cmp.Or(option.Resolve(&settings), data.check()); err != nil {
		return nil, err
	}
	k := kinds[settings.Kind]
	info := Info{Kind: settings.Kind, Designs: data.Len(), Skipped: data.Skipped, Seed: settings.Seed, Note: settings.Note}
	rows, err := k.prepare(data, &info, settings.Threads)
	if err != nil {
		return nil, err
	}
	if rows.Rows < 2 {
		return nil, fmt.Errorf("training needs at least 2 designs, and the data has %d", rows.Rows)
	}
	job := kind.Job{
		Rows: rows, LatentDim: cmp.Or(settings.LatentDim, k.latentDim), Steps: settings.Steps,
		Seed: uint64(settings.Seed), Threads: settings.Threads, Progress: settings.Progress,
		Record: func(loss float64) { info.Loss = append(info.Loss, loss) },
	}
	if job.Progress == nil {
		job.Progress = func(int, int) {}
	}
	manifold, err := k.train(ctx, job, settings)
	if err != nil {
		return nil, err
	}
	return newModel(manifold, info, settings.Threads), nil
}
