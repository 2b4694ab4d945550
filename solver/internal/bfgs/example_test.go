package bfgs_test

import (
	"fmt"

	"github.com/latentopt/latentopt/solver/internal/bfgs"
)

// The least of (x - 2)² + (y - 0.25)² in the unit box is on a face.
func ExampleMinimize() {
	x := []float64{0.5, 0.5}
	least := bfgs.Minimize(func(grad, x []float64) float64 {
		grad[0], grad[1] = 2*(x[0]-2), 2*(x[1]-0.25)
		return (grad[0]*grad[0] + grad[1]*grad[1]) / 4
	}, x, bfgs.Settings{Low: []float64{0, 0}, High: []float64{1, 1}, Curvature: []float64{1, 1}, Tolerance: 1e-12, Evaluations: 30})
	fmt.Printf("%.3f at %.3f\n", least, x)
	// Output: 1.000 at [1.000 0.250]
}
