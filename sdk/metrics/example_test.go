package metrics_test

import (
	"fmt"

	"github.com/latentopt/latentopt/sdk/airfoil"
	"github.com/latentopt/latentopt/sdk/metrics"
)

// A generator whose thicknesses spread half as far as the data's has a quarter of the variance.
func Example() {
	const points = 81
	var generated, data []float64
	for step := -5.0; step <= 5; step++ {
		generated = append(generated, airfoil.NACA(0, 0.4, 0.12+0.005*step, points)...)
		data = append(data, airfoil.NACA(0, 0.4, 0.12+0.01*step, points)...)
	}
	diversity, err := metrics.Diversity(generated, data, 2*points)
	fmt.Printf("%.2f %v %v\n", diversity, metrics.Valid(generated[:2*points]), err)
	// Output: 0.25 true <nil>
}
