// Package finite tells numbers from NaN and the infinities.
package finite

import "slices"

// Is reports whether v is neither NaN nor infinite.
func Is(v float64) bool { return v-v == 0 }

// FirstNot returns the index of the first value that is not finite, or -1.
func FirstNot(values []float64) int {
	return slices.IndexFunc(values, func(v float64) bool { return !Is(v) })
}

// All reports whether every value is finite.
func All(values ...float64) bool { return FirstNot(values) < 0 }
