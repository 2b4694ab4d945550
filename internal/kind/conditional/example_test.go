package conditional_test

import (
	"context"
	"fmt"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/conditional"
	"github.com/latentopt/latentopt/internal/kind/spectral"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExampleTrain() {
	base := spectral.Linear([]float64{0}, kind.Identity(1), nil)
	latent, mach := simd.View(5, 1, []float64{0.1, 0.3, 0.5, 0.7, 0.9}), simd.View(5, 1, []float64{0.4, 0.5, 0.6, 0.7, 0.8})
	m, err := conditional.Train(context.Background(), base, latent, mach, 1)
	if err != nil {
		panic(err)
	}
	z := make([]float64, 1)
	conditional.Of(m).Predict(z, []float64{0.55})
	fmt.Printf("%.2f\n", z)
	// Output: [0.40]
}
