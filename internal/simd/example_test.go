package simd_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/simd"
)

// Views and transposes copy nothing, and the destination comes first.
func ExampleMul() {
	a, gram := simd.View(2, 3, []float64{1, 2, 3, 4, 5, 6}), simd.New[float64](2, 2)
	simd.Mul(gram, a, a.T())
	fmt.Println(gram.Row(0), gram.Row(1))
	// Output: [14 32] [32 77]
}
