package sinkhorn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/latentopt/latentopt/sdk/sinkhorn"
)

// Under the squared cost, a cloud moved by (3, 4) is 3² + 4² from where it was.
func ExampleGradient() {
	x := sinkhorn.Cloud{Points: []float64{0, 0, 1, 0}, Width: 2}
	y := sinkhorn.Cloud{Points: []float64{3, 4, 4, 4}, Width: 2}
	dx := make([]float64, len(x.Points))
	result, err := sinkhorn.Gradient(context.Background(), dx, nil, x, y, sinkhorn.Settings{Regularization: 0.5})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f %v %.3f\n", result.Value, result.Converged, dx)
	// Output: 25.0000 true [-3.000 -4.000 -3.000 -4.000]
}
