package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"unsafe"
)

// maxLength is above any real array, and below most uninitialized lengths.
const maxLength = 1<<31 - 1

// array returns the host's array, not a copy. An empty one may be NULL.
func array[T any](a C.argument) []T {
	switch {
	case a.length < 0 || a.length > maxLength:
		refuse("the length of %s is %d, outside 0 to %d", C.GoString(a.name), a.length, maxLength)
	case a.data == nil && a.length > 0:
		refuse("%s is NULL", C.GoString(a.name))
	}
	return unsafe.Slice((*T)(a.data), a.length)
}

func reals(a C.argument) []float64 { return array[float64](a) }

// pointer returns the place for one result.
func pointer[T any](a C.argument) *T { return &array[T](a)[0] }

func text(a C.argument) string { return C.GoString(pointer[C.char](a)) }

func texts(a C.argument) []string {
	var all []string
	for i, item := range array[*C.char](a) {
		if item == nil {
			refuse("item %d of %s is NULL", i, C.GoString(a.name))
		}
		all = append(all, C.GoString(item))
	}
	return all
}

func ints(a C.argument) []int {
	given := array[int64](a)
	converted := make([]int, len(given))
	for i, n := range given {
		converted[i] = int(n)
	}
	return converted
}

// exactly returns an array that must have n numbers.
func exactly(a C.argument, n int) []float64 {
	values := reals(a)
	if len(values) != n {
		refuse("%s has length %d, want %d", C.GoString(a.name), len(values), n)
	}
	return values
}

// optional is exactly for an output that the host may skip, with NULL and 0.
func optional(a C.argument, n int) []float64 {
	if a.data == nil && a.length == 0 {
		return nil
	}
	return exactly(a, n)
}

// batch returns an input of whole items of n numbers, and an output of m numbers for
// each. Both lengths are checked here, before anything reads as far as they claim.
func batch(in C.argument, n int, out C.argument, m int) (src, dst []float64) {
	src = reals(in)
	if len(src)%n != 0 {
		refuse("%s has length %d, which is no multiple of %d", C.GoString(in.name), len(src), n)
	}
	return src, exactly(out, len(src)/n*m)
}

// fill reports the length of src, and copies it unless the host's buffer is NULL.
func fill[T any](buffer, length C.argument, src []T) error {
	dst := array[T](buffer)
	*pointer[int64](length) = int64(len(src))
	if buffer.data != nil && len(dst) < len(src) {
		return fmt.Errorf("%s has room for %d, and needs %d", C.GoString(buffer.name), len(dst), len(src))
	}
	copy(dst, src)
	return nil
}
