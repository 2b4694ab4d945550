package gp_test

import (
	"fmt"
	"log"
	"math"

	"github.com/latentopt/latentopt/internal/simd"
	"github.com/latentopt/latentopt/solver/internal/gp"
)

// A model predicts in warped units, which its Warp takes back.
func ExampleFit() {
	data := gp.Data{X: simd.New[float64](9, 1), Centre: []float64{0.5}}
	for i := range data.X.Data {
		data.X.Data[i] = float64(i) / 8
		data.Y = append(data.Y, math.Sin(3*data.X.Data[i]))
	}
	model, err := gp.Fit(data, make([]float64, gp.StateSize(1)), 50)
	if err != nil {
		log.Fatal(err)
	}
	mean, deviation := make([]float64, 1), make([]float64, 1)
	model.Predict(mean, deviation, simd.View(1, 1, []float64{0.3}))
	fmt.Printf("%.2f, and the truth is %.2f\n", model.Warp.Invert(mean[0]), math.Sin(0.9))
	// Output: 0.78, and the truth is 0.78
}
