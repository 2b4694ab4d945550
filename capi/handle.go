package main

// #include "bridge.h"
import "C"

import (
	"sync"
	"sync/atomic"

	"github.com/latentopt/latentopt/sdk"
)

// A handle is never used twice, so a freed one cannot come to mean another
// object. Handles lie far from small numbers and from real addresses.
const firstHandle = 0x10b7 << 48

var (
	objects sync.Map // by handle
	handles atomic.Uint64
)

// create gives the host a handle to what build returns, or NULL if that fails or is nil.
func create[T any](out C.argument, build func() (*T, error)) C.int32_t {
	return call(func() error {
		place := pointer[C.handle](out)
		*place = 0
		object, err := build()
		if object == nil || err != nil {
			return err
		}
		h := C.handle(firstHandle + handles.Add(1))
		objects.Store(h, object)
		*place = h
		return nil
	})
}

// lookup returns the object of a live handle of its type.
func lookup[T any](h C.handle) *T {
	held, live := objects.Load(h)
	object, ok := held.(*T)
	switch {
	case h == 0:
		refuse("%w: the %s is NULL", errHandle, typeName(object))
	case !live:
		refuse("%w: the %s was freed or never created", errHandle, typeName(object))
	case !ok:
		refuse("%w: got an %s in place of an %s", errHandle, typeName(held), typeName(object))
	}
	return object
}

// free ends a handle, and then whatever its object has under way. NULL is legal.
func free[T any](h C.handle) C.int32_t {
	return call(func() error {
		if h == 0 {
			return nil
		}
		object := any(lookup[T](h))
		objects.Delete(h)
		switch object := object.(type) {
		case *sdk.Optimizer:
			return object.Flush()
		case *job:
			object.stop()
		}
		return nil
	})
}

func typeName(object any) string {
	switch object.(type) {
	case *options:
		return "lopt_options"
	case *record:
		return "lopt_record"
	case *job:
		return "lopt_job"
	case *data:
		return "lopt_data"
	case *sdk.Model:
		return "lopt_model"
	default:
		return "lopt_optimizer"
	}
}
