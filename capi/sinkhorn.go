package main

// #include "bridge.h"
import "C"

import (
	"context"
	"slices"

	"github.com/latentopt/latentopt/sdk/sinkhorn"
)

// transportSettings has a switch where Go has a second function.
type transportSettings struct {
	sinkhorn.Settings
	Gradient bool `option:"gradient" help:"also give the derivatives by the points"`
}

// withGradients returns the fields of a result, and those of the gradients that were wanted.
func withGradients(result sinkhorn.Result, dx, dy []float64) fields {
	all := plain(result).(fields)
	for name, gradient := range map[string][]float64{"dx": dx, "dy": dy} {
		if gradient != nil {
			all[name] = gradient
		}
	}
	return all
}

func cloud(h C.handle) sinkhorn.Cloud {
	points, width := rows(designs(h), 0)
	return sinkhorn.Cloud{Points: points, Width: width}
}

func weighted(h C.handle, weights C.argument) sinkhorn.Cloud {
	c := cloud(h)
	c.Weights = slices.Clone(optional(weights, len(c.Points)/c.Width))
	return c
}

// gradient returns room for the derivatives by a cloud, or nil if they are not wanted.
func (s transportSettings) gradient(c sinkhorn.Cloud) []float64 {
	if !s.Gradient {
		return nil
	}
	return make([]float64, len(c.Points))
}

//export goSinkhornDivergence
func goSinkhornDivergence(x, y C.handle, xWeights, yWeights C.argument, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*job, error) {
		a, b, s := weighted(x, xWeights), weighted(y, yWeights), settings[transportSettings](options)
		return start(func(ctx context.Context, _ func(int, int)) (any, error) {
			dx, dy := s.gradient(a), s.gradient(b)
			result, err := sinkhorn.Gradient(ctx, dx, dy, a, b, s.Settings)
			if err != nil {
				return nil, err
			}
			return withGradients(result, dx, dy), nil
		})
	})
}

//export goSinkhornDependency
func goSinkhornDependency(x, codes, options C.handle, out C.argument) C.int32_t {
	return create(out, func() (*job, error) {
		a, b, s := cloud(x), cloud(codes), settings[transportSettings](options)
		return start(func(ctx context.Context, _ func(int, int)) (any, error) {
			dx := s.gradient(a)
			result, err := sinkhorn.Dependency(ctx, dx, a, b, s.Settings)
			if err != nil {
				return nil, err
			}
			return withGradients(result, dx, nil), nil
		})
	})
}
