package main

// #include "bridge.h"
import "C"

import (
	"math"
	"slices"

	"github.com/latentopt/latentopt/sdk"
)

// onOptimizer is call for the methods of an optimizer.
func onOptimizer(h C.handle, do func(*sdk.Optimizer) error) C.int32_t {
	return call(func() error { return do(lookup[sdk.Optimizer](h)) })
}

// deliver writes the trial that pick returns. It checks the host's buffers first, so that a bad one wastes no trial.
func deliver(h C.handle, id, x, z C.argument, pick func(*sdk.Optimizer) (sdk.Trial, error)) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error {
		sizes := o.Sizes()
		number, design, point := pointer[int64](id), optional(x, sizes.Design), optional(z, sizes.Variables)
		*number = 0
		trial, err := pick(o)
		if err == nil {
			*number = int64(trial.ID)
			copy(design, trial.X)
			copy(point, trial.Z)
		}
		return err
	})
}

// result returns a run's outputs, where a lone value may be the NaN of a failed run.
func result(o *sdk.Optimizer, outputs C.argument) []float64 {
	values := reals(outputs)
	if n := o.Sizes().Outputs; len(values) != 1 && len(values) != n {
		refuse("outputs has length %d, want %d: the objectives or named outputs, then as many values as the option constraints counts", len(values), n)
	}
	return values
}

//export goOptimizerCreate
func goOptimizerCreate(model, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Optimizer, error) {
		return sdk.NewOptimizer(lookup[sdk.Model](model), settings[sdk.OptimizerSettings](options))
	})
}

//export goOptimizerCreateBox
func goOptimizerCreateBox(bounds C.argument, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Optimizer, error) {
		return sdk.NewOptimizer(sdk.Box(slices.Clone(reals(bounds))), settings[sdk.OptimizerSettings](options))
	})
}

//export goOptimizerResume
func goOptimizerResume(journal C.argument, threads int64, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Optimizer, error) { return sdk.Resume(text(journal), int(threads)) })
}

//export goOptimizerWiden
func goOptimizerWiden(h, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Optimizer, error) {
		return lookup[sdk.Optimizer](h).Widen(settings[sdk.WidenSettings](options))
	})
}

//export goOptimizerFree
func goOptimizerFree(h C.handle) C.int32_t { return free[sdk.Optimizer](h) }

//export goOptimizerFlush
func goOptimizerFlush(h C.handle) C.int32_t { return onOptimizer(h, (*sdk.Optimizer).Flush) }

//export goOptimizerSizes
func goOptimizerSizes(h C.handle, design, variables, outputs, goals C.argument) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error {
		sizes := o.Sizes()
		*pointer[int64](design), *pointer[int64](variables) = int64(sizes.Design), int64(sizes.Variables)
		*pointer[int64](outputs), *pointer[int64](goals) = int64(sizes.Outputs), int64(sizes.Objectives+sizes.Constraints)
		return nil
	})
}

//export goOptimizerModel
func goOptimizerModel(h C.handle, out C.argument) C.int32_t {
	return create(out, func() (*sdk.Model, error) { return lookup[sdk.Optimizer](h).Model(), nil })
}

//export goOptimizerAsk
func goOptimizerAsk(h C.handle, id, x, z C.argument) C.int32_t {
	return deliver(h, id, x, z, (*sdk.Optimizer).Ask)
}

//export goOptimizerNext
func goOptimizerNext(h C.handle, maxfev int64, id, x, z C.argument) C.int32_t {
	return deliver(h, id, x, z, func(o *sdk.Optimizer) (sdk.Trial, error) { return o.Next(int(maxfev)) })
}

//export goOptimizerBest
func goOptimizerBest(h C.handle, id, value, x, z C.argument) C.int32_t {
	return deliver(h, id, x, z, func(o *sdk.Optimizer) (sdk.Trial, error) {
		best, found := o.Best()
		if *pointer[float64](value) = math.NaN(); found {
			*pointer[float64](value) = best.Values[0]
		}
		return best, nil
	})
}

//export goOptimizerTell
func goOptimizerTell(h C.handle, id int64, outputs C.argument) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error { return o.Tell(int(id), result(o, outputs)) })
}

//export goOptimizerFail
func goOptimizerFail(h C.handle, id int64, reason C.argument) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error { return o.Fail(int(id), text(reason)) })
}

//export goOptimizerAdd
func goOptimizerAdd(h C.handle, z, outputs, id C.argument) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error {
		number := pointer[int64](id)
		added, err := o.Add(exactly(z, o.Sizes().Variables), result(o, outputs))
		*number = int64(added)
		return err
	})
}

//export goOptimizerAbandon
func goOptimizerAbandon(h C.handle, id int64) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error { return o.Abandon(int(id)) })
}

//export goOptimizerWithdraw
func goOptimizerWithdraw(h C.handle, id int64) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error { return o.Withdraw(int(id)) })
}

//export goOptimizerCorrect
func goOptimizerCorrect(h C.handle, id int64, outputs C.argument) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error { return o.Correct(int(id), result(o, outputs)) })
}

//export goOptimizerPredict
func goOptimizerPredict(h C.handle, z, mean, deviation C.argument) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error {
		p, err := o.Predict(exactly(z, o.Sizes().Variables))
		if err == nil {
			copy(exactly(mean, len(p.Mean)), p.Mean)
			copy(exactly(deviation, len(p.Deviation)), p.Deviation)
		}
		return err
	})
}

//export goOptimizerDesign
func goOptimizerDesign(h C.handle, id int64, x C.argument) C.int32_t {
	return onOptimizer(h, func(o *sdk.Optimizer) error {
		design := exactly(x, o.Sizes().Design)
		trial, err := o.Trial(int(id))
		copy(design, trial.X)
		return err
	})
}

// outcomes takes the designs out of trials that go into a record, where a large mesh would become far larger text.
func outcomes(trials ...sdk.Trial) []sdk.Trial {
	for i := range trials {
		trials[i].X = nil
	}
	return trials
}

//export goOptimizerTrial
func goOptimizerTrial(h C.handle, id int64, out C.argument) C.int32_t {
	return report(out, func() (any, error) {
		trial, err := lookup[sdk.Optimizer](h).Trial(int(id))
		return outcomes(trial)[0], err
	})
}

//export goOptimizerPending
func goOptimizerPending(h C.handle, out C.argument) C.int32_t {
	return report(out, func() (any, error) { return outcomes(lookup[sdk.Optimizer](h).Pending()...), nil })
}

//export goOptimizerHistory
func goOptimizerHistory(h C.handle, out C.argument) C.int32_t {
	return report(out, func() (any, error) { return lookup[sdk.Optimizer](h).Outcomes(), nil })
}

//export goOptimizerPareto
func goOptimizerPareto(h C.handle, out C.argument) C.int32_t {
	return report(out, func() (any, error) { return outcomes(lookup[sdk.Optimizer](h).Pareto()...), nil })
}

//export goOptimizerResult
func goOptimizerResult(h C.handle, out C.argument) C.int32_t {
	return report(out, func() (any, error) {
		result := lookup[sdk.Optimizer](h).Result()
		if result.Pareto = outcomes(result.Pareto...); result.Best != nil {
			result.Best.X = nil
		}
		return result, nil
	})
}
