// Package tensor holds the named arrays that a model stores.
package tensor

import (
	"fmt"
	"slices"
)

// Tensor is an array in row-major order.
type Tensor struct {
	Shape  []int
	Values []float64
	Single bool // stored as float32, which every value must fit exactly
}

// Set is a group of tensors by name.
type Set map[string]Tensor

// Get returns the named tensor if it has the given shape, in which -1 is any length.
func (s Set) Get(name string, shape ...int) (Tensor, error) {
	t, ok := s[name]
	if !ok {
		return t, fmt.Errorf("tensor %q is missing", name)
	}
	if !slices.EqualFunc(t.Shape, shape, func(got, want int) bool { return got == want || want < 0 }) {
		return t, fmt.Errorf("tensor %q has shape %v, want %v", name, t.Shape, shape)
	}
	return t, nil
}

// Of returns the values as a tensor, stored as float32 if that loses nothing.
func Of(values []float64, shape ...int) Tensor {
	return Tensor{shape, values, !slices.ContainsFunc(values, func(v float64) bool { return float64(float32(v)) != v })}
}

// maxSize is more numbers than any array here may hold, and its square fits an int.
const maxSize = 1 << 31

// Size returns the count of numbers in an array of the shape, or -1 if a length is negative or the count is beyond all reason.
func Size(shape []int) int {
	size := 1
	for _, length := range shape {
		if length < 0 || length > maxSize || size*length > maxSize {
			return -1
		}
		size *= length
	}
	return size
}
