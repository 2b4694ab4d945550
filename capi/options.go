package main

// #include "bridge.h"
import "C"

import (
	"maps"
	"slices"
	"sync"

	"github.com/latentopt/latentopt/internal/option"
	"github.com/latentopt/latentopt/sdk"
)

// options holds values by name until a call reads them into its settings.
type options struct {
	sync.Mutex
	values map[string]any
}

// settings returns the settings that an lopt_options stands for. NULL gives the defaults.
func settings[T any](h C.handle) (s T) {
	if h == 0 {
		return s
	}
	o := lookup[options](h)
	o.Lock()
	defer o.Unlock()
	for _, name := range slices.Sorted(maps.Keys(o.values)) {
		if err := option.Set(&s, name, o.values[name]); err != nil {
			panic(refusal{err})
		}
	}
	return s
}

func setOption(h C.handle, name C.argument, value func() any) C.int32_t {
	return call(func() error {
		o := lookup[options](h)
		o.Lock()
		defer o.Unlock()
		o.values[text(name)] = value()
		return nil
	})
}

//export goOptionsCreate
func goOptionsCreate(out C.argument) C.int32_t {
	return create(out, func() (*options, error) { return &options{values: map[string]any{}}, nil })
}

//export goOptionsFree
func goOptionsFree(h C.handle) C.int32_t { return free[options](h) }

//export goOptionsSetInt
func goOptionsSetInt(h C.handle, name C.argument, value int64) C.int32_t {
	return setOption(h, name, func() any { return int(value) })
}

//export goOptionsSetReal
func goOptionsSetReal(h C.handle, name C.argument, value float64) C.int32_t {
	return setOption(h, name, func() any { return value })
}

//export goOptionsSetReals
func goOptionsSetReals(h C.handle, name, values C.argument) C.int32_t {
	return setOption(h, name, func() any { return append([]float64{}, reals(values)...) })
}

//export goOptionsSetText
func goOptionsSetText(h C.handle, name, value C.argument) C.int32_t {
	return setOption(h, name, func() any { return text(value) })
}

//export goOptionsSetTexts
func goOptionsSetTexts(h C.handle, name, values C.argument) C.int32_t {
	return setOption(h, name, func() any { return texts(values) })
}

//export goListOptions
func goListOptions(out C.argument) C.int32_t {
	return report(out, func() (any, error) {
		groups := sdk.Options()
		i := slices.IndexFunc(groups, func(g sdk.OptionGroup) bool { return g.Name == "sinkhorn" })
		groups[i].Options = option.List(transportSettings{})
		return groups, nil
	})
}
