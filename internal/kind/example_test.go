package kind_test

import (
	"fmt"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExampleDescend() {
	line := spectral.Linear([]float64{0, 0}, simd.View(1, 2, []float64{4, 0}), nil) // from (0, 0) to (4, 0)
	z := []float64{0.9}
	square := kind.Descend(line, z, []float64{1, 3})
	fmt.Printf("%.2f %.1f\n", z, square)
	// Output: [0.25] 9.0
}
