package main

// #include "bridge.h"
import "C"

import (
	"context"

	"github.com/latentopt/latentopt/sdk"
	"github.com/latentopt/latentopt/sdk/dimension"
	"github.com/latentopt/latentopt/sdk/frontier"
)

//export goTrain
func goTrain(h, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*job, error) {
		d, s := designs(h), settings[sdk.TrainSettings](options)
		return start(func(ctx context.Context, progress func(int, int)) (any, error) {
			s.Progress = progress
			return sdk.Train(ctx, d, s)
		})
	})
}

//export goEstimateDimension
func goEstimateDimension(h, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*job, error) {
		d, s := designs(h), settings[dimension.Settings](options)
		return start(func(ctx context.Context, progress func(int, int)) (any, error) {
			values, width := rows(d, s.Threads)
			s.Progress = progress
			return dimension.Estimate(ctx, values, width, s)
		})
	})
}

//export goModelEvaluate
func goModelEvaluate(model, h, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*job, error) {
		m, d, s := lookup[sdk.Model](model), designs(h), settings[sdk.EvaluateSettings](options)
		return start(func(ctx context.Context, progress func(int, int)) (any, error) {
			s.Progress = progress
			return m.Evaluate(ctx, d, s)
		})
	})
}

//export goFrontier
func goFrontier(values, runs, constraints C.argument, options C.handle, rows, length C.argument) C.int32_t {
	return call(func() error {
		objective := exactly(values, len(array[int64](runs)))
		kept, err := frontier.Select(objective, ints(runs), reals(constraints), settings[frontier.Settings](options))
		if err != nil {
			return err
		}
		return fillIndices(rows, length, kept)
	})
}

//export goDataThin
func goDataThin(h C.handle, indices, length C.argument) C.int32_t {
	return call(func() error {
		kept, err := frontier.Thin(rows(designs(h), 0))
		if err != nil {
			return err
		}
		return fillIndices(indices, length, kept)
	})
}

func fillIndices(buffer, length C.argument, indices []int) error {
	wide := make([]int64, len(indices))
	for i, index := range indices {
		wide[i] = int64(index)
	}
	return fill(buffer, length, wide)
}
