package main

// #include "bridge.h"
import "C"

import (
	"context"

	"github.com/latentopt/latentopt/sdk"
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

//export goFrontier
func goFrontier(values, runs, constraints C.argument, options C.handle, rows, length C.argument) C.int32_t {
	return call(func() error {
		objective := exactly(values, len(array[int64](runs)))
		kept, err := frontier.Select(objective, ints(runs), reals(constraints), settings[frontier.Settings](options))
		if err != nil {
			return err
		}
		indices := make([]int64, len(kept))
		for i, row := range kept {
			indices[i] = int64(row)
		}
		return fill(rows, length, indices)
	})
}
