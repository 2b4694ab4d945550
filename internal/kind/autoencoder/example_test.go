package autoencoder_test

import (
	"context"
	"fmt"

	"github.com/latentopt/latentopt/internal/kind"
	"github.com/latentopt/latentopt/internal/kind/autoencoder"
	"github.com/latentopt/latentopt/internal/simd"
)

func ExampleTrain() {
	rows := simd.New[float64](41, 2) // on a parabola
	for i := range rows.Rows {
		t := float64(i)/20 - 1
		copy(rows.Row(i), []float64{t, t * t})
	}
	job := kind.Job{Rows: rows, LatentDim: 1, Steps: 300, Progress: func(int, int) {}, Chose: func(string, float64) {}}
	m, err := autoencoder.Train(context.Background(), job, 0)
	if err != nil {
		panic(err)
	}
	fmt.Println("on the curve:", kind.Nearest(m, make([]float64, 1), []float64{0.525, 0.525 * 0.525}) < 1e-3)
	// Output: on the curve: true
}
