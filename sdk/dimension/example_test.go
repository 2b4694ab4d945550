package dimension_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"github.com/latentopt/latentopt/sdk/dimension"
)

// Waves of 50 samples that differ only in amplitude and phase have two dimensions.
func ExampleEstimate() {
	rng := rand.New(rand.NewPCG(1, 2))
	var rows []float64
	for range 1000 {
		amplitude, phase := 1+rng.Float64(), rng.Float64()
		for j := range 50 {
			rows = append(rows, amplitude*math.Sin(float64(j)/8+phase))
		}
	}
	result, err := dimension.Estimate(context.Background(), rows, 50, dimension.Settings{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.0f %v\n", result.Dimension, result.Reliable)
	// Output: 2 true
}
