// Package main builds liblatentopt, the C library that include/latentopt.h describes.
//
// A call goes from its lopt_ function in shim.c, through the guard in guard.c,
// to the Go function of the same name here. That converts the arguments and
// calls package sdk. So a new function takes a declaration in the header and a
// few lines of Go: "make generate" writes shim.c and the Fortran module.
package main

// #cgo CFLAGS: -I${SRCDIR}/../include
// #cgo LDFLAGS: -lm
// #include <stdlib.h>
// #include "bridge.h"
import "C"

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"
	"unsafe"

	"github.com/latentopt/latentopt/checkpoint"
)

func main() {}

var (
	errHandle   = errors.New("bad handle")
	errInternal = errors.New("internal error")
)

// refusal is the panic by which the conversion of an argument ends its call.
type refusal struct{ error }

func refuse(format string, args ...any) {
	panic(refusal{fmt.Errorf(format, args...)})
}

// catch runs do, and returns its panic as an error.
func catch(do func() error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			err = cause.error
		default:
			err = fmt.Errorf("%w: %v", errInternal, cause)
		}
	}()
	return do()
}

// call runs the body of a C function, and turns its error into a status and this thread's message.
func call(do func() error) C.int32_t {
	err := catch(do)
	if err == nil {
		return C.LOPT_OK
	}
	message := C.CString(err.Error())
	defer C.free(unsafe.Pointer(message))
	return C.guard_fail(classify(err), message)
}

func classify(err error) C.int32_t {
	switch {
	case errors.Is(err, errHandle):
		return C.LOPT_ERROR_HANDLE
	case errors.Is(err, errInternal):
		return C.LOPT_ERROR_INTERNAL
	case errors.Is(err, context.Canceled):
		return C.LOPT_ERROR_CANCELLED
	case errors.Is(err, checkpoint.ErrDamaged):
		return C.LOPT_ERROR_DAMAGED
	case errors.Is(err, fs.ErrNotExist):
		return C.LOPT_ERROR_NOT_FOUND
	case errors.As(err, new(*fs.PathError)), errors.As(err, new(syscall.Errno)):
		return C.LOPT_ERROR_IO
	default:
		return C.LOPT_ERROR_INPUT
	}
}

//export goVersion
func goVersion(major, minor, patch C.argument) C.int32_t {
	return call(func() error {
		*pointer[int64](major) = C.LOPT_VERSION_MAJOR
		*pointer[int64](minor) = C.LOPT_VERSION_MINOR
		*pointer[int64](patch) = C.LOPT_VERSION_PATCH
		return nil
	})
}
